#include "sim/tank/pilot.h"

#include "sim/tank/confines.h"

namespace throng::sim {
namespace {

// Radians off course at which it takes a shallow turn, and a sharp one.
constexpr float shallow_from = 0.5F;
constexpr float sharp_from = 1.25F;
// In lengths a second.
constexpr float scull_speed = 0.45F;

Vec3 limited(Vec3 vector, float most) { return vector * (most / std::max(most, glm::length(vector))); }

Clip turn_for(float angle) {
  if (std::abs(angle) > sharp_from) return angle > 0 ? Clip::sharp_left : Clip::sharp_right;
  return angle > 0 ? Clip::shallow_left : Clip::shallow_right;
}

class Pilot {
 public:
  Pilot(Swimmer& fish, const Hull& hull, const Wish& wish, const TankView& view)
      : fish_(fish),
        clips_(fish.bearing.clips),
        hull_(hull),
        wish_(wish),
        view_(view),
        at_(fish.bearing.position),
        length_(fish.length),
        speed_(std::max({fish.speed, wish.speed, 0.2F * fish.length})),
        sight_(std::min(speed_ * view.plan.foresight, 6 * length_) + 0.6F * length_),
        confines_(view.company, Box{at_, at_}.grown(sight_ + length_)) {
    for (const Presence& presence : view.company.all)
      for (const Hull& other : presence.hulls)
        if (&other != &hull && length_squared(other.balls[1].center - at_) < square(sight_ + other.length))
          others_.push_back(&other);
  }

  void fly() {
    Notion& notion = fish_.notion;
    notion.retreat = std::max(0.0F, notion.retreat - view_.seconds);
    if (notion.retreat > 0) return retreat();
    if (wish_.speed == 0) return hang(wish_.goal, wish_.pitch);
    make_way();
  }

 private:
  struct Outlook {
    // Metres from its middle to the first thing that it cannot slip past.
    float run;
    // The velocity that slips it past the rest.
    Vec3 sidestep{0};
  };

  // It will soon have this yaw, whatever it asks for now.
  float yaw() const {
    const Bearing& bearing = fish_.bearing;
    const bool turning = shape::turns(clips_.current()) && !clips_.nudging();
    return turning ? bearing.turn_from + shape::side_of(clips_.current()) * bearing.turn : bearing.yaw;
  }

  void meet(const Hull& other, const Mat3& axes, Outlook& outlook) const {
    const Vec3 offset = nearest_on_segment(other.balls[0].center, other.balls[2].center, at_) - at_;
    // Small fry get out of its way.
    if (glm::dot(offset, axes[2]) < 0.1F * length_ || other.length < 0.45F * length_) return;
    const float wide = 1.3F * (hull_.balls[1].inner + other.balls[1].inner);
    const Vec3 squash(1, wide / (hull_.balls[1].outer + other.balls[1].outer), 1);
    const Vec3 closing = axes[2] * speed_ - other.velocity;
    const Vec3 gap =
        gap_between(at_ * squash, (at_ + axes[2] * (0.5F * length_) + closing * view_.plan.foresight) * squash,
                    other.balls[0].center * squash, other.balls[2].center * squash);
    if (length_squared(gap) > square(wide)) return;
    const float seconds =
        std::max(0.0F, glm::length(offset) - 0.5F * length_) / std::max(glm::length(closing), 0.01F * length_);
    const float aside = glm::dot(gap, axes[0]);
    const bool end_on =
        std::abs(glm::dot(other.balls[0].center - other.balls[2].center, axes[2])) > 0.75F * other.length;
    // If it is dead ahead, both keep to the right.
    const Vec3 needed = end_on ? axes[0] * std::copysign(std::sqrt(square(wide) - square(gap.y)) - std::abs(aside),
                                                         -aside - 0.01F * wide)
                               : world_up * std::copysign((wide - std::abs(gap.y)) / squash.y, -gap.y);
    outlook.sidestep += limited(needed / (0.5F * seconds + 0.15F), scull_speed * length_);
    if (glm::length(needed) > (0.7F * scull_speed * seconds + 0.05F) * length_)
      outlook.run = std::min(outlook.run, 0.5F * length_ + speed_ * seconds);
  }

