#include "media/libav.h"

#include <array>

#include "base/error.h"

namespace throng::media::libav {

std::string error_text(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

void check(int code, const Path& file) {
  if (code < 0) throw WorkError("{}: {}", file.string(), error_text(code));
}

Input open_input(const Path& file) {
  AVFormatContext* context = nullptr;
  check(avformat_open_input(&context, url_of(file).c_str(), nullptr, nullptr), file);
  Input input(context);
  if (input->nb_streams == 0) check(AVERROR_STREAM_NOT_FOUND, file);
  return input;
}

}  // namespace throng::media::libav
