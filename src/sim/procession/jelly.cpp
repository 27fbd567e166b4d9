#include "sim/procession/jelly.h"

namespace throng::sim {
namespace {

constexpr float step_rate = 720;
constexpr float friction = 0.35F;
// Per second, of motion within a body.
constexpr float damping = 3;
// Springs are given as the radians a second at which their two ends alone would swing.
constexpr float tie_rate = 42;
constexpr float collision_rate = 190;

std::vector<Spring> make_springs() {
  std::vector<Spring> all;
  const auto add = [&](size_t row, size_t column, size_t rise, size_t other) {
    if (row + rise >= Lattice::rows) return;
    // The base and the skull are firm right across.
    const bool core = column % 3 != 0 && other % 3 != 0;
    all.push_back({static_cast<uint8_t>(Lattice::index(row, column)),
                   static_cast<uint8_t>(Lattice::index(row + rise, other)),
                   core || row == 0 || row + 3 >= Lattice::rows});
  };
  // Each run's springs share no point, so the processor can overlap them.
  const std::array<std::array<size_t, 3>, 11> runs{{{1, 0, 2},
                                                    {1, 1, 1},
                                                    {2, 1, 2},
                                                    {1, 1, 2},
                                                    {2, 1, 1},
                                                    {0, 0, 1},
                                                    {3, 0, 2},
                                                    {0, 1, 1},
                                                    {3, 1, 2},
                                                    {0, 1, 0},
                                                    {3, 1, 3}}};
  for (const size_t first : {0, 1})
    for (const auto& [column, rise, other] : runs)
      for (size_t row = first; row < Lattice::rows; row += 2) add(row, column, rise, other);
  return all;
}

using Row = std::array<float, jelly_lanes>;

class Jelly {
 public:
  Jelly(float belt_speed, float seconds)
      : belt_speed_(belt_speed),
        seconds_(seconds),
        steps_(static_cast<int>(std::ceil(seconds * step_rate - 0.01F))),
        moment_(seconds / static_cast<float>(steps_)) {}

  void load(size_t lane, const Walker& walker, const Touch& touch) {
    const Ties& ties = touch.ties;
    const float kept = 1 / (1 + damping * seconds_);
    for (size_t point = 0; point < Lattice::size; ++point) {
      const Vec2 place = walker.now.lattice.points[point];
      const Vec2 last = place - glm::mix(walker.velocity, walker.velocities[point], kept) * moment_;
      const Vec2 shaped = flexed(walker, walker.rest.points[point]);
      points_[point].put(lane, place);
      last_[point].put(lane, last);
      shape_[point].put(lane, shaped);
    }
    // A thin core needs firmer springs to swing as fast as a stout one.
    const float slimness = std::max(0.75F, 0.13F * walker.height / (walker.rest.at(4, 2).x - walker.rest.spine(4).x));
    firm_[lane] = std::min(0.9F, square(step_rate * slimness * (1 - 0.35F * walker.softness) * moment_));
    soft_[lane] = square((85 - 25 * walker.softness) * (1.8F / walker.height) * moment_);
    rise_[lane] = walker.rest.at(1, 0).y;
    load_leashes(lane, walker.rest);
    tread_[lane] = (belt_speed_ + walker.stride) * moment_;
    const bool afloat = walker.mode != Mode::cruise;
    const float climb = walker.mode == Mode::lift ? 1.2F + 0.25F * walker.box.low.y : -0.5F - 0.6F * walker.box.low.y;
    heave_[lane] = afloat ? (gravity + 2.5F * (climb - walker.velocity.y)) * square(moment_) : 0;
    drift_[lane] =
        (touch.shove + (afloat ? 2 * (belt_speed_ + walker.stride - walker.velocity.x) : 0)) * square(moment_);
    for (size_t place = 0; place < ties.size(); ++place) {
      const Tie& tie = ties[place];
      // One that is nearly in reach may come into it within the step.
      if (tie.gap > 2 * Tie::length) continue;
      Wall& wall = walls_[place];
      wall.outward.put(lane, tie.outward);
      wall.place[lane] = glm::dot(tie.anchor, tie.outward);
      wall.advance[lane] = tie.advance * moment_;
      wall.stiffness[lane] = tie.give * square(tie_rate * moment_);
      wall.used = true;
    }
  }

