#include "base/noise.h"
#include "shape/anatomy.h"

namespace throng::shape {
namespace {

class Shark final : public Animal {
 public:
  Shark()
      : Animal({.length = 2.9F, .stride = 0.75F, .sweep = 0.2F, .wavelength = 1.05F, .trails = true, .girth = 0.08F},
               {0.19F, 0.14F, 0.09F}, {0.85F, 0.84F, 0.8F}) {}

 private:
  Anatomy anatomy() const override {
    return {
        .stations = {0, 0.012F, 0.04F, 0.08F, 0.14F, 0.22F, 0.33F, 0.45F, 0.57F, 0.68F, 0.76F, 0.82F, 0.87F},
        .tops = {-0.006F, 0, 0.011F, 0.025F, 0.044F, 0.063F, 0.074F, 0.068F, 0.05F, 0.031F, 0.021F, 0.031F, 0.04F},
        .bottoms = {-0.006F, -0.012F, -0.02F, -0.031F, -0.047F, -0.059F, -0.066F, -0.061F, -0.043F, -0.024F, -0.014F,
                    -0.002F, 0.04F},
        .half_widths = {0, 0.014F, 0.031F, 0.046F, 0.057F, 0.064F, 0.064F, 0.054F, 0.037F, 0.021F, 0.013F, 0.008F, 0},
        .lips = lips_,
        .mouth_start = 0.068F,
        .hinge = 0.122F,
        .widest_gape = 0.45F,
        .blades = {{Patch::fin,
                    {0, 0.06F},
                    {0, 0.115F},
                    {0.285F, 0.315F, 0.335F, 0.353F, 0.375F, 0.41F},
                    {0.47F, 0.43F, 0.415F, 0.413F, 0.418F, 0.43F},
                    0.1F},
                   {Patch::fin,
                    {0, 0.026F},
                    {0, 0.032F},
                    {0.635F, 0.645F, 0.652F, 0.659F, 0.666F, 0.677F},
                    {0.71F, 0.7F, 0.685F, 0.682F, 0.683F, 0.686F}},
                   {Patch::fin,
                    {0, -0.02F},
                    {0, -0.038F},
                    {0.635F, 0.645F, 0.655F, 0.664F, 0.675F, 0.692F},
                    {0.71F, 0.7F, 0.686F, 0.687F, 0.692F, 0.7F}},
                   {Patch::flipper,
                    {0.045F, -0.034F},
                    {0.165F, -0.085F},
                    {0.195F, 0.212F, 0.233F, 0.258F, 0.289F, 0.34F},
                    {0.295F, 0.305F, 0.305F, 0.315F, 0.331F, 0.357F},
                    0.1F},
                   {Patch::flipper,
                    {0.022F, -0.04F},
                    {0.035F, -0.04F},
                    {0.49F, 0.5F, 0.511F, 0.522F, 0.534F, 0.55F},
                    {0.575F, 0.572F, 0.566F, 0.562F, 0.562F, 0.564F}},
                   {Patch::tail,
                    {0, 0},
                    {0, 0.145F},
                    {0.745F, 0.79F, 0.835F, 0.88F, 0.925F, 0.982F},
                    {0.848F, 0.875F, 0.912F, 0.955F, 0.988F, 1},
                    0.08F},
                   {Patch::tail,
                    {0, 0},
                    {0, -0.082F},
                    {0.745F, 0.772F, 0.788F, 0.804F, 0.822F, 0.85F},
                    {0.848F, 0.842F, 0.844F, 0.849F, 0.856F, 0.866F},
                    0.08F}},
        .paint_trunk = [this](const Anatomy::Spot& spot) { return trunk(spot); },
        .paint_blade = [this](const Anatomy::BladeSpot& spot) { return blade(spot); }};
  }

  Texel trunk(const Anatomy::Spot& spot) const {
    const auto [along, down, height] = spot;
    const float edge = waterline_(along) + 0.02F * noise(Vec2(along * 35, down * 6));
    Texel texel;
    texel.color = back() * glm::mix(0.62F, 1.35F, smoothstep(0.05F, edge, down)) *
                  (1 + 0.09F * noise(Vec2(along * 90, down * 25)));
    // A pale band runs forward along the flank from the pelvic fin.
    const float band = inside(std::abs(down - 0.5F - 0.15F * (along - 0.4F)), 0.02F, 0.035F) *
                       inside(std::abs(along - 0.46F), 0.08F, 0.08F);
    texel.color = glm::mix(texel.color, belly(), std::max(0.3F * band, smoothstep(-0.04F, 0.06F, down - edge)));
    const float slit = (along - 0.172F - 0.25F * square(height + 0.012F) * 20) / 0.0135F;
    const float gills = slit > 0 && slit < 5 ? inside(std::abs(fraction(slit) - 0.5F), 0.07F, 0.07F) *
                                                   inside(std::abs(height + 0.012F), 0.018F, 0.004F)
                                             : 0;
    const float mouth =
        inside(std::abs(down - lips_(along)), 0.012F, 0.012F) * inside(std::abs(along - 0.094F), 0.028F, 0.003F);
    texel.color *= 1 - 0.8F * std::max(gills, mouth);
    paint_eye(texel, {along - 0.076F, height - 0.001F}, 0.0055F, Rgb(0.2F, 0.19F, 0.12F));
    return texel;
  }

  Texel blade(const Anatomy::BladeSpot& spot) const {
    if (spot.patch == Patch::mouth)
      return {glm::mix(Rgb(0.2F, 0.09F, 0.09F), belly(), smoothstep(0.75F, 0.85F, spot.back)), 0};
    const Rgb skin = spot.patch == Patch::flipper && spot.under ? belly() : back() * 0.85F;
    return {glm::mix(skin, back() * 0.3F,
                     std::max(smoothstep(0.65F, 1, spot.outward), 0.5F * smoothstep(0.8F, 1, spot.back)))};
  }

  Profile lips_{{0, 0.068F, 0.08F, 0.122F, 0.35F}, {0.96F, 0.96F, 0.82F, 0.69F, 0.5F}};
  Profile waterline_{{0, 0.1F, 0.2F, 0.3F, 0.55F, 0.75F, 0.82F}, {0.55F, 0.56F, 0.62F, 0.66F, 0.62F, 0.7F, 1.1F}};
};

}  // namespace

config::Kind<BodyPlan> shark_body() {
  return config::Kind<BodyPlan>::of<Shark>("shark",
                                           "With a tall tail that beats sideways; the defaults make a bronze whaler");
}

}  // namespace throng::shape
