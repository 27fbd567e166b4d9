#include "job/finisher.h"

namespace throng::job {

// It starts at 1 and eases out, so the join is no more abrupt than any frame.
float Loop::share_of_sequel(int64_t frame) const {
  const auto at = static_cast<double>(frame);
  return at < blend ? 1 - smoothstep(0, 1, static_cast<float>(at / blend)) : 0;
}

Finisher::Finisher(const Take& take, const layout::Layout& layout, double scale, Loop loop)
    : take_(take), loop_(loop), overlays_(take.scene().overlays, layout, scale) {
  if (const std::optional<media::ColorSpace>& space = take.scene().grade.ocio) const media::Conversion trial(*space);
}

media::Grade Finisher::finish(int64_t frame, std::span<const render::Target> targets) {
  const auto moment = [&](int64_t number) {
    const double time = take_.scene().fps.time_of(number);
    Scene scene = take_.scene_at(time);
    for (auto& overlay : scene.overlays) overlay.value.opacity = overlay.value.opacity_at(time);
    return std::pair(scene.grade_at(time), std::move(scene.overlays));
  };
  auto [grade, overlays] = moment(frame);
  if (const float share = loop_.share_of_sequel(frame); share > 0) {
    const auto [later_grade, later] = moment(frame + loop_.length);
    grade = mix(grade, later_grade, share);
    for (size_t index = 0; index < later.size(); ++index)
      overlays[index].value.opacity = glm::mix(overlays[index].value.opacity, later[index].value.opacity, share);
  }
  overlays_.paint(overlays, targets);
  return grade;
}

}  // namespace throng::job
