#include "shape/flex.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

constexpr size_t middle = spine_joints / 2;
// The fins at mid-stroke.
constexpr float tucked = -0.25F;

// From 0 up to 1 and back, with no jerk at either end.
float swell(float share) { return square(exact::circle(pi * share).y); }

Flex turning_flex(Clip clip, float share, float angle, const Turning& turning) {
  constexpr float skull = 0.15F;
  const float side = side_of(clip);
  const float bend = side * std::min(angle, radians(turning.bend));
  Flex flex;
  for (size_t joint = 0; joint < spine_joints; ++joint) {
    const float along = std::max(skull, static_cast<float>(joint) / (spine_joints - 1));
    flex.angles[joint] = bend * (turning.progress(share, along) - turning.progress(share));
  }
  // The inner fin brakes, and the outer one rows.
  const float inner = swell(share) * (turns_sharply(clip) ? 1 : 0.6F);
  const float outer = 0.5F * swell(share) * exact::circle(2 * pi * share).y;
  flex.fins = side > 0 ? Vec2(inner, outer) : Vec2(outer, inner);
  return flex;
}

}  // namespace

Posture::Curve Flex::curve() const {
  Posture::Curve made{Vec3(0), {}};
  for (size_t joint = 0; joint < spine_joints; ++joint) {
    const Vec2 way = angles[joint] == 0 ? Vec2(1, 0) : exact::circle(angles[joint]);
    made.ahead[joint] = {way.y, 0, way.x};
    if (joint > 0 && joint <= middle)
      made.nose += glm::normalize(made.ahead[joint] + made.ahead[joint - 1]) / float{spine_joints - 1};
  }
  return made;
}

Flex blend(const Flex& a, const Flex& b, float share) {
  // Where there is no wave, its phase means nothing.
  const float from = a.vigor > 0 ? a.phase : b.phase;
  const float beats = b.vigor > 0 ? fraction(b.phase - from + 0.1F) - 0.1F : 0;
  Flex mixed{fraction(from + beats * share), glm::mix(a.vigor, b.vigor, share), {}, glm::mix(a.fins, b.fins, share)};
  for (size_t joint = 0; joint < spine_joints; ++joint)
    mixed.angles[joint] = glm::mix(a.angles[joint], b.angles[joint], share);
  return mixed;
}

void Turning::describe(config::Table& table) {
  table.add("sharp_time", sharp_time, "Length of a sharp turn, if it is not urgent").range(0.1, 5).unit("s").cueable();
  table.add("shallow_time", shallow_time, "And of a shallow one").range(0.1, 5).unit("s").cueable();
  table.add("bend", bend, "About the most that the body bends, from nose to tail").range(0, 160).unit("degrees");
  table.add("stop", stop, "Share of a sharp turn by which forward motion has stopped").range(0.01, 0.5);
  table.add("turned", turned, "Share of any turn by which rotation has ended").range(0.2, 0.9);
  table.add("go", go, "Share of a sharp turn from which the fish moves off").range(0.2, 0.95);
  table.check("go", [this] { return go < stop ? "must not come before stop" : ""; });
}

float Turning::progress(float share, float along) const {
  const float lag = turned / 4;
  const float end = along < 0.5F ? turned - lag * (1 - 2 * along) : turned + (1 - turned) * (2 * along - 1);
  return smoothstep(2 * along * lag, end, share);
}

Flex flex_at(Clip clip, float share, float angle, const Turning& turning) {
  const float eased = smoothstep(0, 1, share);
  const float beats = beats_in(clip) * share;
  switch (clip) {
    case Clip::drift:
      return {};
    case Clip::slow:
      return {beats, 1, {}, Vec2(tucked + 0.7F * swell(share))};
    case Clip::fast:
      return {beats, 1 + 0.35F * swell(share), {}, Vec2(tucked - 0.15F * swell(share))};
    case Clip::start:
      return {1 + beats - beats_in(clip), eased, {}, Vec2(tucked * eased + 0.3F * swell(share))};
    case Clip::stop:
      return {beats, 1 - eased, {}, Vec2(tucked * (1 - eased) + 0.8F * swell(share))};
    default:
      return turning_flex(clip, share, angle, turning);
  }
}

}  // namespace throng::shape
