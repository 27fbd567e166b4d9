#include "support/catch.h"
#include "support/models.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

// A square of side two from straight above, under a low sun from +X.
constexpr const char* square_scene = R"(
layout: {type: orthographic, size: [40, 40], width: 4}
camera: {position: [0, 3, 0], look_at: [0, 0, -0.00001]}
environment: {sky: {color: [0, 0, 0]}, sun: {toward: [1, 1, 0], irradiance: 3, angle: 0}}
props:
  square: {shape: {type: plane, size: [2, 1, 2]}, material: {color: [0.5, 0.5, 0.5]}}
render: {reference_samples: 32}
)";
const double lit = 3 * std::sqrt(0.5) / pi;

media::Image seen(const std::vector<std::string>& sets, Quality quality) {
  return test::render_frame(test::take_of(square_scene, sets), quality);
}

}  // namespace

TEST_CASE("a material's texture lies upright in tiles, and its normal map tilts it") {
  const Quality quality = GENERATE(Quality::final, Quality::reference);
  const test::Folder folder;
  const Path picture =
      folder.write("a.png", test::png_of({"rrrgggg", "rrrgggg", "rrrgggg", "bbbwwww", "bbbwwww", "bbbwwww"}));
  const media::Image tiled =
      seen({fmt::format("props.square.material={{texture: '{}', tile: 2}}", picture.string())}, quality);
  CHECK(glm::length(tiled[{14, 14}] - Rgb(lit, 0, 0)) < 0.01F);
  CHECK(glm::length(tiled[{25, 14}] - Rgb(0, lit, 0)) < 0.01F);
  CHECK(glm::length(tiled[{14, 25}] - Rgb(0, 0, lit)) < 0.01F);
  // White is a normal of (1, 1, 1): toward +X and the top of the picture.
  const media::Image bumped = seen(
      {"render.bounces=0", "props.square.material.normal_map=" + folder.write("n.png", test::png_of({"w"})).string()},
      quality);
  CHECK(bumped[{20, 20}].g == Approx(0.5 * 3 / pi * 2 / std::sqrt(6)).epsilon(0.01));
}

TEST_CASE("a thin sheet passes on a share of the light behind it") {
  const Quality quality = GENERATE(Quality::final, Quality::reference);
  const std::string thin = "props.square.material.translucency=0.3";
  CHECK(seen({thin}, quality)[{20, 20}].g == Approx(0.35 * lit).epsilon(0.01));
  CHECK(seen({thin, "environment.sun.toward=[1, -1, 0]"}, quality)[{20, 20}].g == Approx(0.15 * lit).epsilon(0.01));
}

TEST_CASE("a glowing body shines in the dark, lights what is near it, and fades in haze") {
  const std::vector<std::string> sets{
      "environment.sun.irradiance=0", "render.reference_samples=2048",
      "props.bar={shape: {size: [0.4, 0.6, 2]}, position: [0, 0.3, 0], material: {color: [0.2, 0.4, 0.1], glow: 2}}"};
  const media::Image image = seen(sets, Quality::final);
  CHECK(image[{20, 20}].g == Approx(0.8).epsilon(0.01));
  CHECK(image[{23, 20}].g == Approx(seen(sets, Quality::reference)[{23, 20}].g).epsilon(0.15));
  CHECK(image[{23, 20}].g > 0.03F);
  for (const Quality quality : {Quality::final, Quality::reference})
    CHECK(seen({sets[0], sets[2], "environment.sky.haze=0.5"}, quality)[{20, 20}].g ==
          Approx(0.8 * std::exp(-1.44)).epsilon(0.02));
}

TEST_CASE("a palette gives each copy one of its colors") {
  const media::Image image = seen({"props.square={shape: {size: [0.2, 1, 1]}, position: [-1.9, 0, 0], copies: 20, "
                                   "step: [0.2, 0, 0], material: {palette: [[1, 0, 0], [0, 0, 1]]}}",
                                   "render.bounces=0"},
                                  Quality::final);
  for (int x = 0; x < 40; ++x) CHECK(largest(image[{x, 20}]) == Approx(lit).epsilon(0.01));
  CHECK(std::min(test::mean(image).r, test::mean(image).b) > 0.03F);
  CHECK(test::mean(image).g == 0);
}

}  // namespace throng::render
