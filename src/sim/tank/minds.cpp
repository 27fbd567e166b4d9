#include "sim/tank/minds.h"

#include "sim/tank/confines.h"

namespace throng::sim {
namespace {

enum Grazing : uint32_t { nearing, tipping, pecking, leaving };

class Thinker {
 public:
  Thinker(Swimmer& fish, const TankView& view)
      : fish_(fish),
        notion_(fish.notion),
        view_(view),
        at_(fish.bearing.position),
        length_(fish.length),
        cruising_(view.plan.speed * fish.pace * fish.length) {}

  Wish think() {
    notion_.since += view_.seconds;
    notion_.lingered += view_.seconds;
    if (!near(notion_.anchor, 0.75F)) {
      notion_.anchor = at_;
      notion_.lingered = 0;
    }
    const Flake* flake = getting_away() ? nullptr : wanted_flake();
    if (flake != nullptr && notion_.mode != Mode::feed) enter(Mode::feed, Flake::life, at_);
    if (startled()) dart(1);
    if (restless())
      get_away();
    else if (notion_.since > notion_.patience || (notion_.mode == Mode::feed && flake == nullptr))
      choose();
    switch (notion_.mode) {
      case Mode::hover:
        return {notion_.goal, 0, 0.12F * (view_.key.with(fish_.id).with("poise").uniform() - 0.5F)};
      case Mode::shoal:
        return shoal();
      case Mode::dart:
        return {notion_.goal, view_.plan.dart_speed * fish_.pace * length_, 0, Urgency::critical};
      case Mode::graze:
        return graze();
      case Mode::feed:
        return feed(*flake);
      default:
        return cruise();
    }
  }

 private:
  bool near(Vec3 point, float lengths) const { return length_squared(point - at_) < square(lengths * length_); }

  void enter(Mode mode, float patience, Vec3 goal, uint32_t stage = 0) {
    notion_ = {mode, stage, 0, patience, goal, notion_.anchor, notion_.lingered, notion_.retreat};
  }

  // Whatever it is about, it has been in one place for too long.
  bool restless() const {
    if (getting_away()) return notion_.lingered > 4.5F && notion_.since > 2.5F;
    const bool busy = notion_.mode == Mode::graze && notion_.stage != nearing;
    return notion_.lingered > (busy ? 6.0F : 4.5F);
  }

  bool getting_away() const { return notion_.mode == Mode::cruise && notion_.stage == 1; }

  // To wherever there is most room, and straight on if that will do.
  void get_away() {
    const Confines confines(view_.company, Box{at_, at_}.grown(4 * length_));
    Vec3 best(0);
    float most = -infinity;
    for (int trial = 0; trial < 24; ++trial) {
      const int tilt = trial / 8 - 1;
      const Vec3 way =
          direction_of(fish_.bearing.yaw + 0.25F * pi * static_cast<float>(trial % 8), 0.5F * static_cast<float>(tilt));
      const float run = confines.run(at_, way, 3 * length_);
      const float score =
          run / length_ + 0.6F * glm::dot(way, fish_.bearing.forward()) + 0.5F * view_.draw.with(trial).uniform();
      if (score <= most) continue;
      most = score;
      best = at_ + way * run;
    }
    enter(Mode::cruise, 3.5F, best, 1);
  }

  Wish cruise() {
    if (near(notion_.goal, getting_away() ? 0.6F : 1.2F)) notion_.patience = 0;
    if (!getting_away()) return {notion_.goal, cruising_};
    // If swimming has failed too, it sculls there, and shoulders others aside.
    return {notion_.goal, notion_.lingered > 6 ? 0 : std::max(cruising_, 0.7F * length_), 0, Urgency::quick};
  }

  Box range() const {
    return range_of(view_.plan, view_.company, Vec3(0.7F, view_.build.height() + 0.3F, 0.7F) * length_);
  }

  // Of a few open places, one that is far off and that it can see. It likes to keep about to its own level.
  Vec3 somewhere() const {
    const Box box = range();
    const Confines confines(view_.company, view_.company.tank);
    Vec3 best = box.center();
    float best_score = -1;
    for (int trial = 0; trial < 10 && best_score < 1; ++trial) {
      Vec3 point = box.low + box.size() * view_.draw.with("goal").with(trial).in_cube();
      const float level = glm::length((point - at_) * Vec3(1, 0, 1));
      if (box.contains(at_)) point.y = approach(at_.y, point.y, 0.4F * level + 0.3F * length_);
      const float run = confines.run(at_, normalize_or(point - at_, world_up), glm::length(point - at_));
      const float score = std::min(run / (3 * length_), run < 0.99F * glm::length(point - at_) ? 0.5F : 1);
      if (score <= best_score || confines.crowds(point, 0.6F * length_)) continue;
      best = point;
      best_score = score;
    }
    return best;
  }

