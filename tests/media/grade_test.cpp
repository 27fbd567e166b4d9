#include "config/yaml.h"
#include "media/develop.h"
#include "media/primaries.h"
#include "support/catch.h"

namespace throng::media {
namespace {

GradePlan plan_of(const std::string& yaml) { return config::read<GradePlan>(config::parse_yaml(yaml, "grade.yaml")); }

// In levels from 0 to 255.
Rgb shown(Rgb light, const Grade& grade) {
  Image image({1, 1});
  image.pixels[0] = light;
  Layer layer{&image};
  layer.dither = false;
  return 255.0F * still_of(develop(std::array{layer}, grade, {image.size, Depth::byte, false})).pixels[0];
}

}  // namespace

TEST_CASE("white balance makes a light of its temperature white") {
  // CIE illuminant A, a black body at 2856 K, in linear Rec. 709.
  const Rgb tungsten = white_balance(2856, 0) * Rgb(1.845F, 0.826F, 0.233F);
  CHECK(largest(glm::abs(tungsten - 1.0F)) < 0.1F);
  CHECK(largest(glm::abs(white_balance(6500, 0) * Rgb(0.2F, 0.5F, 0.9F) - Rgb(0.2F, 0.5F, 0.9F))) < 1e-5F);
  const Rgb warm = shown(Rgb(0.18F), plan_of("temperature: 9000"));
  CHECK(warm.r > warm.b + 15);
  const Rgb magenta = shown(Rgb(0.18F), plan_of("tint: 0.5"));
  CHECK(magenta.g + 8 < std::min(magenta.r, magenta.b));
  for (const float kelvin : {2500.0F, 15000.0F})
    for (const float tint : {-1.0F, 1.0F})
      CHECK(luminance(white_balance(kelvin, tint) * Rgb(1)) == Approx(1).margin(0.5));
}

TEST_CASE("saturation keeps the luminance") {
  const Rgb color(0.1F, 0.3F, 0.6F);
  CHECK(shown(color, plan_of("{saturation: 0, tone: none}")) == shown(Rgb(luminance(color)), plan_of("tone: none")));
  CHECK(luminance(plan_of("saturation: 1.5").balance().value() * color) == Approx(luminance(color)));
}

TEST_CASE("a grade eases from key to key, and fades reach black at the first and last frames") {
  const GradePlan plan = plan_of(
      "{saturation: 0.5, fade_in: 1, fade_out: 2, keys: [{at: 2, exposure: 1}, {at: 3, tint: 0.3}, {at: 6, exposure: "
      "3}]}");
  CHECK(plan.at(0, 10).exposure == 1);
  CHECK(plan.at(4, 10).exposure == 2);
  CHECK(plan.at(9, 10).exposure == 3);
  CHECK(plan.at(9, 10).tint == 0.3F);
  CHECK(plan.at(4, 10).saturation == 0.5F);
  CHECK(plan.at(4, 10).fade == 0);
  CHECK(plan.at(9, 10).fade == 0.5F);
  for (const double time : {0, 10, 11}) CHECK(shown(Rgb(50), plan.at(time, 10)) == Rgb(0));
  CHECK_THROWS_WITH(plan_of("keys: [{at: 2}, {at: 1}]"), has_text("in order of time"));
}

TEST_CASE("OpenColorIO converts to ACEScg and to its displays") {
  std::array colors{Rgb(1, 0, 0)};
  Conversion(*plan_of("ocio: {space: ACEScg}").ocio).apply(colors);
  CHECK(largest(glm::abs(colors[0] - Rgb(0.6131F, 0.0702F, 0.0206F))) < 2e-4F);
  // The ACES curve shows middle gray at a tenth of white.
  CHECK(shown(Rgb(0.18F), plan_of("ocio: {display: sRGB}")).g == Approx(91).margin(1));
  CHECK(shown(hex_color(0x0055cc), plan_of("ocio: {display: sRGB, view: Plain}")) == Rgb(0, 0x55, 0xcc));
  CHECK_THROWS_WITH(shown({}, plan_of("ocio: {space: ACESgc}")), has_text("did you mean 'ACEScg'"));
  CHECK_THROWS_WITH(shown({}, plan_of("ocio: {display: sRGB, view: Filmic}")), has_text("has no view 'Filmic'"));
  CHECK_THROWS_WITH(shown({}, plan_of("ocio: {space: a, config: '" THRONG_ROOT "/README.md'}")),
                    has_text("cannot read"));
}

}  // namespace throng::media
