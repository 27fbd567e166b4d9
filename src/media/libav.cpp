#include "media/libav.h"

#include <array>

#include "base/error.h"

namespace throng::media::libav {

bool is_rgb(AVPixelFormat format) { return (av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_RGB) != 0; }

Converter converter(Int2 size, AVPixelFormat from, AVPixelFormat to, AVColorSpace matrix, AVColorRange range) {
  constexpr int exact = SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP | SWS_FULL_CHR_H_INT | SWS_BITEXACT;
  Converter made(allocated(sws_getContext(size.x, size.y, from, size.x, size.y, to, exact, nullptr, nullptr, nullptr)),
                 &sws_freeContext);
  // Tags only label a stream; without this, swscale would use the BT.601 matrix.
  const int* table = sws_getCoefficients(matrix == AVCOL_SPC_UNSPECIFIED ? AVCOL_SPC_BT709 : matrix);
  const auto full = [&](AVPixelFormat format) { return is_rgb(format) || range == AVCOL_RANGE_JPEG ? 1 : 0; };
  sws_setColorspaceDetails(made.get(), table, full(from), table, full(to), 0, 1 << 16, 1 << 16);
  return made;
}

std::string error_text(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

void check(int code, const Path& file) {
  if (code < 0) throw WorkError("cannot write '{}': {}", file.string(), error_text(code));
}

void check_read(int code, const Path& file) {
  if (code < 0) throw InputError("cannot read '{}': {}", file.string(), error_text(code));
}

Input open_input(const Path& file) {
  av_log_set_level(AV_LOG_QUIET);
  // Left to choose, FFmpeg would take a % in an image's name for a pattern.
  const AVInputFormat* format = extension_of(file) == ".dpx" ? av_find_input_format("dpx_pipe") : nullptr;
  AVFormatContext* context = nullptr;
  check_read(avformat_open_input(&context, url_of(file).c_str(), format, nullptr), file);
  Input input(context);
  if (input->nb_streams == 0) check_read(AVERROR_STREAM_NOT_FOUND, file);
  return input;
}

}  // namespace throng::media::libav