  Outlook look(float toward, float pitch) const {
    const Mat3 axes = basis_along(direction_of(toward, pitch));
    const Hull::Ball& middle = hull_.balls[1];
    Outlook outlook{sight_};
    for (const Vec3 aside : {Vec3(0), axes[0] * middle.inner, -axes[0] * middle.inner, axes[1] * (0.8F * middle.outer),
                             -axes[1] * (0.8F * middle.outer)})
      outlook.run = std::min(
          outlook.run, confines_.run(at_ + aside, axes[2], outlook.run) + (aside == Vec3(0) ? 0 : 0.3F * length_));
    for (const Hull* other : others_) meet(*other, axes, outlook);
    return outlook;
  }

  // Away from whatever is all but touching it.
  Vec3 elbow_room(bool from_confines) const {
    const float room = 0.12F * length_;
    Vec3 away(0);
    for (const Hull* other : others_) {
      if (other->length < 0.45F * length_ || !hull_.bounds().grown(room).touches(other->bounds())) continue;
      const Gap gap = gap_of(hull_, *other, room);
      away -= gap.way * saturate(1 - gap.width / room);
    }
    const Gap gap = from_confines ? confines_.clearance(hull_, room) : Gap{room, world_up};
    return (away + gap.way * saturate(1 - gap.width / room)) * (scull_speed * length_);
  }

  void hang(Vec3 goal, float pitch) {
    const bool eager = wish_.urgency != Urgency::normal;
    const Vec3 offset = goal - at_;
    const Vec3 scull =
        offset * (fish_.notion.mode == Mode::hover ? 0.4F : 2.2F) + elbow_room(fish_.notion.mode == Mode::hover);
    fish_.helm = {0, yaw(), pitch, limited(scull, scull_speed * length_ * (eager ? 2.0F : 1.0F)), wish_.urgency};
    clips_.request(Clip::drift, wish_.urgency);
    const Vec3 chance = view_.draw.with("nudge").in_cube();
    if (fish_.notion.mode == Mode::hover && chance.x < 0.9F * view_.seconds) nudge(chance.y - 0.5F);
  }

  void nudge(float side) {
    clips_.nudge(turn_for(std::copysign(0.1F, side)),
                 0.13F + 0.05F * saturate(fish_.speed / (view_.plan.speed * length_)));
  }

  // It backs, rises or sidesteps to wherever there is most room.
  void retreat() {
    const Mat3 axes = basis_along(fish_.bearing.forward());
    const Key whim = view_.key.with(fish_.id).with(static_cast<uint64_t>(static_cast<int64_t>(view_.time / 2.5)));
    Vec3 way = 0.5F * whim.on_sphere();
    for (const Vec3 tried : {-axes[2], axes[2], axes[0], -axes[0], world_up, -world_up})
      way += tried * (confines_.run(at_, tried, 1.5F * length_) / length_);
    const Vec3 scull = normalize_or(way, world_up) * (1.5F * scull_speed * length_) + 2.0F * elbow_room(true);
    fish_.helm = {0, yaw(), 0.8F * fish_.bearing.pitch, limited(scull, 2 * scull_speed * length_), Urgency::quick};
    clips_.request(Clip::drift, Urgency::quick);
  }

  struct Course {
    // From its present yaw.
    float turn;
    float pitch;
  };

