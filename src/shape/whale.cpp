#include "base/noise.h"
#include "shape/anatomy.h"

namespace throng::shape {
namespace {

class Whale final : public Animal {
 public:
  Whale()
      : Animal({.length = 13,
                .stride = 0.8F,
                .sweep = 0.15F,
                .wavelength = 1.3F,
                .trails = true,
                .beat = Spine::Beat::vertical,
                .girth = 0.085F},
               {0.085F, 0.095F, 0.115F}, {0.78F, 0.74F, 0.72F}) {}

 private:
  Anatomy anatomy() const override {
    return {.stations = {0, 0.012F, 0.05F, 0.11F, 0.17F, 0.24F, 0.34F, 0.46F, 0.58F, 0.7F, 0.8F, 0.88F, 0.92F, 0.965F},
            .tops = {0.004F, 0.009F, 0.018F, 0.031F, 0.047F, 0.058F, 0.069F, 0.072F, 0.065F, 0.053F, 0.038F, 0.021F,
                     0.011F, 0},
            .bottoms = {0.004F, -0.008F, -0.027F, -0.047F, -0.062F, -0.074F, -0.082F, -0.079F, -0.063F, -0.045F,
                        -0.032F, -0.018F, -0.01F, 0},
            .half_widths = {0, 0.013F, 0.032F, 0.049F, 0.059F, 0.066F, 0.071F, 0.068F, 0.053F, 0.031F, 0.016F, 0.01F,
                            0.01F, 0},
            .lips = lips_,
            .hinge = 0.225F,
            .widest_gape = 0.95F,
            .throat_end = 0.58F,
            .greatest_swell = 0.85F,
            .blades = {{Patch::fin,
                        {0, 0.045F},
                        {0, 0.048F},
                        {0.635F, 0.665F, 0.681F, 0.693F, 0.706F, 0.73F},
                        {0.76F, 0.735F, 0.725F, 0.724F, 0.728F, 0.741F}},
                       {Patch::flipper,
                        {0.058F, -0.02F},
                        {0.092F, -0.048F},
                        {0.29F, 0.297F, 0.306F, 0.32F, 0.338F, 0.368F},
                        {0.322F, 0.327F, 0.343F, 0.355F, 0.364F, 0.378F},
                        0.17F},
                       {Patch::tail,
                        {0, 0},
                        {0.125F, 0.003F},
                        {0.895F, 0.912F, 0.925F, 0.939F, 0.957F, 0.988F},
                        {0.966F, 0.978F, 0.979F, 0.981F, 0.986F, 1},
                        0.16F}},
            .paint_trunk = [this](const Anatomy::Spot& spot) { return trunk(spot); },
            .paint_blade = [this](const Anatomy::BladeSpot& spot) { return blade(spot); }};
  }

  Texel trunk(const Anatomy::Spot& spot) const {
    const auto [along, down, height] = spot;
    const float clouds = noise(Vec2(along * 18, down * 7)) + 0.5F * noise(Vec2(along * 55, down * 19)) +
                         0.3F * noise(Vec2(along * 170, down * 50));
    Texel texel;
    texel.color = back() * (1 + 0.22F * clouds + 0.9F * smoothstep(0.2F, 0.7F, down));
    // The pale ovals that small sharks' bites leave.
    const float scars =
        smoothstep(0.72F, 0.86F, noise(Vec2(along * 110 + 7, down * 42))) * smoothstep(0.25F, 0.4F, along);
    texel.color =
        glm::mix(texel.color, belly(),
                 std::max(0.25F * scars, smoothstep(-0.08F, 0.08F, down - underside_(along) + 0.04F * clouds)));

    const float pleated = smoothstep(0.06F, 0.12F, down - lips_(along) - 0.45F * std::max(0.0F, along - 0.25F)) *
                          inside(along, 0.53F, 0.05F) * smoothstep(0.005F, 0.03F, along);
    const float pleat = std::cos(2 * pi * 20 * (1 - down) / (1 - lips_(along)));
    texel.color *= 1 - 0.62F * pleated * smoothstep(0.1F, 0.9F, pleat);
    // The three ridges on its snout, which mark the species.
    const float ridge =
        inside(std::min(down, std::abs(down - 0.13F)), 0.008F, 0.012F) * inside(std::abs(along - 0.09F), 0.07F, 0.02F);
    const float mouth = inside(std::abs(down - lips_(along)), 0.007F, 0.008F) * inside(along, 0.228F, 0.005F);
    const float blowhole = inside(glm::length(Vec2((along - 0.185F) * 2.2F, down - 0.03F)), 0.018F, 0.008F);
    texel.color *= (1 + 0.9F * ridge) * (1 - 0.85F * std::max(mouth, blowhole));
    const Vec2 from_eye(0.75F * (along - 0.222F), height - 0.008F);
    texel.color *= 1 - 0.35F * inside(std::abs(glm::length(from_eye) - 0.006F), 0.001F, 0.0015F);
    paint_eye(texel, from_eye, 0.0036F, Rgb(0.02F, 0.015F, 0.012F));
    return texel;
  }

  Texel blade(const Anatomy::BladeSpot& spot) const {
    if (spot.patch == Patch::mouth) {
      const float baleen = spot.under ? 0 : smoothstep(0.25F, 0.4F, spot.back);
      const Rgb flesh = spot.under ? Rgb(0.12F, 0.09F, 0.1F) : Rgb(0.6F, 0.3F, 0.3F);
      return {glm::mix(flesh, Rgb(0.42F, 0.38F, 0.3F) * (0.7F + 0.3F * std::sin(spot.outward * 300)), baleen), 0};
    }
    const float mottle = 1 + 0.25F * noise(Vec2(spot.outward * 9, spot.back * 5));
    const float pale =
        spot.under && spot.patch != Patch::fin ? 0.7F * inside(std::abs(spot.back - 0.5F), 0.35F, 0.15F) : 0;
    return {glm::mix(back() * 1.2F, belly(), pale) * mottle};
  }

  Profile lips_{{0, 0.05F, 0.15F, 0.2F, 0.225F, 0.4F}, {0.42F, 0.33F, 0.34F, 0.41F, 0.48F, 0.5F}};
  Profile underside_{{0, 0.08F, 0.25F, 0.5F, 0.7F, 0.9F}, {0.8F, 0.6F, 0.63F, 0.7F, 0.85F, 1.15F}};
};

}  // namespace

config::Kind<BodyPlan> whale_body() {
  return config::Kind<BodyPlan>::of<Whale>(
      "whale", "A rorqual, whose jaw drops and throat swells; the defaults make a Bryde's whale");
}

}  // namespace throng::shape
