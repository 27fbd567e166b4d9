#pragma once

#include "render/bounce.h"
#include "render/glints.h"
#include "render/openness.h"
#include "render/sky_map.h"
#include "render/soft_light.h"

namespace throng::render {

// The soft light on every member of the crowd, and on the giants. It depends on the Snapshot alone, so screens agree at
// their seams.
class CrowdProbes {
 public:
  CrowdProbes(const Cast& cast, const Light& light, const SkyMap& sky, const Acuity& acuity, int bounces,
              const Effort& effort);

  // For the matte coat.
  SoftLight all_round(const Hit& hit, const Surface& surface) const;
  // For a rough mirror: from about one direction, which is also given on the sphere's chart.
  SoftLight toward(const Hit& hit, const Surface& surface, Vec3 direction, Vec2 chart) const;

 private:
  // What a probe's bins come to on a matte surface: the share of the sky's light
  // that arrives, and the shares of the view and of the sky overhead that are open.
  using Matte = std::array<std::array<Vec3, ProbeSites::count>, 2>;

  template <typename Read>
  auto blend(const Hit& hit, const Read& read) const;
  float hidden(const Hit& hit, const Surface& surface) const;
  void sum_bins(std::span<const uint32_t> actors, const SkyMap& sky);

  const Cast& cast_;
  Rgb full_light_;
  // By actor.
  std::vector<uint32_t> member_;
  // By member, and then by giant. There are no surroundings if they would all be black.
  std::vector<Openness> openness_;
  std::vector<Matte> matte_;
  std::vector<Surroundings> surroundings_;
  std::optional<Glints> glints_;
};

}  // namespace throng::render
