// A lone ray on its way through a Troupe's tree.
#include "render/troupe.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/wide/lone.cpp"
#include <hwy/foreach_target.h>

#include "render/wide/walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {
namespace {

HWY_INLINE void prefetch(const Tree::Node& node) {
  for (size_t line = 0; line < sizeof node; line += 64) __builtin_prefetch(reinterpret_cast<const char*>(&node) + line);
}

using throng::quad;

HWY_INLINE Quad quad(const shape::Quat& turn) { return Quad{turn.x, turn.y, turn.z, turn.w}; }
HWY_INLINE Quad cross(Quad a, Quad b) {
  const Quad mixed = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) - __builtin_shufflevector(a, a, 1, 2, 0, 3) * b;
  return __builtin_shufflevector(mixed, mixed, 1, 2, 0, 3);
}

// A lone ray, in the scene's axes.
template <bool Any>
class Lone {
 public:
  HWY_INLINE Lone(const Troupe& troupe, const Ray& ray)
      : troupe_(troupe), ray_(ray), origin_(quad(ray.origin)), direction_(quad(ray.direction)), beam_(ray) {
    ray_.reach = std::min(ray.reach, farthest);
    if (!troupe.empty()) walk(troupe.tree().nodes[0]);
  }

  Hit hit;

 private:
  void walk(const Tree::Node& node) {
    Wide entries;
    Lanes left = beam_.touches(node, ray_.reach, entries);
    for (const size_t slot : node.twig ? Lanes() : left) prefetch(troupe_.tree().nodes[node.first + slot]);
    entries = numbered(entries);
    while (left && !(Any && hit)) {
      size_t slot = *left;
      if (!Any && left.count() > 1) slot = lane_of(least(entries, left));
      if (!Any && hit && entries[slot] > ray_.reach * leeway) return;
      left = left.without(Lanes(1U << slot));
      if (node.twig)
        enter(troupe_.copies()[node.first + slot]);
      else
        walk(troupe_.tree().nodes[node.first + slot]);
    }
  }

  HWY_INLINE void enter(const Troupe::Copy& copy) {
    const float time = ray_.time;
    Quad origin = origin_ - quad(copy.open.position) - (quad(copy.close.position) - quad(copy.open.position)) * time;
    Quad direction = direction_;
    if (!copy.upright) {
      const Quad turn = quad(copy.open.rotation) + (quad(copy.close.rotation) - quad(copy.open.rotation)) * time;
      const Quad squares = turn * turn;
      const float gain = 2 / ((squares[0] + squares[1]) + (squares[2] + squares[3]));
      const float shrink = 1 / (copy.open.scale + (copy.close.scale - copy.open.scale) * time);
      for (Quad* way : {&origin, &direction})
        *way = (*way + cross(turn, cross(turn, *way) - *way * turn[3]) * gain) * shrink;
    }
    const Box& bounds = copy.mesh->bounds();
    const Quad per_metre = 1 / (direction == 0 ? 1e-20F : direction);
    const Quad one = (quad(bounds.low) - origin) * per_metre;
    const Quad other = (quad(bounds.high) - origin) * per_metre;
    const Quad near = lesser(one, other);
    const Quad far = greater(one, other);
    if (!(std::max(std::max(near[0], near[1]), std::max(near[2], 0.0F)) <=
          std::min(std::min(far[0], far[1]), std::min(far[2], ray_.reach)) * leeway))
      return;
    const Ray own{std::bit_cast<Vec4>(origin), time, std::bit_cast<Vec4>(direction), ray_.reach, ray_.sees};
    if (Any) {
      if (copy.mesh->blocked(own)) hit.body = copy.name;
    } else if (const Hit found = copy.mesh->nearest(own);
               found && (found.distance < hit.distance || copy.name < hit.body)) {
      hit = found;
      hit.body = copy.name;
      ray_.reach = found.distance;
    }
  }

  const Troupe& troupe_;
  Ray ray_;
  Quad origin_;
  Quad direction_;
  Beam beam_;
};

}  // namespace

Hit lone_nearest(const Troupe& troupe, const Ray& ray) { return Lone<false>(troupe, ray).hit; }

bool lone_blocked(const Troupe& troupe, const Ray& ray) { return static_cast<bool>(Lone<true>(troupe, ray).hit); }

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::render {

HWY_EXPORT(lone_nearest);
HWY_EXPORT(lone_blocked);

Hit Troupe::nearest(const Ray& ray) const { return HWY_DYNAMIC_DISPATCH(lone_nearest)(*this, ray); }

bool Troupe::blocked(const Ray& ray) const { return HWY_DYNAMIC_DISPATCH(lone_blocked)(*this, ray); }

}  // namespace throng::render
#endif
