#include "shape/anatomy.h"

#include "shape/sculptor.h"

namespace throng::shape {

Profile::Profile(std::vector<float> places, std::vector<float> values)
    : places_(std::move(places)), values_(std::move(values)) {
  const auto rise = [&](size_t from) {
    return (values_[from + 1] - values_[from]) / (places_[from + 1] - places_[from]);
  };
  for (size_t index = 0; index < places_.size(); ++index) {
    const float before = rise(std::max<size_t>(index, 1) - 1);
    const float after = rise(std::min(index, places_.size() - 2));
    // The harmonic mean is what keeps it from overshooting.
    slopes_.push_back(before * after > 0 ? 2 * before * after / (before + after) : 0);
  }
}

float Profile::operator()(float place) const {
  const auto next =
      static_cast<size_t>(std::upper_bound(places_.begin() + 1, places_.end() - 1, place) - places_.begin());
  const float span = places_[next] - places_[next - 1];
  return hermite(values_[next - 1], slopes_[next - 1] * span, values_[next], slopes_[next] * span,
                 saturate((place - places_[next - 1]) / span));
}

void Animal::describe(config::Table& table) {
  table.add("length", swim_.length, "From the nose to the tail's tip").range(0.001, 100).unit("m").moves();
  table.add("bulk", bulk_, "Multiplies the trunk's height and width").range(0.6, 1.5).moves();
  table.color("back", back_, "Color of the back");
  table.color("belly", belly_, "Color of the belly");
  table.group("swim", swim_, "The wave that runs down the body");
}

Spine Animal::spine() const {
  Spine sized = swim_;
  sized.girth *= bulk_;
  sized.jointed = true;
  return sized;
}

Body Animal::build() const { return sculpt(anatomy(), spine(), bulk_); }

void paint_eye(Texel& texel, Vec2 offset, float radius, Rgb iris) {
  const float reach = glm::length(offset) / radius;
  const float ball = inside(reach, 1, 0.15F);
  texel.color = glm::mix(texel.color, glm::mix(iris, Rgb(0.003F), inside(reach, 0.55F, 0.12F)), ball);
  texel.roughness = glm::mix(texel.roughness, 0.6F, ball);
}

}  // namespace throng::shape
