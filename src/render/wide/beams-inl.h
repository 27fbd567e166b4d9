#if defined(THRONG_RENDER_BEAMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_BEAMS_INL_H
#undef THRONG_RENDER_BEAMS_INL_H
#else
#define THRONG_RENDER_BEAMS_INL_H
#endif

#include "render/wide/light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The lamps' rays in a tank, summed along the first leg of a line of sight. Bodies cast no shadows in them.
class Beams {
 public:
  static constexpr size_t steps = 48;
  // The sum up to each step.
  using Profile = std::array<Quad, steps + 1>;

  explicit Beams(const Light& light)
      : light_(light), water_(light.glass()->water()), step_(glm::length(water_.size()) / steps) {}

  Profile profile(const Ray& sight) const {
    const Ray ray = light_.entered(rays_from(sight.origin, 0, sight.direction))[0];
    Profile sums{};
    if (!water_.contains(ray.origin)) return sums;
    // A step past the end, since the pixels round a node reach further than it does.
    const float last = std::ceil(water_.span(ray.origin, throng::inverse_of(ray.direction)).y / step_ - 0.5F);
    Packet<Quad> lights{};
    for (size_t step = 0; step < steps; ++step) {
      const bool inside = static_cast<float>(step - step % packet_size) <= last;
      if (step % packet_size == 0 && inside) {
        const Wide distance = (min(real(lane_numbers()) + static_cast<float>(step), last) + 0.5F) * step_;
        lights = rows(light_.beams(mul_add(ray.direction, distance, ray.origin)) * step_, 0);
      }
      sums[step + 1] = sums[step] + (inside ? lights[step % packet_size] : lights.back());
    }
    return sums;
  }

  HWY_INLINE Wide place(const Wide& depth) const { return clamp(depth * (1 / step_), 0, steps - 0.001F); }

 private:
  const Light& light_;
  Box water_;
  float step_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
