#include "shape/anatomy.h"

#include "shape/sculptor.h"

namespace throng::shape {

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
  for (size_t joint = 0; joint < spine_joints; ++joint)
    sized.breadths[joint] = Vec2(sized.girth * std::min(1.0F, 0.3F + 0.18F * static_cast<float>(joint)));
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
