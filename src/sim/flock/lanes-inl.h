// What the flock's vector kernels share. Highway compiles this once for each instruction set, hence the
// toggling guard. Each lane is an agent, and only exactly rounded operations are used (no MulAdd and no
// estimates), so every vector width gives the same bits.
#if defined(THRONG_SIM_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SIM_LANES_INL_H
#undef THRONG_SIM_LANES_INL_H
#else
#define THRONG_SIM_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "sim/flock/behavior.h"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, most_lanes> lanes;
using Floats = hn::Vec<decltype(lanes)>;
using Mask = hn::Mask<decltype(lanes)>;

HWY_INLINE Floats all(float value) { return hn::Set(lanes, value); }

struct Vectors {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Vectors all(const Vec3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE Vectors zeros() { return {all(0), all(0), all(0)}; }
HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vectors operator*(const Vectors& a, Floats k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vectors choose(Mask mask, const Vectors& yes, const Vectors& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE Vectors unit_or(const Vectors& v, const Vectors& fallback) {
  const Floats squared = dot(v, v);
  return choose(squared > all(1e-12F), v * (all(1) / hn::Sqrt(squared)), fallback);
}

// `Columns` has arrays x, y and z.
template <typename Columns>
HWY_INLINE Vectors load(const Columns& from, size_t index) {
  return {hn::LoadU(lanes, &from.x[index]), hn::LoadU(lanes, &from.y[index]), hn::LoadU(lanes, &from.z[index])};
}

template <typename Columns>
HWY_INLINE void store(const Vectors& v, Columns& to, size_t index) {
  hn::StoreU(v.x, lanes, &to.x[index]);
  hn::StoreU(v.y, lanes, &to.y[index]);
  hn::StoreU(v.z, lanes, &to.z[index]);
}

// One neighbor, as each lane sees it.
struct Sighting {
  Vectors offset;
  Floats distance;
  Vectors heading;
  // False for the agent itself, and for one in its blind spot.
  Mask in_view;
};

template <typename Rule>
HWY_INLINE void see_all(Rule& rule, std::span<const uint32_t> others, const FlockView& flock, const Vectors& position,
                        const Vectors& heading, float view_cosine) {
  for (const uint32_t other : others) {
    const Neighbor& neighbor = flock.neighbors[other];
    const Vectors offset = all(neighbor.position) - position;
    const Floats distance = hn::Sqrt(dot(offset, offset));
    // Strictly greater, which also leaves out anyone at no distance.
    rule.see({offset, distance, all(neighbor.heading), dot(offset, heading) > distance * all(view_cosine)});
  }
}

// Runs a Rule for each agent: Rule(parameters), see(Sighting) for every neighbor that may be in range, then
// wish(own heading). A lane is also shown strangers, whom the Rule must leave out by their distance.
template <typename Rule, typename Parameters>
HWY_INLINE void steer_by_neighbors(const Parameters& parameters, float view_cosine, const FlockView& flock,
                                   Steering& steering) {
  for (size_t first = steering.begin; first < steering.end;) {
    const size_t live = std::min(hn::Lanes(lanes), std::min(steering.end, flock.grid.row_end(first)) - first);
    const Vectors position = load(flock.agents.position, first);
    const Vectors heading = load(flock.agents.heading, first);
    const Floats reach_squared = all(square(1.001F * parameters.sight()));
    Rule rule(parameters);
    // About half are out of every lane's sight. They are weeded out first, a batch at a time, without a branch.
    std::array<uint32_t, 512> near;
    size_t count = 0;
    for (const NeighborGrid::Run& run : flock.grid.runs_near(first, first + live - 1)) {
      for (uint32_t other = run.begin; other < run.end;) {
        for (const size_t end = std::min<size_t>(run.end, other + near.size() - count); other < end; ++other) {
          const Vectors offset = all(flock.neighbors[other].position) - position;
          near[count] = other;
          count += hn::AllFalse(lanes, dot(offset, offset) < reach_squared) ? 0 : 1;
        }
        if (count == near.size())
          see_all(rule, {near.data(), std::exchange(count, 0)}, flock, position, heading, view_cosine);
      }
    }
    see_all(rule, {near.data(), count}, flock, position, heading, view_cosine);
    const Vectors before = load(steering, first - steering.begin);
    store(choose(hn::FirstN(lanes, live), before + rule.wish(heading), before), steering, first - steering.begin);
    first += live;
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