  std::optional<Vec3> pasture() const {
    const Confines confines(view_.company, view_.company.tank);
    const Box box = range();
    for (int trial = 0; trial < 12; ++trial) {
      const Vec3 aside = (view_.draw.with("pasture").with(trial).in_cube() - 0.5F) * Vec3(6, 0, 6) * length_;
      const std::optional<Vec3> spot = confines.pasture_under(box.clamped(at_ + aside));
      if (spot && !confines.crowds(*spot + world_up * (0.6F * length_), 0.55F * length_, false)) return spot;
    }
    return std::nullopt;
  }

  void choose() {
    const TankPlan::Minds& minds = view_.plan.minds;
    const bool rested = notion_.lingered > 1.5F || notion_.mode == Mode::hover;
    const float hover = rested ? 0 : minds.hover;
    const float graze = notion_.lingered > 3 ? 0 : minds.graze;
    const float shoal = notion_.lingered > 3 ? 0 : minds.shoal;
    float lot = view_.draw.with("choice").uniform() * (minds.cruise + hover + shoal + minds.dart + graze);
    const auto drawn = [&](float weight) { return (lot -= weight) < 0; };
    const float whim = view_.draw.with("patience").uniform();
    if (drawn(hover))
      return enter(Mode::hover, 1.5F + 2 * whim,
                   at_ + fish_.velocity() * 0.4F + view_.draw.with("hover").on_sphere() * (0.3F * length_));
    if (drawn(shoal)) return enter(Mode::shoal, 4 + 6 * whim, at_);
    if (drawn(minds.dart)) return dart(0);
    if (const std::optional<Vec3> spot = drawn(graze) ? pasture() : std::nullopt) return enter(Mode::graze, 12, *spot);
    enter(Mode::cruise, 8 + 8 * whim, somewhere());
  }

  // One who only follows another's dart is at stage 1, and startles nobody.
  void dart(uint32_t stage) {
    const Vec3 chance = view_.draw.with("dart").in_cube();
    const float turn = std::copysign(glm::mix(1.3F, 2.6F, chance.x), chance.y - 0.5F);
    const Vec3 way = direction_of(fish_.bearing.yaw + turn, 0.4F * (chance.z - 0.5F));
    const float seconds = 0.55F * view_.plan.turning.sharp_time + 0.5F;
    enter(Mode::dart, seconds, range().clamped(at_ + way * (view_.plan.dart_speed * length_ * seconds)), stage);
    view_.events.push_back({"dart", fish_.id, at_});
  }

  bool startled() const {
    if (notion_.mode == Mode::dart || notion_.mode == Mode::feed ||
        view_.draw.with("startle").uniform() > 2 * view_.seconds)
      return false;
    return std::ranges::any_of(view_.mates, [&](const Swimmer& mate) {
      return mate.notion.mode == Mode::dart && mate.notion.stage == 0 && near(mate.bearing.position, 2.2F);
    });
  }

  Wish shoal() const {
    constexpr double seconds_to_a_waypoint = 9;
    const Box box = range();
    const auto leg =
        static_cast<int64_t>(std::floor(view_.time / seconds_to_a_waypoint + view_.key.with("legs").uniform()));
    // The shoal crosses from one end to the other and back.
    Vec3 share = view_.key.with("waypoint").with(static_cast<uint64_t>(leg)).in_cube();
    const int longest = box.size().x > box.size().z ? 0 : 2;
    share[longest] = leg % 2 == 0 ? 0.4F * share[longest] : 1 - 0.4F * share[longest];
    const Vec3 waypoint = box.low + box.size() * share;

    Vec3 center(0);
    Vec3 heading(0);
    Vec3 apart(0);
    for (const Swimmer& mate : view_.mates) {
      const Vec3 offset = (mate.bearing.position - at_) / length_;
      const float squared = length_squared(offset);
      center += offset / static_cast<float>(view_.mates.size());
      if (mate.id == fish_.id || squared > 16) continue;
      heading += mate.bearing.forward();
      apart -= offset * (saturate(1 - squared / 2.9F) / (squared + 0.05F));
    }
    const float astray =
        smoothstep(1.5F, 8, glm::length(center) / exact::cbrt(0.12F * static_cast<float>(view_.mates.size())));
    const Vec3 way = normalize_or(waypoint - at_, Vec3(0)) + 0.9F * normalize_or(heading, Vec3(0)) +
                     (0.15F + 1.5F * astray) * normalize_or(center, Vec3(0)) + 0.9F * apart;
    // A shoal is wider than it is tall.
    const Vec3 onward = normalize_or(way + world_up * std::clamp(0.25F * center.y - 0.5F * apart.y, -0.7F, 0.7F),
                                     fish_.bearing.forward());
    const float lagging = astray * glm::dot(normalize_or(center, Vec3(0)), onward);
    return {at_ + onward * (6 * length_), cruising_ * (1 + 0.45F * lagging)};
  }