  Course choose_course() const {
    const Vec3 offset = wish_.goal - at_;
    const float steepest = wish_.urgency == Urgency::quick || fish_.notion.mode == Mode::graze ? 0.7F : 0.35F;
    const Course wanted{wrapped(exact::angle({offset.z, offset.x}) - yaw()),
                        std::clamp(exact::angle({glm::length(offset * Vec3(1, 0, 1)), offset.y}), -steepest, steepest)};
    if (look(yaw() + wanted.turn, wanted.pitch).run >= std::min(sight_, glm::length(offset) + 0.1F * length_))
      return wanted;
    Course best = wanted;
    float best_score = -infinity;
    const float before = wrapped(fish_.helm.course - yaw());
    const auto attempt = [&](Course course) {
      const float lure = exact::circle(course.turn - wanted.turn).x - 0.15F * std::abs(course.turn) -
                         0.8F * std::abs(course.pitch - wanted.pitch) + 0.4F * exact::circle(course.turn - before).x;
      if (4 + lure <= best_score) return;
      const float score =
          4 * (look(yaw() + course.turn, course.pitch).run - 0.5F * length_) / (sight_ - 0.5F * length_) + lure;
      if (score <= best_score) return;
      best = course;
      best_score = score;
    };
    for (const float pitch : {wanted.pitch, 0.0F, 0.4F, -0.3F}) attempt({wanted.turn, pitch});
    for (const float pitch : {0.0F, 0.4F, -0.3F}) attempt({0, pitch});
    for (const float turn : {0.25F, 0.45F, 0.8F, 1.2F, 1.7F, 2.3F, 2.9F})
      for (const float side : {1.0F, -1.0F}) attempt({side * turn, 0.5F * wanted.pitch});
    return best;
  }

  Clip gait() {
    Helm& helm = fish_.helm;
    const float coast = wish_.urgency == Urgency::normal ? view_.plan.coast : 0;
    const float usual = helm.speed;
    helm.speed *= 1 + 0.6F * coast;
    if (coast < 0.05F || fish_.speed < usual * (1 - 0.5F * coast))
      helm.coasting = 0;
    else if (fish_.speed > usual * (1 + 0.45F * coast) &&
             view_.draw.with("coast").uniform() < 12 * square(coast) * view_.seconds)
      helm.coasting = 1;
    if (helm.coasting != 0 || usual < 0.12F * length_) return Clip::drift;
    return usual > 1.7F * view_.plan.speed * length_ ? Clip::fast : Clip::slow;
  }

  void make_way() {
    const Course course = choose_course();
    const Outlook ahead = look(yaw(), fish_.bearing.pitch);
    const float room = std::max(0.0F, ahead.run - 0.55F * length_);
    const float seconds = ahead.run < sight_ ? room / std::max(fish_.speed, 0.01F * length_) : infinity;
    const bool moving = fish_.speed > 0.5F * view_.plan.speed * length_;
    const Urgency danger = moving && seconds < 0.3F ? Urgency::critical
                           : seconds < 0.8F         ? Urgency::quick
                                                    : Urgency::normal;
    const Urgency urgency = std::max(danger, wish_.urgency);
    const float safe = ahead.run < sight_ ? room / 0.45F : infinity;
    fish_.helm = {std::min(wish_.speed, safe),
                  yaw() + course.turn,
                  course.pitch,
                  limited(ahead.sidestep + elbow_room(true), scull_speed * length_),
                  urgency,
                  fish_.helm.coasting};
    const Clip wanted = gait();
    // A turn that has been asked for is not lightly given up.
    const float least = shape::turns(clips_.last()) ? 0.6F * shallow_from : shallow_from;
    const bool turning = shape::turns(clips_.current()) && !clips_.nudging();
    if (std::abs(course.turn) > (turning ? sharp_from : least)) return clips_.request(turn_for(course.turn), urgency);
    clips_.request(wanted, urgency);
    if (std::abs(course.turn) > 0.15F) nudge(course.turn);
  }

  Swimmer& fish_;
  Playlist& clips_;
  const Hull& hull_;
  const Wish& wish_;
  const TankView& view_;
  Vec3 at_;
  float length_;
  // The speed that it reckons with, and how far that makes it look.
  float speed_;
  float sight_;
  Confines confines_;
  std::vector<const Hull*> others_;
};

}  // namespace

void pilot(Swimmer& fish, const Hull& hull, const Wish& wish, const TankView& view) {
  Pilot(fish, hull, wish, view).fly();
}

}  // namespace throng::sim