  void run() {
    const std::span<const Spring> all = springs();
    std::array<Row, 160> lengths;
    for (size_t index = 0; index < all.size(); ++index) {
      const Point& from = shape_[all[index].from];
      const Point& to = shape_[all[index].to];
      for (size_t lane = 0; lane < jelly_lanes; ++lane)
        lengths[index][lane] = square(to.x[lane] - from.x[lane]) + square(to.y[lane] - from.y[lane]) + 1e-12F;
    }
    for (int step = 0; step < steps_; ++step) {
      coast();
      for (size_t place = 0; place < walls_.size(); ++place)
        if (walls_[place].used) push(walls_[place], points_[Lattice::on_outline(place)]);
      for (size_t index = 0; index < all.size(); ++index) pull(all[index], lengths[index]);
      for (size_t place = 0; place < Lattice::outline_size; ++place) rein(place);
      for (size_t row = step % 2; row + 1 < Lattice::rows; row += 2) prop_up(row);
      for (size_t place = 0; place < Lattice::outline_size; ++place) stand(Lattice::on_outline(place));
      stand(Lattice::index(0, 1));
      stand(Lattice::index(0, 2));
    }
  }

  void store(size_t lane, Walker& walker) const {
    for (size_t point = 0; point < Lattice::size; ++point) {
      walker.now.lattice.points[point] = points_[point].at(lane);
      walker.velocities[point] = (points_[point].at(lane) - last_[point].at(lane)) / moment_;
    }
  }

 private:
  struct Point {
    Row x{};
    Row y{};

    Vec2 at(size_t lane) const { return {x[lane], y[lane]}; }
    void put(size_t lane, Vec2 value) {
      x[lane] = value.x;
      y[lane] = value.y;
    }
  };
  // The ties of one place on the outline.
  struct Wall {
    Point outward;
    Row place{};
    Row advance{};
    Row stiffness{};
    bool used = false;
  };

  // A point of the skin has its home on the line of its row's core. It may not stray so far as to turn a cell over.
  struct Leash {
    // How many widths of the core its home is beyond that.
    Row beyond{};
    Row length_squared{};
  };

  // Of a place on the outline: the core's nearer point, and its further.
  static std::array<size_t, 2> core_of(size_t place) {
    const size_t skin = Lattice::on_outline(place);
    return place < Lattice::rows ? std::array{skin - 1, skin - 2} : std::array{skin + 1, skin + 2};
  }

  void load_leashes(size_t lane, const Lattice& rest) {
    for (size_t place = 0; place < leashes_.size(); ++place) {
      const auto [near, far] = core_of(place);
      const float thickness = std::abs(rest.points[Lattice::on_outline(place)].x - rest.points[near].x);
      leashes_[place].beyond[lane] = thickness / std::abs(rest.points[near].x - rest.points[far].x);
      leashes_[place].length_squared[lane] = square(std::min(0.35F * thickness, 0.35F * rest.at(1, 0).y));
    }
  }

