#pragma once

#include "shape/collider.h"
#include "sim/flock/agents.h"
#include "sim/flock/anchor.h"

namespace throng::sim {

// Something to steer by: a shape, some props, or the bodies of other populations.
struct Landmark {
  std::shared_ptr<const shape::Collider> shape;
  Anchor anchor;
  std::vector<std::string> bodies;
  std::vector<std::string> props;

  // As a run of agents sees it in one step.
  class View {
   public:
    // A prop is looked for only within range, or if the point may be inside it.
    shape::Collider::Nearest nearest(Vec3 point, float range) const;

   private:
    friend Landmark;

    const shape::Collider* shape_ = nullptr;
    Vec3 origin_{0};
    std::vector<const Figure*> figures_;
    std::vector<const Scenery::Piece*> pieces_;
  };

  void describe(config::Table& table, const std::string& help);
  void declare(Needs& needs) const;
  // Things beyond the range of the whole run are left out. There is no company before the first step.
  View view(const Company* company, const Agents& agents, size_t begin, size_t end, float range) const;
};

}  // namespace throng::sim
