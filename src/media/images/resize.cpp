#include <OpenImageIO/imagebufalgo.h>

#include "base/error.h"
#include "base/parallel.h"
#include "media/images/module.h"

namespace throng::media::images {

std::vector<Vec4> resized(const Image& image, Int2 size) {
  std::vector<Vec4> from(image.pixels.size());
  for (size_t index = 0; index < from.size(); ++index)
    from[index] = {image.pixels[index], image.alpha.empty() ? 1 : image.alpha[index]};
  if (size == image.size) return from;
  std::vector<Vec4> to(Rect{{0, 0}, size}.area());
  const OIIO::ImageBuf source(OIIO::ImageSpec(image.size.x, image.size.y, 4, OIIO::TypeDesc::FLOAT), from.data());
  OIIO::ImageBuf target(OIIO::ImageSpec(size.x, size.y, 4, OIIO::TypeDesc::FLOAT), to.data());
  // A sharper filter would ring, and leave a halo round a logo.
  if (!OIIO::ImageBufAlgo::resize(target, source, "triangle", 0, {}, thread_count()))
    throw WorkError("cannot resize an image: {}", target.geterror());
  return to;
}

}  // namespace throng::media::images
