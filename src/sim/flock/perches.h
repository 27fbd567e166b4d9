#pragma once

#include <map>

#include "sim/flock/behavior.h"

namespace throng::sim {

// One body or copy of a prop, as it now stands.
struct Perch {
  // As in an Errand.
  uint32_t surface;
  uint32_t host;
  const shape::Terrain* terrain;
  shape::Placement placement;
  // In its own axes. Empty if it is at rest.
  shape::Vertices posed;
  // Of a ball that holds it.
  Vec3 center;
  float radius;

  const shape::Vertices& vertices() const { return posed.positions.empty() ? terrain->mesh().rest : posed; }
  Vec3 point(shape::Terrain::Spot spot) const {
    return placement.apply(
        shape::interpolate(vertices().positions, terrain->mesh().triangles[spot.triangle], spot.corners));
  }
  // On the side that the vertices' normals point to.
  Vec3 normal(shape::Terrain::Spot spot) const {
    return placement.rotation *
           normalize_or(shape::interpolate(vertices().normals, terrain->mesh().triangles[spot.triangle], spot.corners),
                        world_up);
  }
};

// All that a flock may land on. Nothing in it needs saving.
class Perches final : public Memory {
 public:
  // Bodies are posed once for each step, since they stand at its start as they did at the end of the last.
  void refresh(const Company& company, const std::vector<std::string>& props, const std::vector<std::string>& bodies,
               int64_t step);
  void load(ByteReader& /*in*/) override { step_.reset(); }

  const std::vector<Perch>& all() const { return all_; }
  // Null if it has gone.
  const Perch* find(const Errand& errand) const;

 private:
  struct Surface {
    shape::Body body;
    shape::Terrain terrain;
    Box bounds;
  };

  const Surface& surface(uint32_t number, const std::function<shape::Body()>& build);
  void add(uint32_t number, uint32_t host, const shape::Placement& placement);

  // A population's is numbered by its place in the list, and a prop's after those by its place in the scene.
  std::map<uint32_t, Surface> surfaces_;
  // In order of surface and host.
  std::vector<Perch> all_;
  std::optional<int64_t> step_;
};

}  // namespace throng::sim
