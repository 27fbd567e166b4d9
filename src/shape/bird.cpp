#include "base/noise.h"
#include "shape/anatomy.h"

namespace throng::shape {
namespace {

class Bird final : public Animal {
 public:
  Bird() : Animal({.length = 0.9F, .stride = 4.5F, .sweep = 0, .girth = 0.11F}, Rgb(0.88F), Rgb(0.9F)) {}

  void describe(config::Table& table) override {
    Animal::describe(table);
    table.add("span", span_, "From wing tip to wing tip").range(1, 3.5).unit("lengths");
    table.color("head", head_, "Color of the crown and nape");
    table.color("beak", beak_, "Color of the beak");
    table.color("quills", quills_, "Color of the flight feathers and the middle of the tail");
  }

 private:
  Anatomy anatomy() const override {
    return {.stations = {0, 0.02F, 0.07F, 0.115F, 0.15F, 0.2F, 0.27F, 0.36F, 0.48F, 0.6F, 0.72F, 0.82F, 0.9F},
            .tops = {-0.004F, 0.004F, 0.014F, 0.025F, 0.04F, 0.046F, 0.046F, 0.062F, 0.074F, 0.066F, 0.044F, 0.022F,
                     0.008F},
            .bottoms = {-0.004F, -0.008F, -0.015F, -0.022F, -0.032F, -0.042F, -0.052F, -0.076F, -0.094F, -0.086F,
                        -0.052F, -0.016F, 0.008F},
            .half_widths = {0, 0.004F, 0.011F, 0.019F, 0.031F, 0.038F, 0.043F, 0.066F, 0.086F, 0.08F, 0.055F, 0.03F, 0},
            .lips = {{0, 0.14F, 0.3F}, {0.5F, 0.56F, 0.5F}},
            .hinge = 0.135F,
            .widest_gape = 0.25F,
            .neck = {0.19F, 0.43F},
            .blades = {{Patch::flipper,
                        {0.03F, 0.03F},
                        {0.5F * span_ - 0.03F, 0},
                        {0.37F, 0.385F, 0.355F, 0.375F, 0.44F, 0.565F},
                        {0.62F, 0.59F, 0.56F, 0.553F, 0.565F, 0.59F},
                        0.09F,
                        0.06F,
                        0.45F},
                       {Patch::tail,
                        {0, 0.01F},
                        {0.062F, -0.006F},
                        {0.74F, 0.745F, 0.755F, 0.77F, 0.79F, 0.83F},
                        {1, 0.985F, 0.955F, 0.925F, 0.895F, 0.86F},
                        0.06F}},
            .paint_trunk = [this](const Anatomy::Spot& spot) { return trunk(spot); },
            .paint_blade = [this](const Anatomy::BladeSpot& spot) { return blade(spot); }};
  }

  Texel trunk(const Anatomy::Spot& spot) const {
    const auto [along, down, height] = spot;
    Texel texel{
        glm::mix(back(), belly(), smoothstep(0.3F, 0.7F, down)) * (0.96F + 0.04F * noise(Vec2(along * 45, down * 40))),
        0.3F};
    texel.color = glm::mix(texel.color, head_, inside(along + 0.16F * down * down, 0.25F, 0.07F));
    // Black skin outlines the beak, and runs back round the eye.
    const float face = 0.112F + 0.026F * inside(std::abs(down - 0.42F), 0.12F, 0.12F);
    texel.color = glm::mix(texel.color, beak_, inside(along, face, 0.002F));
    const float lines =
        std::max(inside(std::abs(along - face), 0.004F, 0.002F),
                 inside(std::abs(down - 0.5F - 0.4F * along), 0.02F, 0.02F) * inside(along, 0.165F, 0.005F));
    texel.color = glm::mix(texel.color, quills_, lines);
    paint_eye(texel, {along - 0.134F, height - 0.014F}, 0.007F, Rgb(0.35F, 0.55F, 0.8F));
    return texel;
  }

  Texel blade(const Anatomy::BladeSpot& spot) const {
    if (spot.patch == Patch::mouth) return {quills_, 0};
    const Rgb down = spot.under ? belly() : back();
    if (spot.patch == Patch::tail)
      return {glm::mix(down, quills_, inside(spot.outward, 0.35F, 0.08F) * smoothstep(0.4F, 0.5F, spot.back)), 0.3F};
    const float feathers = std::abs(fraction(spot.outward * 30 - 4 * spot.back * spot.outward) - 0.5F);
    const float tip = smoothstep(-0.02F, 0.02F, spot.outward - 0.68F + 0.2F * spot.back + 0.03F * feathers);
    const float edge = smoothstep(0.62F, 0.68F, spot.back + 0.08F * feathers) * smoothstep(0.1F, 0.16F, spot.outward);
    return {glm::mix(down, quills_, std::max(tip, edge)) * (0.9F + 0.2F * feathers), 0.3F};
  }

  float span_ = 2;
  Rgb head_{0.85F, 0.55F, 0.14F};
  Rgb beak_{0.5F, 0.56F, 0.62F};
  Rgb quills_{0.02F, 0.018F, 0.018F};
};

}  // namespace

config::Kind<BodyPlan> bird_body() {
  return config::Kind<BodyPlan>::of<Bird>("bird",
                                          "With wings that beat and fold; the defaults make an Australasian gannet");
}

}  // namespace throng::shape
