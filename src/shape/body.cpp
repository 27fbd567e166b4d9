#include "shape/body.h"

#include "shape/fish.h"

namespace throng::shape {

const config::Kinds<BodyPlan>& body_kinds() {
  using Kind = config::Kind<BodyPlan>;
  static const config::Kinds<BodyPlan> kinds{
      {
          Kind::of<Fish>("fish", "A finned fish that swims with a sideways wave; the defaults make a pilchard"),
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

}  // namespace throng::shape
