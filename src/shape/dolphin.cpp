#include "base/noise.h"
#include "shape/anatomy.h"

namespace throng::shape {
namespace {

class Dolphin final : public Animal {
 public:
  Dolphin()
      : Animal({.length = 2.2F,
                .stride = 0.95F,
                .sweep = 0.17F,
                .wavelength = 1.25F,
                .trails = true,
                .beat = Spine::Beat::vertical,
                .girth = 0.1F},
               {0.035F, 0.04F, 0.052F}, {0.86F, 0.86F, 0.84F}) {}

  void describe(config::Table& table) override {
    Animal::describe(table);
    table.color("chest", chest_, "Color of the hourglass's front half");
    table.color("flank", flank_, "Color of its rear half");
  }

 private:
  Anatomy anatomy() const override {
    return {.stations = {0, 0.008F, 0.05F, 0.063F, 0.08F, 0.11F, 0.16F, 0.25F, 0.38F, 0.5F, 0.62F, 0.74F, 0.84F, 0.9F,
                         0.955F},
            .tops = {-0.02F, -0.014F, -0.006F, 0.005F, 0.028F, 0.049F, 0.068F, 0.088F, 0.098F, 0.092F, 0.073F, 0.05F,
                     0.031F, 0.015F, 0},
            .bottoms = {-0.02F, -0.027F, -0.035F, -0.037F, -0.041F, -0.049F, -0.061F, -0.08F, -0.091F, -0.085F, -0.063F,
                        -0.043F, -0.027F, -0.013F, 0},
            .half_widths = {0, 0.007F, 0.015F, 0.02F, 0.031F, 0.044F, 0.058F, 0.074F, 0.081F, 0.073F, 0.052F, 0.027F,
                            0.013F, 0.012F, 0},
            .lips = lips_,
            .hinge = 0.118F,
            .widest_gape = 0.3F,
            .blades = {{Patch::fin,
                        {0, 0.08F},
                        {0, 0.125F},
                        {0.385F, 0.43F, 0.457F, 0.483F, 0.515F, 0.57F},
                        {0.6F, 0.565F, 0.55F, 0.549F, 0.56F, 0.592F}},
                       {Patch::flipper,
                        {0.045F, -0.042F},
                        {0.1F, -0.07F},
                        {0.195F, 0.205F, 0.22F, 0.24F, 0.268F, 0.32F},
                        {0.245F, 0.256F, 0.282F, 0.296F, 0.31F, 0.338F},
                        0.17F},
                       {Patch::tail,
                        {0, 0},
                        {0.13F, 0.004F},
                        {0.872F, 0.892F, 0.907F, 0.924F, 0.946F, 0.986F},
                        {0.958F, 0.974F, 0.975F, 0.977F, 0.984F, 1},
                        0.16F}},
            .paint_trunk = [this](const Anatomy::Spot& spot) { return trunk(spot); },
            .paint_blade = [this](const Anatomy::BladeSpot& spot) { return blade(spot); }};
  }

  // A dark cape dips to a point under the fin, where two pale patches cross in an hourglass.
  Texel trunk(const Anatomy::Spot& spot) const {
    const auto [along, down, height] = spot;
    const float wander = 0.012F * noise(Vec2(along * 40, down * 9));
    const float edge = cape_(along) + wander;
    const float rear = smoothstep(-0.02F, 0.02F, along - 0.5F - 0.9F * (down - 0.52F));
    Rgb side = glm::mix(chest_, flank_, rear);
    side = glm::mix(side, belly(), smoothstep(-0.05F, 0.04F, down - underside_(along) + wander));
    Texel texel;
    texel.color = glm::mix(back(), side, smoothstep(-0.025F, 0.04F, down - edge));
    // A line from the beak to the eye, and another from the chin to the flipper.
    const float bridle = inside(std::abs(height + 0.002F - 0.02F * (along - 0.06F)), 0.003F, 0.002F) *
                         inside(std::abs(along - 0.095F), 0.04F, 0.005F);
    const float strap = inside(std::abs(height + 0.034F + 0.05F * (along - 0.06F)), 0.02F * along + 0.001F, 0.003F) *
                        inside(std::abs(along - 0.14F), 0.075F, 0.01F);
    const float mouth = inside(std::abs(down - lips_(along)), 0.012F, 0.012F) * inside(along, 0.115F, 0.006F);
    const Vec2 from_eye(along - 0.132F, height + 0.002F);
    const float ink =
        std::max({bridle, 0.7F * strap, 0.9F * mouth, inside(along, 0.045F, 0.02F) * inside(down, 0.8F, 0.1F),
                  inside(glm::length(from_eye * Vec2(0.7F, 1)), 0.0075F, 0.003F)});
    texel.color = glm::mix(texel.color, back(), ink) * (1 + 0.1F * noise(Vec2(along * 22, down * 30)));
    paint_eye(texel, from_eye, 0.005F, Rgb(0.02F, 0.012F, 0.008F));
    return texel;
  }

  Texel blade(const Anatomy::BladeSpot& spot) const {
    if (spot.patch == Patch::mouth)
      return {glm::mix(Rgb(0.4F, 0.2F, 0.2F), belly(), smoothstep(0.8F, 0.9F, spot.back)), 0};
    const float pale = spot.patch == Patch::tail
                           ? 0
                           : inside(glm::length(Vec2(spot.outward - 0.4F, 0.8F * (spot.back - 0.55F))), 0.2F, 0.2F);
    return {glm::mix(back() * 1.2F, flank_, 0.55F * pale)};
  }

  Rgb chest_{0.72F, 0.6F, 0.36F};
  Rgb flank_{0.36F, 0.39F, 0.43F};
  Profile lips_{{0, 0.055F, 0.08F, 0.118F, 0.3F}, {0.5F, 0.53F, 0.64F, 0.6F, 0.5F}};
  // How far down the cape reaches, and where the belly starts.
  Profile cape_{{0, 0.07F, 0.13F, 0.25F, 0.38F, 0.5F, 0.6F, 0.72F, 0.85F, 0.92F},
                {0.5F, 0.4F, 0.36F, 0.3F, 0.38F, 0.54F, 0.34F, 0.24F, 0.4F, 1.1F}};
  Profile underside_{{0, 0.13F, 0.25F, 0.4F, 0.5F, 0.62F, 0.75F, 0.85F},
                     {0.5F, 0.52F, 0.64F, 0.62F, 0.56F, 0.68F, 0.85F, 1.1F}};
};

}  // namespace

config::Kind<BodyPlan> dolphin_body() {
  return config::Kind<BodyPlan>::of<Dolphin>("dolphin",
                                             "With flukes that beat up and down; the defaults make a common dolphin");
}

}  // namespace throng::shape
