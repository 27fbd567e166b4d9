#include "shape/body.h"
#include "shape/lathe.h"

namespace throng::shape {
namespace {

class Sculpture final : public BodyPlan {
 public:
  void describe(config::Table& table) override {
    table.add("length", swim_.length, "From end to end").range(0.001, 100).unit("m").moves();
    table.add("girth", swim_.girth, "Its greatest radius; or of a ring, that of its tube")
        .range(0.02, 0.5)
        .unit("lengths")
        .moves();
    table.add("ring", ring_, "Whether it is an upright ring, and not a pod").moves();
    table.add("lobes", lobes_, "Ridges that run along it").range(1, 12);
    table.add("depth", depth_, "Of the valleys between them, as a share of the radius").range(0, 0.8);
    table.add("twist", twist_, "Lobes by which it turns from end to end").range(-20, 20);
    table.color("ridge", ridge_, "Color of the ridges");
    table.color("valley", valley_, "Color of the valleys");
    table.group("swim", swim_, "The wave that runs down the body");
  }

  Spine spine() const override {
    Spine sized = swim_;
    sized.breadths.fill({swim_.girth, ring_ ? 0.5F : swim_.girth});
    if (ring_) sized.girth = 0.5F;
    return sized;
  }

  Body build() const override {
    Body body;
    body.spine = spine();
    Mesh& mesh = body.mesh;
    const int rings = ring_ ? 128 : 80;
    const int sides = 12 * std::max(lobes_, 4);
    add_tube(mesh, rings, sides, [&](float along, double around) {
      const float crest =
          0.5F + 0.5F * exact::cos(lobes_ * around + 2 * std::numbers::pi * twist_ * (along == 1 && ring_ ? 0 : along));
      const Vec2 out = exact::circle(around) * (1 - depth_ * (1 - crest));
      return std::pair(swim_.length * (ring_ ? on_ring(along, out) : on_pod(along, out)),
                       glm::mix(valley_, ridge_, smoothstep(0.1F, 0.9F, crest)));
    });
    mesh.smooth_normals();
    // The two ends of a ring are one.
    for (size_t first = 0, last = static_cast<size_t>(rings) * sides; ring_ && last < mesh.colors.size();
         ++first, ++last)
      mesh.rest.normals[first] = mesh.rest.normals[last] =
          glm::normalize(mesh.rest.normals[first] + mesh.rest.normals[last]);
    for (const Vec3 position : mesh.rest.positions) mesh.bindings.push_back(swim_.bind(position));
    return body;
  }

 private:
  // Blunt at the nose, and drawn out behind.
  Vec3 on_pod(float along, Vec2 out) const {
    const Vec2 down = exact::circle(std::numbers::pi * along);
    return {out * (swim_.girth * down.y * (0.25F + 0.95F * smoothstep(-0.1F, 0.75F, along)) * 0.95F), -0.5F * down.x};
  }

  Vec3 on_ring(float along, Vec2 out) const {
    const Vec2 round = exact::circle(along == 1 ? 0 : 2 * std::numbers::pi * along);
    const float tube = std::min(swim_.girth, 0.24F) * (0.78F + 0.22F * round.y);
    const float reach = 0.5F - std::min(swim_.girth, 0.24F) + out.y * tube;
    return {out.x * tube, round.x * reach, round.y * reach};
  }

  Spine swim_{.length = 3, .stride = 1.5F, .sweep = 0.06F, .wavelength = 1.6F, .girth = 0.2F};
  bool ring_ = false;
  int lobes_ = 5;
  float depth_ = 0.3F;
  int twist_ = 2;
  Rgb ridge_{0.75F, 0.72F, 0.66F};
  Rgb valley_{0.35F, 0.38F, 0.45F};
};

}  // namespace

config::Kind<BodyPlan> sculpture_body() {
  return config::Kind<BodyPlan>::of<Sculpture>("sculpture", "A twisted, ridged pod or ring");
}

}  // namespace throng::shape
