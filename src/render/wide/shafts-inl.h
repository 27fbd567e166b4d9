#if defined(THRONG_RENDER_SHAFTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SHAFTS_INL_H
#undef THRONG_RENDER_SHAFTS_INL_H
#else
#define THRONG_RENDER_SHAFTS_INL_H
#endif

#include "render/tasks.h"
#include "render/wide/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// How much sun reaches the water along a line of sight: the waves' shafts, cut by the bodies' shadows.
// The shadows come from a grid that is fixed in the scene and lined up with the sun.
class Shafts {
 public:
  static constexpr size_t steps = 96;
  // For a ray that ends after each step, the `sunlit` of Water::veil.
  using Profile = std::array<float, steps>;

  Shafts(const Water& water, const Troupe& bodies, Vec3 eye, bool hasty)
      : water_(water),
        per_step_(steps / water.shaft_reach()),
        basis_(basis_along(water.toward_sun())),
        cell_size_(Vec3(1, 1, 2) / per_step_),
        origin_(glm::floor(eye * basis_ / cell_size_) - side / 2.0F),
        lit_(size_t{side} * side * side) {
    const int across = hasty ? 4 : 1;
    run_tasks(side / across, [&](size_t y) {
      for (int x = 0; x < side; x += across) trace_columns(bodies, {x, static_cast<int>(y) * across}, across);
    });
  }

  Profile profile(const Ray& ray) const {
    const Wide falloff = water_.shaft_falloff(ray.direction);
    Profile means;
    Profile weights;
    for (size_t first = 0; first < steps; first += packet_size) {
      const Wide distance = (real(lane_numbers()) + (static_cast<float>(first) + 0.5F)) * (1 / per_step_);
      const Wide3 point = mul_add(ray.direction, distance, ray.origin);
      const Wide weight = exp(-falloff * distance);
      weight.store(&weights[first]);
      (weight * water_.shaft(point) * unshadowed(point, 0)).store(&means[first]);
    }
    for (size_t step = 1; step < steps; ++step) {
      means[step] += means[step - 1];
      weights[step] += weights[step - 1];
    }
    for (size_t step = 0; step < steps; ++step) means[step] /= weights[step];
    return means;
  }

  // Roughly, the share of the sun that gets past other bodies to a point on one.
  HWY_INLINE Wide sunlit(const Wide3& point) const { return unshadowed(point, 1); }
  // The place of a distance in a Profile, short of its last entry.
  HWY_INLINE Wide place(const Wide& distance) const {
    return clamp(mul_add(distance, per_step_, -1), 0, steps - 1.001F);
  }

 private:
  static constexpr int side = 64;

  // With one packet, which they share.
  void trace_columns(const Troupe& bodies, Int2 first, int across) {
    // From well above the grid, since what casts a shadow need not be in it.
    constexpr float top = 4 * side;
    const int each = static_cast<int>(packet_size) / (across * across);
    const auto column_of = [&](int lane) { return first + Int2(lane / each % across, lane / each / across); };
    const Wide3 starts = fetch(all_lanes, [&](size_t place) {
                           const auto lane = static_cast<int>(place);
                           const Vec2 at = Vec2(column_of(lane)) + (lattice_point(lane % each, each) - 0.5F);
                           return quad(basis_ * ((origin_ + Vec3(at, top)) * cell_size_));
                         }).xyz;
    const Packet<float> distances = stored(nearest(bodies, rays_from(starts, 0.5F, -basis_[2]), all_lanes).distance);
    for (int lane = 0; lane < static_cast<int>(packet_size); ++lane) {
      uint8_t* column = &lit_[Rect{{0, 0}, Int2(side)}.index(column_of(lane)) * side];
      for (int z = side - 1; z >= 0 && static_cast<float>(z) > top - distances[lane] / cell_size_.z; --z)
        column[z] += across * across;
    }
  }

  // At so many cells nearer to the sun than each point.
  Wide unshadowed(const Wide3& point, float raised) const {
    const Wide3 cell = basis_of(basis_).in(point) * (1.0F / cell_size_) - (origin_ - Vec3(0, 0, raised));
    const Wide margin = min(min(cell.x, cell.y), side - 1.001F - max(cell.x, cell.y));
    const Lanes inside = margin > 0;
    if (!inside) return 1;
    const Wide height = clamp(cell.z, 0, side - 1.001F);
    const Packet<int32_t> firsts =
        stored((index_of(cell.y, side - 2) * side + index_of(cell.x, side - 2)) * side + index_of(height, side - 2));
    const Wide4 pairs = fetch(inside, [&](size_t lane) {
      const auto pair = [&](int offset) {
        const uint8_t* at = &lit_[firsts[lane] + offset];
        return std::bit_cast<float>(at[0] | at[1] << 8);
      };
      return Quad{pair(0), pair(side), pair(side * side), pair(side * side + side)};
    });
    std::array along{pairs.xyz.x, pairs.xyz.y, pairs.xyz.z, pairs.w};
    for (Wide& pair : along) pair = mix(real(bits_of(pair) & 255), real(bits_of(pair) >> 8), fraction(height));
    const Wide lit =
        mix(mix(along[0], along[1], fraction(cell.x)), mix(along[2], along[3], fraction(cell.x)), fraction(cell.y));
    // Shadows fade out toward the grid's rim.
    return choose(inside, mix(1, lit * (1.0F / packet_size), saturate(0.25F * margin)), 1);
  }

  const Water& water_;
  float per_step_;
  Mat3 basis_;
  Vec3 cell_size_;
  // The grid's corner, in cells along the basis.
  Vec3 origin_;
  // Of a cell's sixteen sun rays, how many get as far as it.
  std::vector<uint8_t> lit_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
