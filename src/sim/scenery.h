#pragma once

#include "shape/solid.h"
#include "stage/prop.h"

namespace throng::sim {

// The solid props.
class Scenery {
 public:
  using Nearest = shape::Collider::Nearest;

  // One copy of one prop. It answers as a Solid does, in the scene's axes.
  struct Piece {
    const shape::Solid* solid;
    shape::Placement placement;
    Box bounds;
    bool pasture;
    // Which prop, and which of its copies.
    uint32_t prop;
    uint32_t copy;

    std::optional<Nearest> nearest(Vec3 point, float range) const;
    // The same, but a point inside it is found at any depth.
    std::optional<Nearest> nearest_or_out(Vec3 point, float range) const;
    std::optional<Nearest> hit(Vec3 origin, Vec3 direction, float reach) const;
  };

  Scenery() = default;
  // Reads their files. Throws InputError.
  explicit Scenery(const stage::Props& props);

  // Takes the same props, as the cues have left them.
  void place(const stage::Props& props);
  // Those whose bounds touch a box.
  std::vector<const Piece*> near(const Box& box) const;
  // Those of some props, in the scene's order.
  std::vector<const Piece*> named(const std::vector<std::string>& names) const;
  const stage::Props& props() const { return props_; }

 private:
  struct Loaded {
    std::shared_ptr<const shape::Solid> solid;
    std::vector<shape::Placement> arrangement;
  };

  stage::Props props_;
  std::vector<Loaded> loaded_;
  std::vector<Piece> pieces_;
};

}  // namespace throng::sim
