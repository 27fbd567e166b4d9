#include "sim/flock/move.h"

#include "base/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/flock/move.cpp"
#include <hwy/foreach_target.h>

#include "sim/flock/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

constexpr hn::RebindToUnsigned<decltype(lanes)> words;
using Words = hn::Vec<decltype(words)>;

HWY_INLINE Words scramble_lanes(Words bits) {
  bits = hn::Xor(bits, hn::ShiftRight<16>(bits)) * hn::Set(words, scramble_first);
  bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * hn::Set(words, scramble_second);
  return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

// The sum of four random bytes is close to a normal distribution; scaled to a deviation of one.
HWY_INLINE Floats bell(Words bits) {
  const Words even = hn::Set(words, 0x00ff00ffU);
  const Words pairs = hn::And(bits, even) + hn::And(hn::ShiftRight<8>(bits), even);
  const Words sum = hn::And(pairs, hn::Set(words, 0xffffU)) + hn::ShiftRight<16>(pairs);
  return (hn::ConvertTo(lanes, hn::BitCast(hn::RebindToSigned<decltype(lanes)>(), sum)) - all(510)) * all(1 / 147.8F);
}

HWY_INLINE Vectors wanted_heading(const Gait& gait, Vectors wish, const Vectors& heading, const Vectors& side, Words id,
                                  const float* agility) {
  wish = unit_or(wish, heading);
  wish.y = wish.y * all(1 - gait.level);
  const Words first = scramble_lanes(hn::Xor(scramble_lanes(id), hn::Set(words, gait.key)));
  const Words second = scramble_lanes(first + id);
  // Two of its three parts lie across the wish, so each carries half of the variance.
  const Vectors error =
      Vectors{bell(first), bell(second), bell(scramble_lanes(second))} * all(gait.error * 0.70710678F);
  wish = unit_or(wish + error, heading);

  const Floats agreement = dot(wish, heading);
  const Vectors across = unit_or(wish - heading * agreement, side);
  if (agility == nullptr) {
    const Vectors utmost = heading * all(gait.turn.x) + across * all(gait.turn.y);
    return unit_or(choose(agreement >= all(gait.turn.x), wish, utmost), heading);
  }
  const Vectors utmost =
      unit_or(heading * all(gait.turn.x) + across * (all(gait.turn.y) * hn::LoadU(lanes, agility)), heading);
  return choose(agreement >= dot(utmost, heading), wish, utmost);
}

// Carrying the side vector along, rather than working it out afresh, keeps a body from flipping as it swims straight
// up.
HWY_INLINE Vectors rolled_side(const Gait& gait, const Vectors& heading, const Vectors& side, Floats bend) {
  const Vectors level{heading.z, all(0), hn::Neg(heading.x)};
  const Vectors banked = level - cross(heading, level) * (bend * all(gait.bank));
  const Vectors rolled = side + banked * all(gait.righting);
  return unit_or(rolled - heading * dot(rolled, heading), unit_or(level, all(Vec3(1, 0, 0))));
}

void move_run(const Gait& gait, const Steering& steering, const Agents& from, Agents& to) {
  for (size_t at = steering.begin; at < steering.end; at += hn::Lanes(lanes)) {
    const Words id = hn::LoadU(words, &from.id[at]);
    const Floats build = hn::LoadU(lanes, &from.build[at]);
    const Floats pace = hn::LoadU(lanes, &from.pace[at]);
    const Vectors old_heading = load(from.heading, at);
    const Vectors side = load(from.side, at);
    const Vectors heading = wanted_heading(gait, load(steering, at - steering.begin), old_heading, side, id,
                                           steering.paced ? &steering.agilities[at - steering.begin] : nullptr);
    const Floats effort = steering.paced ? hn::LoadU(lanes, &steering.efforts[at - steering.begin]) : all(1);
    const Floats travel = all(gait.travel) * (all(1) + pace * all(gait.speed_spread)) * effort;
    const Floats length = all(gait.length) * (all(1) + build * all(gait.size_spread));

    // The spine takes the curve of the path over about the last body length.
    const Floats memory = all(1) / hn::Max(length, travel);
    const Floats old_bend = hn::LoadU(lanes, &from.bend[at]);
    Floats bend = old_bend + (dot(heading - old_heading, side) * length - old_bend * travel) * memory;
    bend = hn::IfThenElse(hn::Abs(bend) > all(1.5F), hn::CopySign(all(1.5F), bend), bend);
    const Floats phase = hn::LoadU(lanes, &from.phase[at]) + travel / (length * all(gait.stride));

    hn::StoreU(id, words, &to.id[at]);
    store(load(from.position, at) + heading * travel, to.position, at);
    store(heading, to.heading, at);
    store(rolled_side(gait, heading, side, bend), to.side, at);
    hn::StoreU(phase - hn::Floor(phase), lanes, &to.phase[at]);
    hn::StoreU(bend, lanes, &to.bend[at]);
    hn::StoreU(build, lanes, &to.build[at]);
    hn::StoreU(pace, lanes, &to.pace[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(move_run);

void move_agents(const Gait& gait, const Steering& steering, const Agents& from, Agents& to) {
  HWY_DYNAMIC_DISPATCH(move_run)(gait, steering, from, to);
}

}  // namespace throng::sim
#endif
