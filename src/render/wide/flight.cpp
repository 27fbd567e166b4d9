// A packet of rays on its way through a Troupe's tree, and those of its meshes.
#include "render/troupe.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/wide/flight.cpp"
#include <hwy/foreach_target.h>

#include "render/wide/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {
namespace {

HWY_INLINE Wide flipped(const Wide& values, const Wide& if_negative) {
  return from_bits(bits_of(values) ^ (bits_of(if_negative) & std::numeric_limits<int32_t>::min()));
}

// A packet's rays in some axes: the scene's, or one body's.
struct Sheaf {
  HWY_INLINE Sheaf(const Wide3& from, const Wide3& along, const Wide3& inverse)
      : origin(from), direction(along), per_metre(inverse) {}

  // Those that are in a box between their starts and `reach`.
  HWY_INLINE Lanes within(Vec3 low, Vec3 high, const Wide& reach, Wide& enter, Wide& leave) const {
    const Wide3 one = Wide3(low) - origin;
    const Wide3 other = Wide3(high) - origin;
    const Wide3 a(one.x * per_metre.x, one.y * per_metre.y, one.z * per_metre.z);
    const Wide3 b(other.x * per_metre.x, other.y * per_metre.y, other.z * per_metre.z);
    enter = max(max(min(a.x, b.x), min(a.y, b.y)), max(min(a.z, b.z), 0));
    leave = min(min(max(a.x, b.x), max(a.y, b.y)), min(max(a.z, b.z), reach)) * leeway;
    return enter <= leave;
  }

  HWY_INLINE Lanes within(const Tree::Node& node, size_t slot, const Wide& reach) const {
    Wide enter;
    Wide leave;
    return within({node.sides[0][slot], node.sides[1][slot], node.sides[2][slot]},
                  {node.sides[3][slot], node.sides[4][slot], node.sides[5][slot]}, reach, enter, leave);
  }

  // Returns those of the lanes that are in a tree at all, and makes their beam, from where each comes in.
  HWY_INLINE Lanes gather(const Box& box, const Wide& reach, Lanes lanes) {
    const float size = largest(glm::max(-box.low, box.high));
    Wide leave;
    lanes = lanes & (within(box.low - 2e-6F * size, box.high + 2e-6F * size, reach, start, leave));
    if (lanes.empty()) return lanes;
    length = most(leave - start, lanes);
    const Wide slack = mul_add(abs(origin.x) + abs(origin.y) + abs(origin.z), 1e-6F, 1e-6F * size);
    const Wide3 at = mul_add(direction, start, origin);
    bound(0, at.x, direction.x, slack, lanes);
    bound(1, at.y, direction.y, slack, lanes);
    bound(2, at.z, direction.z, slack, lanes);
    return lanes;
  }

  HWY_INLINE void bound(int axis, const Wide& at, const Wide& slope, const Wide& slack, Lanes lanes) {
    beam.set(axis, {least(at - slack, lanes), most(at + slack, lanes)}, {least(slope, lanes), most(slope, lanes)},
             length);
  }

  Wide3 origin;
  Wide3 direction;
  Wide3 per_metre;
  // How far along each the beam starts, and how long it is.
  Wide start;
  float length;
  Beam beam;
};

// A packet. With Any, a ray stops at whatever it meets first.
template <bool Any>
class Flight {
 public:
  HWY_INLINE Flight(const Troupe& troupe, const Rays& rays, Lanes lanes)
      : troupe_(troupe),
        sees_(rays.sees),
        scene_(rays.origin, rays.direction, inverse_of(rays.direction)),
        time_(rays.time),
        reach_(min(rays.reach, farthest)),
        live_(lanes),
        u_(0),
        v_(0),
        facet_(zeros),
        triangle_(0),
        body_(Hits::nobody) {}

  Lanes stopped() const { return stopped_; }

  HWY_INLINE void fly() {
    // Neighbors are often in the shadow of one body.
    static thread_local uint32_t last_shade = 0;
    if (Any && last_shade < troupe_.copies().size()) enter(last_shade, live_);
    tried_ = Any ? last_shade : Hit::nothing;
    if (const Lanes lanes = scene_.gather(troupe_.tree().bounds, reach_, live_); !lanes.empty())
      walk<true>(troupe_.tree().nodes[0], scene_, lanes);
    if (Any) last_shade = stopped_.empty() ? Hit::nothing : shade_;
  }

  HWY_INLINE Hits hits() const {
    return {stopped_, body_, triangle_, {u_, v_}, facet_, choose(stopped_, reach_, infinity)};
  }

 private:
  // Beyond so many children, the beam is too wide to be trusted, and the rays themselves are asked.
  static constexpr int most_trusted = 3;

