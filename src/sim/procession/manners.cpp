#include "sim/procession/manners.h"

namespace throng::sim {
namespace {

// The room that one who has been bumped keeps.
constexpr float safe_distance = 0.22F;
// Seconds of making no way, after which the flow moves a character on, and then lifts it out.
constexpr float long_wait = 7;
constexpr float longest_wait = 14;

bool mates(const Walker& a, const Walker& b) { return a.guest.party == b.guest.party; }

// For part of each spell of time, a number from 0 to 1 that picks a whim.
std::optional<float> whim(Key key, const Turn& turn, float spell) {
  const double time = turn.time / spell + key.uniform();
  const Key now = key.with(static_cast<uint64_t>(static_cast<int64_t>(std::floor(time))));
  if (time - std::floor(time) > now.with("length").between(0.3F, 0.6F)) return std::nullopt;
  return now.uniform();
}

// How it would walk if nobody were in its way. A party hurries as one, but anyone may stop to gawp, children most.
float wanted_stride(const Walkers& walkers, size_t index, const Turn& turn) {
  const Walker& own = walkers[index];
  const ProcessionPlan::Flow& flow = turn.plan.flow;
  float stride = 0;
  if (const auto urge = whim(turn.key.with("hurry").with(own.guest.party), turn, 11);
      urge && *urge < 0.36F * flow.restlessness)
    stride += 0.3F + *urge / flow.restlessness;
  const float dreamy = (own.guest.heritage.growth < 1 ? 0.16F : 0.05F) * flow.restlessness;
  if (const auto urge = whim(turn.key.with("dawdle").with(own.id), turn, 9); urge && *urge < dreamy)
    stride = -std::min(turn.plan.belt.speed, 0.6F);
  for (const size_t side : {0, 1}) {
    const Walker* other = neighbor(walkers, index, side);
    if (other == nullptr) continue;
    const float gap = own.sides[side].gap;
    const float way = side == 0 ? -1 : 1;
    if (mates(own, *other))
      stride += way * std::clamp(1.5F * (gap - own.guest.spacing - (side == 0 ? 0.1F : 0)), 0.0F, 0.8F);
    else if (flow.automatic)
      stride += way * std::clamp(0.2F * (gap - 1.5F * flow.gap - 0.5F), 0.0F, 0.4F);
  }
  stride = own.pace + std::clamp(stride, -0.6F, 0.6F);
  return flow.automatic && own.stalled > long_wait ? std::max(stride, 0.2F) : stride;
}

// Even the careless slow down at the last moment, to a bump and not a crash.
float braking(const Walkers& walkers, size_t index, float wanted) {
  const size_t side = wanted > 0 ? 1 : 0;
  const float way = wanted > 0 ? 1 : -1;
  const Walker* other = neighbor(walkers, index, side);
  if (other == nullptr) return wanted;
  return way *
         std::min(way * wanted, std::max(0.0F, way * other->stride + 0.42F + 0.6F * walkers[index].sides[side].gap));
}

// One who is wary of a neighbor falls in with its stride, as far as attitude lets it. At a touch, everyone does.
float yielding(const Walkers& walkers, size_t index, float wanted) {
  const Walker& own = walkers[index];
  float change = 0;
  float weights = 0;
  for (const size_t side : {0, 1}) {
    const Walker* other = neighbor(walkers, index, side);
    if (other == nullptr) continue;
    const auto& [gap, wary] = own.sides[side];
    const bool landing = own.mode == Mode::descend || other->mode == Mode::descend;
    const float care = landing || mates(own, *other) ? 1 : give_of(own, *other) * saturate(wary);
    const float room = 0.025F + (mates(own, *other) ? 0.7F * own.guest.spacing : care * safe_distance);
    const float way = side == 0 ? -1 : 1;
    const float excess = way * (wanted - other->stride) - std::max(2 * (gap - room), -0.2F);
    const float weight =
        std::max(care * glm::mix(0.85F, 1.0F, saturate(3 * (1 - gap / room))), smoothstep(0.03F, 0.01F, gap));
    if (excess <= 0) continue;
    change -= way * excess * weight;
    weights += weight;
  }
  // Each in a queue backs away a little faster than the last, which must not add up to a stampede.
  const float most = std::max(0.7F, std::abs(wanted));
  return std::clamp(wanted + change / std::max(1.0F, weights), -most, most);
}

void meet(Walker& back, Walker& front, const Turn& turn) {
  Walker::Side& ahead = back.sides[1];
  Walker::Side& behind = front.sides[0];
  ahead.gap = behind.gap = std::min(ahead.gap, behind.gap);
  if (mates(back, front)) return;
  const bool touching = ahead.gap < Tie::length;
  if (touching && ahead.wary <= 0 && back.mode == Mode::cruise && front.mode == Mode::cruise) {
    // The offender is the one who was walking into the other.
    const bool from_behind = back.stride + front.stride >= 0;
    turn.report("bump", from_behind ? back : front, from_behind ? &front : &back);
    take_offense(from_behind ? back : front, from_behind ? front : back, turn);
  }
  if (touching) ahead.wary = behind.wary = turn.draw("wary", back).between(4, 8);
}

// No faster than it can without tipping. Pressed against another, it stops pushing at once, or a queue would crush.
float quickened(const Walker& own, float wanted, const Turn& turn) {
  constexpr float pressed = 0.015F;
  const float stride = approach(own.stride, wanted, 8 * own.rest.at(0, 3).x / own.height * turn.seconds);
  const float actual = own.velocity.x - turn.plan.belt.speed;
  const bool pushing = own.sides[stride > actual ? 1 : 0].gap < pressed;
  return pushing ? approach(stride, actual, 10 * turn.seconds) : stride;
}

// A waddle as it walks, and a slow breath as it stands.
void flex(Walker& walker, float lean, float seconds) {
  const float vigor = saturate(3 * std::abs(walker.stride) - 0.25F);
  const float size = std::sqrt(walker.height / 1.8F);
  walker.phase = fraction(walker.phase + seconds * (0.22F + 0.75F * vigor) / size);
  const Vec2 beat = exact::circle(2 * pi * walker.phase);
  const float ease = std::min(1.0F, 8 * seconds);
  const float bend = lean + 0.14F * std::clamp(walker.stride, -0.7F, 0.7F) + (0.035F + 0.02F * vigor) * beat.x;
  walker.bend += (bend - walker.bend) * 0.5F * ease;
  walker.stretch += ((0.012F + 0.05F * vigor) * 2 * beat.x * beat.y - walker.stretch) * ease;
}

// Whether it is the head of a queue that has stood too long.
bool causes_jam(const Walkers& walkers, size_t index) {
  const Walker* ahead = neighbor(walkers, index, 1);
  const float waited = walkers[index].stalled;
  return waited > longest_wait + 3 || (waited > longest_wait && (ahead == nullptr || ahead->stalled < 1));
}

void check_footing(Walkers& walkers, size_t index, const Turn& turn) {
  Walker& own = walkers[index];
  if (own.mode == Mode::descend && own.box.low.y < 0.005F) own.mode = Mode::cruise;
  if (own.mode != Mode::cruise) return;
  const float belt = turn.plan.belt.speed;
  own.stalled = belt > 0.05F && own.velocity.x < 0.3F * belt ? own.stalled + turn.seconds
                                                             : std::max(0.0F, own.stalled - 5 * turn.seconds);
  // It has fallen if it stays on its side, or propped on another.
  own.tilted = own.tilt() > 0.25F ? own.tilted + turn.seconds : 0;
  const bool fallen = own.tilted > 2;
  if (!fallen && !(turn.plan.flow.automatic && causes_jam(walkers, index))) return;
  if (fallen) turn.report("fall", own);
  turn.report("lift", own);
  own.mode = Mode::lift;
}

}  // namespace

void walk(Walkers& walkers, std::span<const Touch> touches, const Turn& turn) {
  Walker* behind = nullptr;
  for (size_t index = 0; index < walkers.size(); ++index) {
    Walker& own = walkers[index];
    for (const size_t side : {0, 1})
      own.sides[side] = {touches[index].gaps[side], std::max(0.0F, own.sides[side].wary - turn.seconds)};
    if (own.mode == Mode::lift) continue;
    if (behind != nullptr) meet(*behind, own, turn);
    behind = &own;
  }
  std::vector<float> strides(walkers.size());
  for (size_t index = 0; index < walkers.size(); ++index)
    if (walkers[index].mode != Mode::lift)
      strides[index] = braking(walkers, index, yielding(walkers, index, wanted_stride(walkers, index, turn)));
  for (size_t index = 0; index < walkers.size(); ++index) {
    Walker& own = walkers[index];
    own.stride = quickened(own, strides[index], turn);
    const Walker* partner = neighbor(walkers, index, own.guest.lean > 0 ? 1 : 0);
    const bool beside = partner != nullptr && mates(own, *partner) && own.mode == Mode::cruise;
    flex(own, beside ? own.guest.lean * smoothstep(0.5F, 0.15F, own.sides[own.guest.lean > 0 ? 1 : 0].gap) : 0,
         turn.seconds);
    check_footing(walkers, index, turn);
  }
}

}  // namespace throng::sim
