#include "base/noise.h"
#include "shape/body.h"
#include "shape/lathe.h"
#include "shape/profile.h"

namespace throng::shape {
namespace {

// A wing is a fan of veins from the shoulder: the degrees back from straight out of its first and last, and their
// lengths as shares of half the span.
struct Wing {
  Vec2 angles;
  Profile reach;
};

const std::array<Wing, 2>& wings() {
  static const std::array<Wing, 2> both{
      {{{-48, 14}, {{0, 0.1F, 0.25F, 0.45F, 0.75F, 0.92F, 1}, {0.45F, 0.95F, 1.16F, 1.02F, 0.82F, 0.74F, 0.55F}}},
       {{4, 92}, {{0, 0.12F, 0.4F, 0.68F, 0.88F, 1}, {0.5F, 0.74F, 0.8F, 0.76F, 0.62F, 0.3F}}}}};
  return both;
}

class Butterfly final : public BodyPlan {
 public:
  void describe(config::Table& table) override {
    table.add("span", spine_.length, "From wing tip to wing tip; it counts as the length")
        .range(0.001, 100)
        .unit("m")
        .moves();
    table.add("stride", spine_.stride, "Distance covered in one beat").range(0.05, 50).unit("lengths").moves();
    table.color("inner", inner_, "Color of the wings near the body");
    table.color("outer", outer_, "And further out");
    table.color("ink", ink_, "Of the veins, the border and the body");
    table.color("spots", spots_, "Of the spots in the border");
    table.add("veins", veins_, "How bold they are").range(0, 1);
    table.add("border", border_, "Share of each wing that it covers").range(0, 0.6);
  }

  Spine spine() const override {
    Spine sized = spine_;
    sized.breadths.fill({0.5F, 0.3F});
    return sized;
  }

  Body build() const override {
    const Texture markings({512, 256}, spine_.length, [&](Vec2 uv) { return paint(uv); });
    return {mesh_of(1), mesh_of(2), spine(), markings, true, Limbs{.flap = {0.45F, 0.85F}}};
  }

 private:
  // Each wing has half of the texture. The body takes its color from their roots.
  Texel paint(Vec2 uv) const {
    const bool fore = uv.x < 0.5F;
    const float across = saturate((fraction(2 * uv.x) - 0.03F) / 0.94F);
    const float out = uv.y;
    const float cell = std::abs(fraction(across * 7 + 0.25F * out * exact::sin(5 * across)) - 0.5F);
    Rgb color =
        glm::mix(inner_, outer_, smoothstep(0.2F, 0.75F, out)) * (0.9F + 0.1F * noise(Vec2(across * 40, out * 9)));
    const float rim =
        1 - border_ * (fore ? 1 + 0.9F * smoothstep(0.5F, 0.15F, across) : 1) + 0.1F * border_ * (1 - 4 * cell * cell);
    const float inked =
        std::max({veins_ * inside(0.5F - cell, 0.035F / (out + 0.12F), 0.03F), smoothstep(-0.015F, 0.015F, out - rim),
                  inside(out, 0.1F, 0.04F), fore ? inside(across, 0.045F, 0.015F) : 0});
    color = glm::mix(color, ink_, inked);
    const Vec2 offset((fraction(across * 7) - 0.5F) / 7, out - 1 + 0.5F * border_);
    color = glm::mix(color, spots_, inside(glm::length(offset), 0.17F * border_, 0.02F));
    return {color};
  }

  static void add_wing(Mesh& mesh, size_t which, float side, int detail) {
    const Wing& wing = wings().at(which);
    const Int2 cuts = Int2(10, 2) * detail;
    for (int vein = 0; vein <= cuts.x; ++vein) {
      for (int step = 0; step <= cuts.y; ++step) {
        const Vec2 at = Vec2(vein, step) / Vec2(cuts);
        const Vec2 way =
            exact::circle(radians(glm::mix(wing.angles.x, wing.angles.y, at.x))) * (0.5F * wing.reach(at.x) * at.y);
        mesh.rest.positions.emplace_back(
            side * (0.01F + way.x), -0.012F * static_cast<float>(which) * at.y - 0.1F * way.x * way.x, 0.03F - way.y);
        mesh.uvs.emplace_back(0.5F * (static_cast<float>(which) + 0.03F + 0.94F * at.x), at.y);
        // The tip lags behind the root.
        const float hand = 0.3F * at.y * at.y;
        mesh.limb_bindings.push_back(
            {{side > 0 ? Limbs::left_arm : Limbs::right_arm, side > 0 ? Limbs::left_hand : Limbs::right_hand},
             {1 - hand, hand}});
      }
    }
    mesh.stitch(cuts.x + 1, cuts.y + 1, false);
  }

  Mesh mesh_of(int detail) const {
    Mesh mesh;
    add_egg(mesh, Int2(5, 5) * detail, {0, -0.01F, -0.06F}, {0.026F, 0.028F, 0.2F}, Rgb(1));
    add_egg(mesh, Int2(3, 5) * detail, {0, 0, 0.13F}, Vec3(0.028F), Rgb(1));
    for (const float side : {-1.0F, 1.0F})
      if (detail > 1)
        add_whisker(mesh, {{{0, 0, 0.14F}, {0.04F * side, 0.04F, 0.24F}, {0.1F * side, 0.05F, 0.32F}}}, 0.004F, Rgb(1));
    mesh.colors = {};
    mesh.uvs.resize(mesh.rest.positions.size(), {0.25F, 0});
    mesh.limb_bindings.resize(mesh.rest.positions.size());
    for (const float side : {-1.0F, 1.0F})
      for (const size_t which : {0, 1}) add_wing(mesh, which, side, detail);
    // All on the middle joint, so that it banks but does not bend.
    mesh.bindings.resize(mesh.rest.positions.size(), spine_.bind(Vec3(0)));
    for (Vec3& position : mesh.rest.positions) position *= spine_.length;
    mesh.smooth_normals();
    return mesh;
  }

  Spine spine_{.length = 0.1F, .stride = 3, .sweep = 0, .girth = 0.4F};
  Rgb inner_{0.85F, 0.16F, 0.01F};
  Rgb outer_{0.95F, 0.36F, 0.02F};
  Rgb ink_{0.05F, 0.03F, 0.022F};
  Rgb spots_{0.5F, 0.46F, 0.38F};
  float veins_ = 0.9F;
  float border_ = 0.22F;
};

}  // namespace

config::Kind<BodyPlan> butterfly_body() {
  return config::Kind<BodyPlan>::of<Butterfly>("butterfly", "With patterned wings; the defaults make a monarch");
}

}  // namespace throng::shape
