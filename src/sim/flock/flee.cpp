#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

// A tube to keep out of, and the distance from its skin at which fear begins.
struct Threat {
  Vec3 from;
  Vec3 to;
  float radius;
  float range;
  Box reach;
  // Those this near its axis are looking into a mouth, and see nothing to flee.
  float hollow = 0;
};

// The strongest alarm in each cell of a grid that repeats through space. Its cells shift on every step, so that a
// wave has no grain.
class AlarmField {
 public:
  AlarmField(const FlockView& flock, float cell)
      : per_metre_(1 / cell),
        shift_(flock.key.with("alarm").with(static_cast<uint64_t>(flock.step)).in_cube()),
        cells_(size_t{1} << 16U) {
    for (size_t agent = 0; agent < flock.agents.count; ++agent) {
      if (flock.agents.mind[agent].alarm == 0) continue;
      uint8_t& strongest = cells_[index(flock.agents.position[agent])];
      strongest = std::max(strongest, static_cast<uint8_t>(255 * flock.agents.mind[agent].alarm));
    }
  }

  float at(Vec3 point) const { return static_cast<float>(cells_[index(point)]) / 255; }

 private:
  size_t index(Vec3 point) const {
    const Vec3 at = point * per_metre_ + shift_;
    const auto wrapped = [](float place, unsigned cells) { return static_cast<unsigned>(floor_to_int(place)) % cells; };
    return (wrapped(at.z, 64) * 16 + wrapped(at.y, 16)) * 64 + wrapped(at.x, 64);
  }

  float per_metre_;
  Vec3 shift_;
  std::vector<uint8_t> cells_;
};

struct Danger {
  std::vector<Threat> threats;
  // How much the whole flock leans upward. A sideways lean would break up a mill.
  float lean;
  AlarmField alarms;
};

struct Flee final : Behavior {
  config::Place place;
  std::vector<std::string> from;
  bool bubbles = true;
  float range = 0.5F;
  float weight = 6;
  float burst = 2.6F;
  float calm = 1.2F;
  float contagion = 0.8F;
  float wariness = 0.1F;
  float wary_range = 12;

  void describe(config::Table& table) override {
    table.note_place(place);
    table.add("from", from, "The populations that it fears");
    table.add("bubbles", bubbles, "Whether it fears their bubbles too");
    table.add("range", range, "Distance from a threat's skin at which it bolts; twice the threat's radius is added")
        .range(0.01, 1e3)
        .unit("m")
        .cueable();
    table.add("weight", weight, "Push away, for one who is touching it").range(0, 100).cueable();
    table.add("burst", burst, "Multiplies the speed of one who is alarmed").range(1, 20).cueable();
    table.add("calm", calm, "Time in which an alarm dies away").range(0.01, 100).unit("s").cueable();
    table.add("contagion", contagion, "Share of an alarm that passes to those within two lengths")
        .range(0, 0.99)
        .cueable();
    table.add("wariness", wariness, "The most that the whole flock leans up or down, away from its threats")
        .range(0, 100)
        .cueable();
    table.add("wary_range", wary_range, "Distance from its center at which that begins")
        .range(0.01, 1e4)
        .unit("m")
        .cueable();
  }

  void declare(Needs& needs) const override {
    needs.mind = true;
    needs.watch(from, Needs::Detail::figures, place);
  }

  void add_threat(std::vector<Threat>& threats, Vec3 start, Vec3 end, float radius, float fear) const {
    const float reach = (range + 2 * radius) * fear;
    threats.push_back(
        {start, end, radius, reach, {glm::min(start, end) - radius - reach, glm::max(start, end) + radius + reach}});
  }

