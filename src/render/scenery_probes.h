#pragma once

#include <mutex>
#include <unordered_map>

#include "render/gatherer.h"

namespace throng::render {

// Soft light on large bodies. Probes lie where the lines of a lattice, fixed to the body, pierce its surface, and are
// filled with rays on first use. A probe depends on its name alone, never on the pixel or thread that asked first.
class SceneryProbes {
  struct Name {
    uint32_t body = Hit::nothing;
    // The lattice's spacing is two to this power.
    int level = 0;
    // The line runs along this axis, and the surface faces this way along it.
    int axis = 0;
    int sign = 0;
    Int3 node{0};

    bool operator==(const Name&) const = default;
  };
  struct Hash {
    size_t operator()(const Name& name) const;
  };
  // In the body's own axes. With a zero normal, there is no surface here.
  struct Probe {
    Vec3 position{0};
    Vec3 normal{0};
    // In the scene's axes, just clear of the surface.
    Vec3 origin{0};
    Gathered gathered;
  };

  // Four probes of one lattice, named by the first.
  struct Cell {
    Name name;
    std::array<Probe, 4> corners;
  };

 public:
  // One thread's recent cells, which spares it the locks.
  using Recent = std::vector<Cell>;

  SceneryProbes(const Gatherer& gatherer, const Acuity& acuity, const Effort& effort);

  SoftLight all_round(const Hit& hit, const Surface& surface, Recent& recent) const;

 private:
  struct Shard {
    std::mutex lock;
    std::unordered_map<Name, Probe, Hash> probes;
  };

  // The point that is being shaded.
  struct Query {
    uint32_t body;
    const Surface& surface;
    // In the body's own axes.
    Vec3 point;
    Vec3 normal;
    Recent& recent;
  };

  // Weighted sums over the probes of one level. The weights come to one if every probe suits the point.
  struct Blend {
    Vec4 light{0};
    Vec2 closeness{0};
    float weight = 0;
  };

  float wanted_spacing(const Actor& actor, const Surface& surface) const;
  Blend blend_level(const Query& query, int level) const;
  void add_lattice(const Query& query, Name name, float weight, Blend& blend) const;
  const Cell& cell_at(const Name& name, Recent& recent) const;
  Probe find(const Name& name) const;
  Probe make(const Name& name) const;

  Gatherer gatherer_;
  const Cast& cast_;
  Acuity acuity_;
  Effort effort_;
  mutable std::array<Shard, 64> shards_;
};

}  // namespace throng::render
