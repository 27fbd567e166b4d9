#if defined(THRONG_RENDER_SAMPLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SAMPLING_INL_H
#undef THRONG_RENDER_SAMPLING_INL_H
#else
#define THRONG_RENDER_SAMPLING_INL_H
#endif

#include "render/sphere_grid.h"
#include "render/wide/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

using render::on_circle;
using render::on_cone;

// To five figures.
HWY_INLINE Wide sine_of_turns(const Wide& turns) {
  const Wide near = turns - floor(turns + 0.5F);
  const Wide x = with_sign(min(abs(near), 0.5F - abs(near)), near);
  const Wide xx = x * x;
  return x * mul_add(mul_add(mul_add(xx, -70.9934F, 81.34077F), xx, -41.337143F), xx, 6.283164F);
}

HWY_INLINE Wide2 on_circle(const Wide& turns) { return {sine_of_turns(turns + 0.25F), sine_of_turns(turns)}; }

// About +Z, at the given cosine from it.
HWY_INLINE Wide3 on_cone(const Wide& cosine, const Wide& turns) {
  const Wide2 around = on_circle(turns);
  const Wide sine = sqrt(max(0, less_product(1, cosine, cosine)));
  return {around.x * sine, around.y * sine, cosine};
}

// Each takes a point that is even over the unit square.
HWY_INLINE Wide3 cosine_weighted(const Wide2& even) { return on_cone(sqrt(max(0, 1 - even.x)), even.y); }
HWY_INLINE Wide2 in_disc(const Wide2& even) {
  const Wide2 around = on_circle(even.y);
  return {around.x * sqrt(even.x), around.y * sqrt(even.x)};
}

HWY_INLINE Wide2 turned(const Wide2& point, const Wide2& turn) {
  return {less_product(point.x * turn.x, point.y, turn.y), mul_add(point.x, turn.y, point.y * turn.x)};
}

// In [0, 1).
HWY_INLINE Wide unit_of(const Whole& bits) { return real(bits >> 8 & 0xffffff) * 0x1p-24F; }

HWY_INLINE Whole scrambled(Whole bits) {
  bits = (bits ^ (bits >> 16 & 0xffff)) * static_cast<int32_t>(scramble_first);
  bits = (bits ^ (bits >> 15 & 0x1ffff)) * static_cast<int32_t>(scramble_second);
  return bits ^ (bits >> 16 & 0xffff);
}

HWY_INLINE Wide2 lattice_points(const Whole& index, int count) {
  return {(real(index) + 0.5F) / count, unit_of(index * static_cast<int32_t>(0x9e3779b9U) + 0x40000000)};
}

// A Sampler for each lane.
class Samplers {
 public:
  HWY_INLINE Samplers(const Whole& keys, const Whole& paths) : keys_(stored(keys)), paths_(stored(paths)) {}

  HWY_FLATTEN Wide2 next() {
    std::array<Packet<float>, 2> evens;
    for (size_t lane = 0; lane < packet_size; ++lane) {
      Sampler sampler(static_cast<uint32_t>(keys_[lane]), static_cast<uint32_t>(paths_[lane]));
      const Vec2 even = sampler.next();
      keys_[lane] = static_cast<int32_t>(sampler.key());
      evens[0][lane] = even.x;
      evens[1][lane] = even.y;
    }
    return {Wide(evens[0]), Wide(evens[1])};
  }

 private:
  Packet<int32_t> keys_;
  Packet<int32_t> paths_;
};

// A direction on the sphere's chart, to within a fifth of a degree.
HWY_INLINE Wide2 chart_of(const Wide3& direction) {
  const Wide rough = abs(direction.z) / (abs(direction.x) + abs(direction.z) + 1e-20F);
  const Wide off = 2 * rough - 1;
  const Wide quarter = 0.25F * mul_add((0.51F - 0.15F * off * off) * rough, (1 - rough) * off, rough);
  const Wide half = 0.25F - with_sign(0.25F - quarter, direction.x);
  return {0.5F - with_sign(0.5F - half, direction.z), mul_add(direction.y, 0.5F, 0.5F)};
}

// The four cells of a SphereGrid round each point of the chart, and their weights.
template <typename Grid>
struct Among {
  HWY_INLINE explicit Among(const Wide2& chart) {
    const Wide x = mul_add(chart.x, Grid::sectors, 0.5F);
    const Wide y = clamp(mul_add(chart.y, Grid::bands, -0.5F), 0, Grid::bands - 1.001F);
    const Whole next = index_of(x, Grid::sectors);
    const Whole band = index_of(y, Grid::bands - 2);
    const Wide2 share{x - real(next), y - real(band)};
    left = stored(band * Grid::sectors + choose(same(next, 0), Grid::sectors, next) - 1);
    right = stored(band * Grid::sectors + choose(same(next, Grid::sectors), 0, next));
    weights =
        rows({(1 - share.x) * (1 - share.y), share.x * (1 - share.y), (1 - share.x) * share.y}, share.x * share.y);
  }

  HWY_INLINE std::array<int, 4> cells(size_t lane) const {
    return {left[lane], right[lane], left[lane] + Grid::sectors, right[lane] + Grid::sectors};
  }
  template <typename T>
  HWY_INLINE T blend(size_t lane, const T* values) const {
    const std::array<int, 4> at = cells(lane);
    const Quad& by = weights[lane];
    return (values[at[0]] * by[0] + values[at[1]] * by[1]) + (values[at[2]] * by[2] + values[at[3]] * by[3]);
  }

  Packet<int32_t> left;
  Packet<int32_t> right;
  Packet<Quad> weights;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