  std::any survey(const FlockView& flock) const override {
    constexpr float foresight = 0.35F;
    constexpr float frightening_age = 5;
    constexpr uint32_t fewest_bubbles = 12;
    Danger danger{{}, 0, AlarmField(flock, std::max(2 * flock.length, 0.05F))};
    const float surface = flock.company.surface;
    for (const std::string& name : from) {
      const Presence& others = flock.company.named(name);
      for (const Figure& figure : others.figures) {
        // Those in the air or afloat are harmless to those under water.
        if (figure.chain[0].y > surface - figure.radius && flock.self.center.y < surface) continue;
        const float haste = std::min(foresight, 2 * figure.length / (glm::length(figure.velocity) + 1e-6F));
        if (figure.engulfing) {
          // A whale fills the view so slowly that its prey do not bolt until its lips are round them.
          add_threat(danger.threats, figure.chain[0], figure.chain[1], figure.radius, 0.3F);
          danger.threats.back().hollow = figure.radius;
        } else {
          add_threat(danger.threats, figure.chain[0] + figure.velocity * haste, figure.chain[1], figure.radius, 1);
        }
        add_threat(danger.threats, figure.chain[1], figure.chain[3], figure.radius, 0.7F);
        const Vec3 away = flock.self.center - figure.chain[0];
        danger.lean += normalize_or(away, Vec3(0)).y *
                       (saturate(1 - glm::length(away) / wary_range) * std::min(figure.length, 2.0F));
      }
      for (const stage::Puff& puff : bubbles ? std::span(others.puffs) : std::span<const stage::Puff>()) {
        if (puff.thrown != 0 || puff.age > frightening_age || puff.count < fewest_bubbles) continue;
        const Vec3 risen = world_up * (stage::Puff::rise * puff.age);
        add_threat(danger.threats, puff.from + risen, puff.to + risen, puff.spread,
                   0.7F * (1 - puff.age / frightening_age) + 0.01F);
      }
    }
    danger.lean *= wariness / (1 + std::abs(danger.lean));
    return danger;
  }

  // Neighbors in the grid's order are near each other, so a short run of them can pass over most threats at once.
  void bolt(const FlockView& flock, const Danger& danger, Steering& steering, size_t begin, size_t end) const {
    Box box;
    for (size_t agent = begin; agent < end; ++agent) box.grow(flock.agents.position[agent]);
    // The push along each axis, and the greatest closeness.
    std::array<std::array<float, run>, 4> sums{};
    const Points points = flock.agents.points();
    for (const Threat& threat : danger.threats) {
      if (!box.touches(threat.reach)) continue;
      const Vec3 axis = threat.to - threat.from;
      const float per_span = 1 / (length_squared(axis) + 1e-12F);
#pragma omp simd
      for (size_t lane = 0; lane < end - begin; ++lane) {
        const float x = points.x[begin + lane] - threat.from.x;
        const float y = points.y[begin + lane] - threat.from.y;
        const float z = points.z[begin + lane] - threat.from.z;
        const float along = (x * axis.x + y * axis.y + z * axis.z) * per_span;
        const float foot = saturate(along);
        const float away_x = x - axis.x * foot;
        const float away_y = y - axis.y * foot;
        const float away_z = z - axis.z * foot;
        const float squared = away_x * away_x + away_y * away_y + away_z * away_z;
        const float distance = std::sqrt(squared) + 1e-6F;
        const float off_axis = std::abs(squared - square(along - foot) / per_span);
        const float closeness =
            off_axis < square(threat.hollow) ? 0 : saturate(1 - (distance - threat.radius) / threat.range);
        sums[0][lane] += away_x * (closeness / distance);
        sums[1][lane] += away_y * (closeness / distance);
        sums[2][lane] += away_z * (closeness / distance);
        sums[3][lane] = std::max(sums[3][lane], closeness);
      }
    }
    for (size_t agent = begin, lane = 0; agent < end; ++agent, ++lane) {
      steering.add(agent, Vec3(sums[0][lane], sums[1][lane], sums[2][lane]) * weight + world_up * danger.lean);
      Mind& mind = steering.minds[agent];
      mind.alarm = std::max(mind.alarm, saturate(2.5F * sums[3][lane]));
      mind.hurry(glm::mix(1.0F, burst, mind.alarm), 1 + 5 * square(mind.alarm));
    }
  }

  void steer(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const auto& danger = std::any_cast<const Danger&>(survey);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      mind.alarm = std::max({0.0F, mind.alarm - flock.seconds / calm,
                             contagion * danger.alarms.at(flock.agents.position[agent]) - 0.02F});
    }
    for (size_t begin = steering.begin; begin < steering.end; begin += run)
      bolt(flock, danger, steering, begin, std::min(begin + run, steering.end));
  }

  static constexpr size_t run = 32;
};

}  // namespace

config::Kind<Behavior> flee_behavior() {
  return config::Kind<Behavior>::of<Flee>("flee",
                                          "Bolts from predators and bubbles, in a burst that spreads to its neighbors");
}

}  // namespace throng::sim
