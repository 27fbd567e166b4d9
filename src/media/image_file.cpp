#include "media/image_file.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "base/error.h"
#include "base/parallel.h"
#include "media/video_reader.h"

namespace throng::media {
namespace {

using Format = SequenceDelivery::Format;

constexpr const char* software = "throng";

void limit_threads() {
  OIIO::attribute("threads", thread_count());
  OIIO::attribute("exr_threads", thread_count());
}

// Where a pixel's red, green and blue are among the file's channels.
glm::ivec3 color_channels(const OIIO::ImageSpec& spec) {
  return spec.nchannels < 3 ? glm::ivec3(0) : glm::ivec3(0, 1, 2);
}

Depth depth_of(const OIIO::ImageSpec& spec) {
  if (spec.format.is_floating_point()) return Depth::half;
  return spec.format.size() > 1 ? Depth::word : Depth::byte;
}

OIIO::ImageSpec spec_of(const PixelFormat& format, const SequenceDelivery& delivery) {
  const std::array<OIIO::TypeDesc, 3> types{OIIO::TypeDesc::UINT8, OIIO::TypeDesc::UINT16, OIIO::TypeDesc::HALF};
  OIIO::ImageSpec spec(format.size.x, format.size.y, format.channels(), types[static_cast<size_t>(format.depth)]);
  // Left unset, the date would be the time of writing.
  spec.attribute("DateTime", "2000:01:01 00:00:00");
  spec.attribute("Software", software);
  if (format.depth != Depth::half) {
    spec.attribute("oiio:ColorSpace", "sRGB");
    spec.attribute("oiio:UnassociatedAlpha", 1);
  }
  switch (delivery.format) {
    case Format::png:
      // Dither leaves little for a search to find: Huffman codes alone are nearly as small, and five times as quick.
      spec.attribute("compression", "huffman");
      spec.attribute("png:filter", 0x80);
      break;
    case Format::jpeg:
      spec.attribute("compression", fmt::format("jpeg:{}", delivery.quality));
      spec.attribute("jpeg:subsampling", "4:4:4");
      break;
    case Format::dpx:
      spec.attribute("oiio:BitsPerSample", delivery.bits);
      spec.attribute("oiio:ColorSpace", "Rec709");
      spec.attribute("dpx:Colorimetric", "ITU-R 709-4");
      break;
    case Format::tiff:
      // For Exif, libtiff must read back what it has written. In memory it cannot, and the file comes out broken.
      spec.attribute("tiff:write_exif", 0);
      [[fallthrough]];
    case Format::exr:
      spec.attribute("compression", "zip:1");
      break;
  }
  return spec;
}

}  // namespace

std::string encode_image(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                         const std::optional<Timecode>& timecode) {
  limit_threads();
  OIIO::ImageSpec spec = spec_of(pixels.format, delivery);
  if (timecode && (delivery.format == Format::exr || delivery.format == Format::dpx))
    spec.attribute("smpte:TimeCode", OIIO::TypeTimeCode, std::array<uint32_t, 2>{timecode->packed(), 0}.data());

  // OpenImageIO can report success on a file that it has cut short, so it only ever writes to memory.
  // Room that is reserved but not used costs nothing, and spares a copy as the file grows.
  std::vector<unsigned char> bytes;
  bytes.reserve(pixels.bytes.size() + (1U << 20U));
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const std::array names{"png", "tiff", "jpeg", "dpx", "openexr"};
  const std::unique_ptr<OIIO::ImageOutput> out =
      OIIO::ImageOutput::create(names[static_cast<size_t>(delivery.format)], &memory);
  if (!out) throw WorkError("cannot write '{}': {}", path.string(), OIIO::geterror());
  if (!out->open(path.filename().string(), spec) || !out->write_image(spec.format, pixels.bytes.data()) ||
      !out->close())
    throw WorkError("cannot write '{}': {}", path.string(), out->geterror());
  return {bytes.begin(), bytes.end()};
}

namespace {

Still read_from(const Path& path, OIIO::Filesystem::IOProxy* memory) {
  limit_threads();
  OIIO::ImageSpec as_stored;
  as_stored.attribute("oiio:UnassociatedAlpha", 1);
  if (memory != nullptr) as_stored.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&memory));
  const std::unique_ptr<OIIO::ImageInput> in = OIIO::ImageInput::open(path.string(), &as_stored);
  if (!in) throw InputError("cannot read '{}': {}", path.string(), trim(OIIO::geterror()));
  const OIIO::ImageSpec& spec = in->spec();
  // OpenImageIO 2.4 garbles the ends of these files' rows.
  if (in->format_name() == std::string_view("dpx") && spec.nchannels == 4) return VideoReader(path).next().value();

  const int channels = std::max(std::min(spec.nchannels, 3), spec.alpha_channel + 1);
  const Rect window{{spec.x - spec.full_x, spec.y - spec.full_y}, {spec.width, spec.height}};
  std::vector<float> stored(window.area() * channels);
  if (!in->read_image(0, 0, 0, channels, OIIO::TypeDesc::FLOAT, stored.data()))
    throw InputError("cannot read '{}': {}", path.string(), trim(in->geterror()));

  // A compositor's EXR may store a window that is smaller or larger than its picture.
  Still still{Image({spec.full_width, spec.full_height}, spec.alpha_channel >= 0), depth_of(spec)};
  const Rect shown = window.within(still.bounds());
  const glm::ivec3 color = color_channels(spec);
  parallel_for(shown.empty() ? 0 : shown.size.y, [&](size_t row) {
    for (Int2 pixel = shown.origin + Int2(0, row); pixel.x < shown.end().x; ++pixel.x) {
      const float* values = &stored[window.index(pixel) * channels];
      still.add(pixel, {values[color.r], values[color.g], values[color.b], values[std::max(0, spec.alpha_channel)]});
    }
  });
  return still;
}

}  // namespace

Still read_image(const Path& path) { return read_from(path, nullptr); }

Still decode_image(std::string_view bytes, const std::string& name) {
  OIIO::Filesystem::IOMemReader memory(
      OIIO::cspan<unsigned char>(reinterpret_cast<const unsigned char*>(bytes.data()), std::ssize(bytes)));
  return read_from(name, &memory);
}

bool is_anothers_image(const Path& path) {
  const std::unique_ptr<OIIO::ImageInput> in = OIIO::ImageInput::open(path.string());
  // A reason that is never fetched is printed when the program ends.
  OIIO::geterror();
  return in && in->spec().get_string_attribute("Software") != software;
}

}  // namespace throng::media
