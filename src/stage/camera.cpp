#include "stage/camera.h"

namespace throng::stage {

void Camera::describe(config::Table& table) {
  table.position("position", position, "Where the eye is").cueable();
  table.add("look_at", look_at, "The point straight ahead").range(-1e5, 1e5).unit("m").by_default("along -Z").cueable();
  table.add("shutter", shutter, "Share of a frame for which it is open; 0 is no motion blur").range(0, 1).cueable();
  table.check("look_at", [this] { return look_at == position ? "must differ from the camera's position" : ""; });
}

Mat3 Camera::orientation() const {
  return look_at ? basis_along(normalize_or(position - *look_at, {0, 0, 1})) : Mat3(1);
}

}  // namespace throng::stage
