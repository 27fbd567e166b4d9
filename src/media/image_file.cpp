#include "media/image_file.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "base/error.h"
#include "base/parallel.h"

namespace throng::media {
namespace {

using Format = SequenceDelivery::Format;

OIIO::ImageSpec spec_of(const PixelFormat& format, const SequenceDelivery& delivery) {
  const std::array<OIIO::TypeDesc, 3> types{OIIO::TypeDesc::UINT8, OIIO::TypeDesc::UINT16, OIIO::TypeDesc::HALF};
  OIIO::ImageSpec spec(format.size.x, format.size.y, format.channels(), types[static_cast<size_t>(format.depth)]);
  // Left unset, the date would be the time of writing.
  spec.attribute("DateTime", "2000:01:01 00:00:00");
  spec.attribute("Software", "throng");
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

void write_image(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                 const std::optional<Timecode>& timecode) {
  OIIO::attribute("threads", thread_count());
  OIIO::attribute("exr_threads", thread_count());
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
  write_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Image read_image(const Path& path) {
  OIIO::ImageSpec as_stored;
  as_stored.attribute("oiio:UnassociatedAlpha", 1);
  const std::unique_ptr<OIIO::ImageInput> in = OIIO::ImageInput::open(path.string(), &as_stored);
  if (!in) throw InputError("cannot read '{}': {}", path.string(), OIIO::geterror());
  Image image({in->spec().width, in->spec().height}, in->spec().nchannels > 3);
  std::vector<Vec4> stored(image.pixels.size(), Vec4(0));
  if (!in->read_image(0, 0, 0, 4, OIIO::TypeDesc::FLOAT, stored.data(), sizeof(Vec4)))
    throw InputError("cannot read '{}': {}", path.string(), in->geterror());
  for (size_t pixel = 0; pixel < stored.size(); ++pixel) image.pixels[pixel] = stored[pixel];
  for (size_t pixel = 0; pixel < image.alpha.size(); ++pixel) image.alpha[pixel] = stored[pixel].a;
  return image;
}

}  // namespace throng::media