  void rein(size_t place) {
    const std::array<size_t, 2> core = core_of(place);
    Point& skin = points_[Lattice::on_outline(place)];
    Point& near = points_[core[0]];
    Point& far = points_[core[1]];
    const Leash& leash = leashes_[place];
    const float lightness = mass_of(Lattice::on_outline(place)) / mass_of(core[0]);
#pragma omp simd
    for (size_t lane = 0; lane < jelly_lanes; ++lane) {
      const float beyond = leash.beyond[lane];
      const float x = skin.x[lane] - near.x[lane] - (near.x[lane] - far.x[lane]) * beyond;
      const float y = skin.y[lane] - near.y[lane] - (near.y[lane] - far.y[lane]) * beyond;
      const float squared = x * x + y * y;
      const float move = std::max(0.0F, squared - leash.length_squared[lane]) /
                         ((squared + leash.length_squared[lane] + 1e-12F) *
                          (2 + 2 * lightness * (square(1 + beyond) + square(beyond))));
      skin.x[lane] -= x * move;
      skin.y[lane] -= y * move;
      near.x[lane] += x * (move * lightness * (1 + beyond));
      near.y[lane] += y * (move * lightness * (1 + beyond));
      far.x[lane] -= x * (move * lightness * beyond);
      far.y[lane] -= y * (move * lightness * beyond);
    }
  }

  // A spring alone would be as content with one row crushed through the next.
  void prop_up(size_t row) {
    const Point left = points_[Lattice::index(row, 1)];
    const Point right = points_[Lattice::index(row, 2)];
    for (const size_t column : {1, 2}) {
      Point& low = points_[Lattice::index(row, column)];
      Point& high = points_[Lattice::index(row + 1, column)];
#pragma omp simd
      for (size_t lane = 0; lane < jelly_lanes; ++lane) {
        const float up_x = left.y[lane] - right.y[lane];
        const float up_y = right.x[lane] - left.x[lane];
        const float per_width = 1 / std::sqrt(up_x * up_x + up_y * up_y + 1e-12F);
        const float height = ((high.x[lane] - low.x[lane]) * up_x + (high.y[lane] - low.y[lane]) * up_y) * per_width;
        const float move = 0.4F * per_width * std::max(0.0F, 0.7F * rise_[lane] - height);
        low.x[lane] -= up_x * move;
        low.y[lane] -= up_y * move;
        high.x[lane] += up_x * move;
        high.y[lane] += up_y * move;
      }
    }
  }

  // Muscles only change the lengths that the springs want. The area stays as it was.
  static Vec2 flexed(const Walker& walker, Vec2 point) {
    const float turn = walker.bend * point.y / walker.height;
    const float across = point.x / (1 + walker.stretch);
    const float up = point.y * (1 + walker.stretch);
    return {0.5F * up * turn + across * (1 - 0.5F * square(turn)), up * (1 - square(turn) / 6) - across * turn};
  }

  // One who floats is held by the head, and so hangs upright.
  void coast() {
    const float fall = gravity * square(moment_);
    for (size_t index = 0; index < Lattice::size; ++index) {
      const Point point = points_[index];
      const Point last = last_[index];
      const float buoyancy = buoyancies[index];
      last_[index] = point;
#pragma omp simd
      for (size_t lane = 0; lane < jelly_lanes; ++lane) {
        points_[index].x[lane] = point.x[lane] + ((point.x[lane] - last.x[lane]) + drift_[lane]);
        points_[index].y[lane] = point.y[lane] + ((point.y[lane] - last.y[lane]) + (heave_[lane] * buoyancy - fall));
      }
    }
  }

  // Whatever its attitude, nobody is walked through.
  void push(Wall& wall, Point& point) const {
    const float collision = square(collision_rate * moment_);
#pragma omp simd
    for (size_t lane = 0; lane < jelly_lanes; ++lane) {
      wall.place[lane] += wall.advance[lane];
      const float gap = point.x[lane] * wall.outward.x[lane] + point.y[lane] * wall.outward.y[lane] - wall.place[lane];
      const float move = wall.stiffness[lane] * std::max(0.0F, Tie::length - gap) +
                         collision * std::min(0.25F * rise_[lane], std::max(0.0F, -gap));
      point.x[lane] += wall.outward.x[lane] * move;
      point.y[lane] += wall.outward.y[lane] * move;
    }
  }