  // Steep enough for its mouth to reach the sand before its belly does.
  Wish graze() {
    const float pitch = -std::min(exact::angle({0.33F, view_.build.height()}) + 0.22F, 1.35F);
    const Vec3 spot = notion_.goal;
    const auto next = [&](float patience) { enter(Mode::graze, patience, spot, notion_.stage + 1); };
    const Vec3 above = spot + world_up * ((view_.build.height() + 0.35F) * length_);
    if (notion_.stage == nearing) {
      const Vec3 offset = above - at_;
      // From straight overhead, it sinks.
      if (glm::length(offset * Vec3(1, 0, 1)) > 0.7F * length_) return {above, cruising_};
      if (!near(above, 0.8F)) return {above, 0, -0.4F};
      next(4);
    }
    const Vec3 forward = direction_of(fish_.bearing.yaw, pitch);
    const Vec3 mouth = fish_.mouth();
    if (notion_.stage == tipping &&
        Confines(view_.company, Box{mouth, mouth}.grown(length_)).run(mouth, -world_up, length_) < 0.015F * length_) {
      view_.events.push_back({"graze", fish_.id, mouth});
      next(9);
    }
    if (notion_.stage == pecking && (notion_.since > 2 || notion_.lingered > 4.6F)) next(1.4F);
    if (notion_.stage == leaving) return {above - forward * length_, 0, 0};
    const float lift = notion_.stage == pecking ? 0.12F * exact::circle(6.0 * notion_.since).y - 0.05F : -0.12F;
    // It holds its place, and only sinks.
    const Vec3 goal = glm::mix(spot - forward * (0.5F * length_), at_, Vec3(0.7F, 0, 0.7F));
    return {goal + world_up * (lift * length_), 0, pitch};
  }

  // Each notices food a little after it lands, and has its own taste among the near flakes.
  const Flake* wanted_flake() const {
    const Key own = view_.key.with(fish_.id).with("appetite");
    const Flake* best = nullptr;
    float least = infinity;
    for (const Flake& flake : view_.food) {
      const float cost = length_squared(flake.position - fish_.mouth()) * own.with(flake.key).between(1, 3);
      if (flake.age < own.between(0.2F, 1.6F) || flake.age > Flake::life - 2 || cost >= least) continue;
      least = cost;
      best = &flake;
    }
    return best;
  }

  Wish feed(const Flake& flake) const {
    const Vec3 offset = flake.position - at_;
    const Vec3 level = fish_.bearing.forward() * Vec3(1, 0, 1);
    const float reach = glm::length(offset * Vec3(1, 0, 1));
    const bool facing = glm::dot(offset, level) > 0.7F * reach * glm::length(level);
    if (reach > 1.1F * length_ || (!facing && reach > 0.5F * length_))
      return {flake.position, cruising_ * (near(flake.position, 2.5F) ? 1.1F : 2), 0, Urgency::quick};
    const float pitch = std::clamp(exact::angle({std::max(reach, 0.3F * length_), offset.y}), -1.0F, 1.0F);
    return {flake.position - direction_of(fish_.bearing.yaw, pitch) * (0.4F * length_), 0, pitch, Urgency::quick};
  }

  Swimmer& fish_;
  Notion& notion_;
  const TankView& view_;
  Vec3 at_;
  float length_;
  float cruising_;
};

}  // namespace

Box range_of(const TankPlan& plan, const Company& company, Vec3 half_size) {
  const Vec3 inset = glm::min(half_size, 0.5F * company.tank.size());
  const Box open{company.tank.low + inset, company.tank.high - inset};
  if (!plan.home) return open;
  return {open.clamped(plan.home->center - 0.5F * plan.home->size),
          open.clamped(plan.home->center + 0.5F * plan.home->size)};
}

Wish make_up_mind(Swimmer& fish, const TankView& view) { return Thinker(fish, view).think(); }

Wish heed(Swimmer& fish, const Lead& lead) {
  const Vec3 at = fish.bearing.position;
  fish.notion = {.mode = Mode::cruise, .goal = lead.ahead, .anchor = at, .retreat = fish.notion.retreat};
  const float speed = glm::dot(lead.velocity + 1.5F * (lead.position - at), fish.bearing.forward());
  const Vec3 goal = lead.ahead + normalize_or(lead.velocity, Vec3(0)) * fish.length;
  return {goal, std::clamp(speed, 0.15F * fish.length, 2 * glm::length(lead.velocity) + fish.length), 0,
          Urgency::quick};
}

}  // namespace throng::sim
