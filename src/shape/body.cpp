#include "shape/body.h"

#include "base/exact.h"
#include "shape/anatomy.h"
#include "shape/fish.h"

namespace throng::shape {

Vertices Body::pose(const Mesh& detail, Stroke stroke, const Posture& posture) const {
  Vertices vertices = detail.rest;
  if (limbs) {
    vertices = skin(std::move(vertices), detail.limb_bindings, limbs->pose(stroke.phase, posture.gesture));
    // A swelling throat is stretched, not only turned.
    vertices.normals = detail.normals_for(vertices.positions);
  }
  return spine ? skin(std::move(vertices), detail.bindings, spine->pose(stroke, posture)) : vertices;
}

const config::Kinds<BodyPlan>& body_kinds() {
  using Kind = config::Kind<BodyPlan>;
  static const config::Kinds<BodyPlan> kinds{
      {
          Kind::of<Fish>("fish", "A finned fish that swims with a sideways wave; the defaults make a pilchard"),
          shark_body(),
          dolphin_body(),
          whale_body(),
          bird_body(),
      },
      "fish"};
  return kinds;
}

Body grain() {
  Body body;
  body.mesh.rest.positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  body.mesh.triangles = {{0, 1, 2}, {2, 1, 3}, {3, 1, 5}, {5, 1, 0}, {2, 4, 0}, {3, 4, 2}, {5, 4, 3}, {0, 4, 5}};
  body.mesh.smooth_normals();
  return body;
}

Body bubble(bool clear) {
  const int sides = clear ? 14 : 8;
  // Sines of the angle from +Z. Past 0.75, air under water is a perfect mirror.
  const std::vector<float> rings = clear ? std::vector{0.79F, 0.9F, 0.97F, 1.0F} : std::vector{0.0F, 0.97F};
  Body body;
  for (const float reach : rings) {
    for (int side = 0; side < sides; ++side) {
      const Vec2 around = exact::circle(2 * pi * static_cast<float>(side) / static_cast<float>(sides));
      // The rim is wider at the top, where the bright surface shows in it.
      const float sine = clear ? glm::mix(reach, 1.0F, -0.7F * std::max(0.0F, around.y)) : reach;
      const Vec3 point(around * sine, std::sqrt(1 - sine * sine));
      body.mesh.rest.positions.push_back(point * Vec3(1, 0.85F, 1));
      body.mesh.rest.normals.push_back(point);
    }
  }
  body.mesh.stitch(static_cast<int>(rings.size()), sides, true);
  return body;
}

}  // namespace throng::shape