  // The strain needs no root. Skin gives at first, and then hardens.
  void pull(const Spring& spring, const Row& length) {
    const float share = mass_of(spring.to) / (mass_of(spring.from) + mass_of(spring.to));
    const Row& stiffness = spring.firm ? firm_ : soft_;
    const float hardening = spring.firm ? 0 : 0.75F * square(step_rate * moment_);
    Point& from = points_[spring.from];
    Point& to = points_[spring.to];
#pragma omp simd
    for (size_t lane = 0; lane < jelly_lanes; ++lane) {
      const float x = to.x[lane] - from.x[lane];
      const float y = to.y[lane] - from.y[lane];
      const float squared = x * x + y * y;
      const float strain = (squared - length[lane]) / (squared + length[lane]);
      const float move = strain * (stiffness[lane] + hardening * (strain * strain));
      from.x[lane] += x * (move * share);
      from.y[lane] += y * (move * share);
      to.x[lane] -= x * (move * (1 - share));
      to.y[lane] -= y * (move * (1 - share));
    }
  }

  void stand(size_t index) {
    Point& point = points_[index];
    const Point& last = last_[index];
#pragma omp simd
    for (size_t lane = 0; lane < jelly_lanes; ++lane) {
      const float sunk = std::max(0.0F, -point.y[lane]);
      const float slip = point.x[lane] - last.x[lane] - tread_[lane];
      point.x[lane] -= std::min(std::max(slip, -friction * sunk), friction * sunk);
      point.y[lane] += sunk;
    }
  }

  // With a mean of one, by mass.
  static constexpr std::array<float, Lattice::size> buoyancies = [] {
    std::array<float, Lattice::size> all{};
    float sum = 0;
    float mass = 0;
    for (size_t point = 0; point < all.size(); ++point) {
      all[point] = 0.5F + static_cast<float>(point) / Lattice::size;
      sum += all[point] * mass_of(point);
      mass += mass_of(point);
    }
    for (float& each : all) each *= mass / sum;
    return all;
  }();

  float belt_speed_;
  float seconds_;
  int steps_;
  float moment_;
  std::array<Point, Lattice::size> points_{};
  std::array<Point, Lattice::size> last_{};
  std::array<Point, Lattice::size> shape_{};
  std::array<Wall, Lattice::outline_size> walls_{};
  std::array<Leash, Lattice::outline_size> leashes_{};
  // At rest, from one row to the next.
  Row rise_{};
  Row firm_{};
  Row soft_{};
  // Each is a move in one short step.
  Row tread_{};
  Row heave_{};
  Row drift_{};
};

// The ends of the hair are a weight on a spring, which the head drags about.
void swing_hair(Walker& walker, Vec2 jolt, float seconds) {
  constexpr float rate = 11;
  walker.sway_velocity += (walker.now.sway * -square(rate) - walker.sway_velocity * (0.25F * rate)) * seconds - jolt;
  walker.now.sway = glm::clamp(walker.now.sway + walker.sway_velocity * seconds, -0.1F, 0.1F);
}

}  // namespace

std::span<const Spring> springs() {
  static const std::vector<Spring> all = make_springs();
  return all;
}

void shake(std::span<Walker> walkers, std::span<const Touch> touches, float belt_speed, float seconds) {
  Jelly jelly(belt_speed, seconds);
  for (size_t lane = 0; lane < walkers.size(); ++lane) jelly.load(lane, walkers[lane], touches[lane]);
  jelly.run();
  for (size_t lane = 0; lane < walkers.size(); ++lane) {
    Walker& walker = walkers[lane];
    const Vec2& crown = walker.velocities[Lattice::index(Lattice::rows - 1, 1)];
    const Vec2 earlier = crown;
    jelly.store(lane, walker);
    swing_hair(walker, crown - earlier, seconds);
    if (const float shift = std::floor(walker.center.x); shift != 0) {
      walker.origin += shift;
      for (Lattice* lattice : {&walker.now.lattice, &walker.before.lattice})
        for (Vec2& point : lattice->points) point.x -= shift;
    }
    walker.measure();
  }
}

}  // namespace throng::sim
