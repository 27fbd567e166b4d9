#include "shape/finish.h"

#include "base/bytes.h"

namespace throng::shape {

Vec4 Finish::read(const Bitmap& bitmap, Vec2 uv, float width) const {
  for (int axis = 0; axis < 2; ++axis) {
    if (wraps[axis] == Wrap::repeat) continue;
    if (wraps[axis] == Wrap::mirror) uv[axis] = 1 - std::abs(2 * glm::fract(0.5F * uv[axis]) - 1);
    const float rim = std::min(0.5F, std::max(0.5F / static_cast<float>(bitmap.size()[axis]), width));
    uv[axis] = std::clamp(uv[axis], rim, 1 - rim);
  }
  return bitmap.at(uv, width);
}

float Finish::clear_at(Vec2 uv, float width) const {
  // An edge that is cut must be where the shadows have it.
  const float cover = opacity * (mask ? read(*mask, uv, cutoff ? 0 : width)[mask->has_alpha() ? 3 : 0] : 1);
  return cutoff ? static_cast<float>(cover < *cutoff) : 1 - cover;
}

uint64_t Finish::hash() const {
  ByteWriter out;
  out.put(color);
  out.put(Vec3(opacity, cutoff.value_or(-1), translucency));
  out.put(wraps);
  for (const auto& bitmap : {texture, mask, normals}) out.put(bitmap ? bitmap->hash() : 0);
  return hash_bytes(out.take());
}

}  // namespace throng::shape
