#include "shape/figurine.h"

#include "base/random.h"
#include "media/image_file.h"
#include "shape/import/import.h"

namespace throng::shape {

Figurine Figurine::of_image(const Path& file) {
  const media::Still image = media::read_image(file);
  if (image.alpha.empty())
    throw InputError("'{}' has no alpha, so it has no shape to form; save it with a transparent background",
                     file.string());
  const float threshold = 0.5F * *std::ranges::max_element(image.alpha);
  const auto opaque = [&](Int2 pixel) { return image.alpha[image.bounds().index(pixel)] > threshold; };
  Int2 low = image.size;
  Int2 high(-1);
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      if (!opaque({x, y})) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x, y});
    }
  }
  if (high.x < 0) throw InputError("'{}' is wholly transparent, so it has no shape to form", file.string());
  Figurine made;
  made.size_ = high - low + 1;
  for (int y = low.y; y <= high.y; ++y)
    for (int x = low.x; x <= high.x; ++x) made.opaque_.push_back(opaque({x, y}));
  return made;
}

Figurine Figurine::of_model(const Path& file) {
  Figurine made;
  made.mesh_ = import_prop(file, Wanted::shape).mesh;
  const Box bounds = made.mesh_.bounds();
  for (Vec3& position : made.mesh_.rest.positions) position = (position - bounds.center()) / largest(bounds.size());
  made.areas_ = made.mesh_.running_areas();
  if (made.areas_.empty() || !(made.areas_.back() > 0))
    throw InputError("'{}' has no surface, so it has no shape to form", file.string());
  return made;
}

std::optional<Figurine::Place> Figurine::on_image(Vec3 even) const {
  const Vec2 size(size_);
  const Int2 pixel = glm::min(Int2(Vec2(even) * size), size_ - 1);
  if (!opaque_[Rect{{0, 0}, size_}.index(pixel)]) return std::nullopt;
  return Place{(even - 0.5F) * Vec3(size / std::max(size.x, size.y) * Vec2(1, -1), 1), {1, 0, 0}};
}

Figurine::Place Figurine::on_model(Vec3 even) const {
  const auto found = std::upper_bound(areas_.begin(), areas_.end() - 1, even.x * areas_.back());
  const Triangle& triangle = mesh_.triangles[found - areas_.begin()];
  const Vec2 corners = even.y + even.z > 1 ? 1.0F - Vec2(even.y, even.z) : Vec2(even.y, even.z);
  return {interpolate(mesh_.rest.positions, triangle, corners),
          basis_along(normalize_or(mesh_.area_normal(triangle), {0, 0, 1}))[0]};
}

void Figurine::prepare(uint32_t ids) {
  while (places_.size() < std::min(ids, most_places)) {
    // Steps of the plastic number's inverse and its square fill a square evenly. The depth is random, or the
    // nearest layer would show as a lattice.
    ++trials_;
    const Vec3 even(unit_float(trials_ * 0xc13fa9a9U), unit_float(trials_ * 0x91e10da5U),
                    unit_float(scramble(trials_)));
    if (const std::optional<Place> place = areas_.empty() ? on_image(even) : on_model(even)) places_.push_back(*place);
  }
}

}  // namespace throng::shape