  // Notes the lanes that are in each of some children, and returns the children that have any.
  HWY_INLINE Lanes ask(const Tree::Node& node, Lanes slots, const Sheaf& rays, Lanes lanes,
                       Packet<Lanes>& inside) const {
    Lanes entered;
    for (const size_t slot : slots) {
      inside[slot] = lanes & rays.within(node, slot, reach_);
      entered.add(slot, !inside[slot].empty());
    }
    return entered;
  }

  template <bool Top>
  HWY_INLINE const Tree& tree() const {
    return Top ? troupe_.tree() : facets_->tree;
  }

  template <bool Top>
  void walk(const Tree::Node& node, const Sheaf& rays, Lanes lanes) {
    Wide entries;
    Lanes left = rays.beam.touches(node, rays.length, entries);
    if (!Any && (stopped_ & lanes) == lanes) left = left & (entries <= most(reach_ * leeway - rays.start, lanes));
    Packet<Lanes> inside;
    const bool asked = left.count() > most_trusted;
    if (asked) left = ask(node, left, rays, lanes, inside);
    if (!Top && node.twig) return meet(&(*facets_->pairs)[node.first], left, rays, lanes);
    entries = numbered(entries);
    while (left) {
      const size_t slot = !Any && left.count() > 1 ? lane_of(least(entries, left)) : *left;
      left = left.without(Lanes(1U << slot));
      Lanes some = asked ? lanes & inside[slot] : lanes;
      if (!Any && (stopped_ & some)) some = some & (rays.start + entries[slot] <= reach_ * leeway);
      if (!some) continue;
      if (!node.twig)
        walk<Top>(tree<Top>().nodes[node.first + slot], rays, some);
      else if (node.first + slot != tried_)
        enter(node.first + slot, some);
      if (Any && !(lanes = lanes & live_)) return;
    }
  }

  HWY_INLINE Wide mix(float open, float close) const { return mul_add(close - open, time_, open); }
  HWY_INLINE Wide3 mix(Vec3 open, Vec3 close) const { return mul_add(close - open, time_, open); }

  HWY_INLINE Sheaf in_axes_of(const Troupe::Copy& copy) const {
    const Wide3 offset = scene_.origin - mix(copy.open.position, copy.close.position);
    if (copy.upright) return {offset, scene_.direction, scene_.per_metre};
    const shape::Quat& from = copy.open.rotation;
    const shape::Quat& to = copy.close.rotation;
    const Wide3 axis = mix({from.x, from.y, from.z}, {to.x, to.y, to.z});
    const Wide back = mix(-from.w, -to.w);
    const Wide gain = 2 / mul_add(back, back, dot(axis, axis));
    const Wide shrink = 1 / mix(copy.open.scale, copy.close.scale);
    std::array ways{offset, scene_.direction};
    for (Wide3& way : ways) way = mul_add(cross(axis, mul_add(way, back, cross(axis, way))), gain, way) * shrink;
    return {ways[0], ways[1], inverse_of(ways[1])};
  }

  void enter(uint32_t place, Lanes lanes) {
    const Troupe::Copy& copy = troupe_.copies()[place];
    Sheaf rays = in_axes_of(copy);
    lanes = rays.gather(copy.mesh->bounds(), reach_, lanes);
    if (lanes.empty()) return;
    place_ = place;
    name_ = static_cast<int32_t>(copy.name);
    facets_ = copy.mesh->facets();
    if (facets_ != nullptr)
      walk<false>(facets_->tree.nodes[0], rays, lanes);
    else
      meet_tubes(*copy.mesh, rays, lanes);
  }

  // Möller and Trumbore's test.
  template <bool Moving>
  HWY_INLINE void meet(const shape::Triangle& corners, uint32_t index, const Sheaf& rays, Lanes lanes) {
    std::array<Wide3, 3> at;
    for (size_t corner = 0; corner < 3; ++corner) {
      const Vec3& open = facets_->open[corners[corner]];
      at[corner] = Moving ? HWY_NAMESPACE::mix(Wide3(open), Wide3(facets_->close[corners[corner]]), time_) : open;
    }
    const Wide3 one = at[1] - at[0];
    const Wide3 other = at[2] - at[0];
    const Wide3 facet = cross(one, other);
    const Wide3 way = at[0] - rays.origin;
    const Wide3 side = cross(way, rays.direction);
    // Most rays miss, and that is known before any division.
    const Wide facing = dot(facet, rays.direction);
    const Wide u = flipped(dot(side, other), facing);
    const Wide v = flipped(dot(side, one), -facing);
    Lanes met = lanes & (0 <= min(min(u, v), abs(facing) - u - v));
    if (!met) return;
    const Wide share = 1 / abs(facing);
    const Wide distance = flipped(dot(facet, way), facing) * share;
    met = met & (0 <= distance) & (distance <= reach_);
    if (facets_->sieve != nullptr && met) met = sifted(met, index, u * share, v * share);
    stop(met, distance, static_cast<int32_t>(index), u * share, v * share, facet);
  }

