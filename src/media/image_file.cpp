#include "media/image_file.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "base/error.h"
#include "base/parallel.h"

namespace throng::media {
namespace {

// OpenImageIO can report success on a file that it has cut short, so it only ever writes to memory.
void write_encoded(const Path& path, const char* format, OIIO::ImageSpec spec, OIIO::TypeDesc type,
                   const void* pixels) {
  // Left unset, the date would be the time of writing.
  spec.attribute("DateTime", "2000:01:01 00:00:00");
  spec.attribute("Software", "throng");
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const std::unique_ptr<OIIO::ImageOutput> out = OIIO::ImageOutput::create(format, &memory);
  if (!out) throw WorkError("cannot write '{}': {}", path.string(), OIIO::geterror());
  if (!out->open(path.string(), spec) || !out->write_image(type, pixels) || !out->close())
    throw WorkError("cannot write '{}': {}", path.string(), out->geterror());
  write_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

void write_png(const Path& path, Int2 size, std::span<const uint8_t> rgb) {
  OIIO::ImageSpec spec(size.x, size.y, 3, OIIO::TypeDesc::UINT8);
  spec.attribute("oiio:ColorSpace", "sRGB");
  // Dither leaves nothing for a search to find: the Paeth filter and Huffman codes alone are as small, and far quicker.
  spec.attribute("compression", "huffman");
  spec.attribute("png:filter", 0x80);
  write_encoded(path, "png", spec, OIIO::TypeDesc::UINT8, rgb.data());
}

void write_exr(const Path& path, const Image& image) {
  OIIO::attribute("exr_threads", thread_count());
  OIIO::ImageSpec spec(image.size.x, image.size.y, 3, OIIO::TypeDesc::HALF);
  spec.attribute("compression", "zip:1");
  write_encoded(path, "exr", spec, OIIO::TypeDesc::FLOAT, image.pixels.data());
}

Image read_image(const Path& path) {
  const std::unique_ptr<OIIO::ImageInput> in = OIIO::ImageInput::open(path.string());
  if (!in) throw InputError("cannot read '{}': {}", path.string(), OIIO::geterror());
  Image image({in->spec().width, in->spec().height});
  if (!in->read_image(0, 0, 0, 3, OIIO::TypeDesc::FLOAT, image.pixels.data(), sizeof(Rgb)))
    throw InputError("cannot read '{}': {}", path.string(), in->geterror());
  return image;
}

}  // namespace throng::media
