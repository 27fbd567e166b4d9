#include "sim/procession/manners.h"

namespace throng::sim {
namespace {

using Look = Eyes::Look;

constexpr float blink_seconds = 0.2F;

void begin(Walker& walker, Look look, const Walker& other, float seconds) {
  walker.eyes.look = look;
  walker.eyes.other = other.id;
  walker.eyes.left = seconds;
}

Vec2 toward(const Walker& own, const Walker& other) {
  const Vec2 way = other.head() - own.head();
  return way / (glm::length(way) + 1e-6F);
}

// Two proud strangers who stand close cannot let it go. The prouder holds out a little longer.
void start_contest(Walker& a, Walker& b, const Turn& turn) {
  const auto ready = [](const Walker& walker) {
    return walker.attitude > 0.7F && walker.mode == Mode::cruise && walker.eyes.look == Look::about &&
           walker.eyes.to_contest <= 0;
  };
  if (!ready(a) || !ready(b) || a.guest.party == b.guest.party || a.sides[1].gap > 1.2F) return;
  const float seconds = turn.draw("contest", a).between(3, 6);
  const bool first_wins = a.attitude >= b.attitude;
  begin(a, Look::stare, b, seconds + (first_wins ? 1.0F : 0.0F));
  begin(b, Look::stare, a, seconds + (first_wins ? 0.0F : 1.0F));
  a.eyes.to_contest = b.eyes.to_contest = 30;
  turn.report("stare", first_wins ? a : b, first_wins ? &b : &a);
}

// The meek glance about and blink all the time, and the proud seldom deign to.
void fidget(Walkers& walkers, size_t index, const Turn& turn) {
  Walker& own = walkers[index];
  Eyes& eyes = own.eyes;
  eyes.to_contest = std::max(0.0F, eyes.to_contest - turn.seconds);
  if (eyes.look != Look::stare || eyes.to_blink < 0) eyes.to_blink -= turn.seconds;
  if (eyes.to_blink < -blink_seconds)
    eyes.to_blink = (2 + 5 * own.attitude) * turn.draw("blink", own).between(0.5F, 1.5F);
  if ((eyes.to_glance -= turn.seconds) > 0) return;
  const Key draw = turn.draw("glance", own);
  eyes.to_glance = (0.9F + 3 * own.attitude) * draw.between(0.5F, 1.5F);
  const Walker* other = neighbor(walkers, index, draw.with("side").bits() % 2);
  const bool fond = other != nullptr && other->guest.party == own.guest.party;
  const float choice = draw.with("choice").uniform();
  if (other != nullptr && choice < (fond ? 0.5F : 0.2F))
    eyes.glance = toward(own, *other);
  else
    eyes.glance = draw.with("way").on_circle() * (choice > 0.7F ? 0.1F : 0.6F);
}

// `other` is the one on its mind, if that is still near.
shape::Face wanted_face(const Walker& own, const Walker* other) {
  const Eyes& eyes = own.eyes;
  if (own.mode == Mode::descend) return {{0, -0.8F}, 0, -0.3F, 0};
  if (own.mode == Mode::lift || own.tilted > 0) return {{0, -0.7F}, 0, -1, 1};
  if (other == nullptr || eyes.look == Look::about) {
    const bool walking = std::abs(own.stride) > 0.3F;
    return {walking ? Vec2(own.stride > 0 ? 0.7F : -0.7F, 0) : eyes.glance, 0.08F + 0.34F * square(own.attitude), 0, 0};
  }
  const Vec2 way = toward(own, *other);
  if (eyes.look == Look::avert) return {{way.x > 0 ? -0.8F : 0.8F, 0.6F}, 0.12F, -0.6F, 0.45F};
  if (eyes.look == Look::stare) return {way, 0.46F, 1, 0.7F};
  return {way, 0.1F + 0.3F * own.attitude, 2 * saturate(1.6F * own.attitude) - 1, 1};
}

}  // namespace

void take_offense(Walker& offender, Walker& victim, const Turn& turn) {
  const float seconds = turn.draw("offense", victim).between(2, 5);
  begin(victim, Look::watch, offender, seconds);
  begin(offender, Look::avert, victim, seconds + 0.5F);
}

void look_about(Walkers& walkers, const Turn& turn) {
  for (size_t index = 0; index < walkers.size(); ++index) {
    Walker& own = walkers[index];
    Eyes& eyes = own.eyes;
    if (index + 1 < walkers.size()) start_contest(own, walkers[index + 1], turn);
    fidget(walkers, index, turn);
    const Walker* other = nullptr;
    for (size_t near = index - std::min<size_t>(index, 3); near < std::min(walkers.size(), index + 4); ++near)
      if (walkers[near].id == eyes.other) other = &walkers[near];
    if (eyes.look != Look::about && (eyes.left -= turn.seconds) <= 0) {
      const bool lost = eyes.look == Look::stare && other != nullptr && other->eyes.look == Look::stare;
      eyes.look = Look::about;
      if (lost) {
        begin(own, Look::avert, *other, 2.5F);
        eyes.to_blink = -1e-3F;
      }
    }
    const shape::Face wanted = wanted_face(own, other);
    shape::Face& face = own.now.face;
    const auto ease = [&](float rate) { return std::min(1.0F, rate * turn.seconds); };
    face.gaze += (wanted.gaze - face.gaze) * ease(13);
    face.lids = approach(face.lids, eyes.to_blink < 0 && eyes.to_blink > -0.6F * blink_seconds ? 1 : wanted.lids,
                         11 * turn.seconds);
    face.scowl = approach(face.scowl, wanted.scowl, 5 * turn.seconds);
    face.upset = approach(face.upset, wanted.upset, 4 * turn.seconds);
  }
}

}  // namespace throng::sim