  template <bool Moving>
  HWY_INLINE void meet(const Facets::Pair* pairs, Lanes slots, const Sheaf& rays, Lanes lanes) {
    for (const size_t slot : slots) {
      const Facets::Pair& pair = pairs[slot];
      meet<Moving>(pair.triangles[0], pair.index, rays, lanes);
      if (pair.count > 1) meet<Moving>(pair.triangles[1], pair.index + 1, rays, lanes);
    }
  }

  HWY_INLINE void meet(const Facets::Pair* pairs, Lanes slots, const Sheaf& rays, Lanes lanes) {
    facets_->close.empty() ? meet<false>(pairs, slots, rays, lanes) : meet<true>(pairs, slots, rays, lanes);
  }

  Lanes sifted(Lanes lanes, uint32_t triangle, const Wide& u, const Wide& v) const {
    const std::array corners{stored(u), stored(v)};
    Lanes kept;
    for (const size_t lane : lanes)
      kept.add(lane, !passes((*facets_->sieve)(triangle, {corners[0][lane], corners[1][lane]}), sees_));
    return kept;
  }

  void meet_tubes(const Tracer& tubes, const Sheaf& rays, Lanes lanes) {
    const std::array values{
        stored(rays.origin.x),    stored(rays.origin.y),    stored(rays.origin.z), stored(rays.direction.x),
        stored(rays.direction.y), stored(rays.direction.z), stored(reach_)};
    Packet<Ray> own;
    for (const size_t lane : lanes)
      own[lane] = {{values[0][lane], values[1][lane], values[2][lane]},
                   time_[lane],
                   {values[3][lane], values[4][lane], values[5][lane]},
                   values[6][lane]};
    if (Any) return stop(tubes.blocked(own, lanes), 0, 0, 0, 0, Vec3(0));
    Packet<Hit> hits;
    tubes.nearest(own, lanes, hits);
    for (const size_t lane : lanes)
      if (const Hit& hit = hits[lane])
        stop(Lanes(1U << lane), hit.distance, static_cast<int32_t>(hit.triangle), hit.corners.x, hit.corners.y,
             hit.facet);
  }

  // Of two hits that are equally near, the lower name wins, whichever is found first.
  Lanes untied(Lanes tied, const Whole& triangle) const {
    const std::array names{stored(body_), stored(triangle_), stored(triangle)};
    Lanes losers;
    for (const size_t lane : tied)
      losers.add(lane, std::pair(troupe_.copies()[place_].name, static_cast<uint32_t>(names[2][lane])) >
                           std::pair(static_cast<uint32_t>(names[0][lane]), static_cast<uint32_t>(names[1][lane])));
    return losers;
  }

  HWY_INLINE void stop(Lanes lanes, const Wide& distance, const Whole& triangle, const Wide& u, const Wide& v,
                       const Wide3& facet) {
    if (const Lanes tied = Any ? Lanes() : lanes & stopped_ & (reach_ <= distance); !tied.empty())
      lanes = lanes.without(untied(tied, triangle));
    stopped_ = Lanes(stopped_.bits() | lanes.bits());
    if (Any) {
      live_ = live_.without(lanes);
      shade_ = lanes ? place_ : shade_;
      return;
    }
    reach_ = choose(lanes, distance, reach_);
    u_ = choose(lanes, u, u_);
    v_ = choose(lanes, v, v_);
    facet_ = choose(lanes, facet, facet_);
    triangle_ = choose(lanes, triangle, triangle_);
    body_ = choose(lanes, name_, body_);
  }

  const Troupe& troupe_;
  bool sees_;
  Sheaf scene_;
  Wide time_;
  Wide reach_;
  Lanes live_;
  Lanes stopped_;
  // The copy in hand, and its mesh.
  uint32_t place_ = 0;
  int32_t name_ = 0;
  const Facets* facets_ = nullptr;
  uint32_t tried_ = Hit::nothing;
  uint32_t shade_ = Hit::nothing;
  // What has been hit.
  Wide u_;
  Wide v_;
  Wide3 facet_;
  Whole triangle_;
  Whole body_;
};

}  // namespace

Hits nearest(const Troupe& troupe, const Rays& rays, Lanes lanes) {
  if (troupe.empty() || !lanes) return Hits::none();
  Flight<false> flight(troupe, rays, lanes);
  flight.fly();
  return flight.hits();
}

Lanes blocked(const Troupe& troupe, const Rays& rays, Lanes lanes) {
  if (troupe.empty() || !lanes) return {};
  Flight<true> flight(troupe, rays, lanes);
  flight.fly();
  return flight.stopped();
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
