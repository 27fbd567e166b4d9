#include "stage/bands.h"

#include "base/noise.h"

namespace throng::stage {

void Bands::describe(config::Table& table) {
  table.colors("colors", colors, "Those of the belts, in turn").by_default("creams and browns");
  table.add("count", count, "Belts from pole to pole").range(1, 200).cueable();
  table.add("storms", storms, "How far their edges are stirred").range(0, 3).cueable();
  table.check("colors", [this] { return colors.empty() ? "must have one color or more" : ""; });
}

Rgb Bands::at(Vec3 point) const {
  const float eddy = noise(point * Vec3(5, 11, 5), 1);
  const float stirred = point.y + storms * (0.03F * eddy + 0.018F * noise(point * Vec3(13, 26, 13) + 1.6F * eddy, 2));
  const float place = (stirred + 2 + 0.07F * noise(Vec2(5 * stirred, 0.5F))) * (0.5F * count);
  const auto belt = static_cast<size_t>(std::max(place, 0.0F));
  const Rgb color =
      glm::mix(colors[belt % colors.size()], colors[(belt + 1) % colors.size()], smoothstep(0.25F, 1, fraction(place)));
  return color *
         ((0.9F + 0.1F * noise(Vec2(70 * stirred, 3.5F))) * (1 - 0.45F * smoothstep(0.6F, 1, std::abs(point.y))));
}

}  // namespace throng::stage
