#include "media/primaries.h"

#include <glm/matrix.hpp>

namespace throng::media {
namespace {

using Matrix = glm::dmat3;

glm::dvec3 xyz_of(glm::dvec2 at) { return {at.x, at.y, 1 - at.x - at.y}; }

Matrix scaling(glm::dvec3 by) { return {by.x, 0, 0, 0, by.y, 0, 0, 0, by.z}; }

Matrix to_xyz(const Primaries& primaries) {
  const Matrix corners(xyz_of(primaries[0]), xyz_of(primaries[1]), xyz_of(primaries[2]));
  return corners * scaling(glm::inverse(corners) * xyz_of(primaries[3]) / static_cast<double>(primaries[3].y));
}

// Within XYZ.
Matrix adaptation(glm::dvec2 from, glm::dvec2 to) {
  const Matrix cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
  return glm::inverse(cones) * scaling(cones * xyz_of(to) / to.y / (cones * xyz_of(from) / from.y)) * cones;
}

// CIE 1960 u and v, by Krystek's fit (1985), which holds from 1000 to 15000 K.
glm::dvec2 black_body(double kelvin) {
  const glm::dvec3 powers(1, kelvin, kelvin * kelvin);
  return {glm::dot(powers, {0.860117757, 1.54118254e-4, 1.28641212e-7}) /
              glm::dot(powers, {1, 8.42420235e-4, 7.08145163e-7}),
          glm::dot(powers, {0.317398726, 4.22806245e-5, 4.20481691e-8}) /
              glm::dot(powers, {1, -2.89741816e-5, 1.61456053e-7})};
}

}  // namespace

Mat3 to_rec709(const Primaries& primaries) {
  return glm::inverse(to_xyz(rec709)) * adaptation(primaries[3], rec709[3]) * to_xyz(primaries);
}

std::optional<Primaries> primaries_after(const Conversion& conversion) {
  constexpr Vec2 aces_white(0.32168F, 0.33767F);
  constexpr Primaries aces_cg{{{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, aces_white}};
  constexpr Primaries aces_2065{{{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, aces_white}};
  constexpr Primaries rec2020{{{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, rec709[3]}};
  constexpr Primaries p3{{{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, rec709[3]}};
  const std::array<Rgb, 4> given{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, Rgb(0.18F)}};
  std::array<Rgb, 4> converted = given;
  conversion.apply(converted);
  for (const Primaries& known : {rec709, aces_cg, aces_2065, rec2020, p3})
    if (std::equal(given.begin(), given.end(), converted.begin(),
                   [&](Rgb before, Rgb after) { return largest(glm::abs(to_rec709(known) * after - before)) < 0.01F; }))
      return known;
  return std::nullopt;
}

Mat3 white_balance(float kelvin, float tint) {
  const glm::dvec2 white = rec709[3];
  const glm::dvec2 along = glm::normalize(black_body(kelvin) - black_body(kelvin + 1));
  // Daylight lies a little to the green of a black body, so this moves from daylight as a black body would move.
  const glm::dvec2 uv = glm::dvec2(4, 6) * white / (3 - 2 * white.x + 12 * white.y) + black_body(kelvin) -
                        black_body(6500) + glm::dvec2(-along.y, along.x) * (0.03 * tint);
  return glm::inverse(to_xyz(rec709)) * adaptation(glm::dvec2(3, 2) * uv / (2 * uv.x - 8 * uv.y + 4), white) *
         to_xyz(rec709);
}

}  // namespace throng::media
