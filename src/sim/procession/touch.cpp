#include "sim/procession/touch.h"

namespace throng::sim {
namespace {

// Outlines further apart than this are only as near as their boxes.
constexpr float range = 0.3F;
constexpr size_t edges = 32;

// Another's outline, from a walker's origin. It is padded to whole vectors by going round again.
class Outline {
 public:
  Outline(const Walker& other, float origin) {
    y_[edges] = other.now.lattice.points[Lattice::on_outline(edges)].y;
    for (size_t edge = 0; edge < edges; ++edge) {
      const Vec2 from = other.now.lattice.points[Lattice::on_outline(edge)];
      const Vec2 run = other.now.lattice.points[Lattice::on_outline(edge + 1)] - from;
      x_[edge] = from.x + (other.origin - origin);
      y_[edge] = from.y;
      run_x_[edge] = run.x;
      run_y_[edge] = run.y;
      per_span_[edge] = 1 / (glm::dot(run, run) + 1e-12F);
    }
  }

  Tie tie_to(Vec2 point) const {
    std::array<float, edges> squared;
    std::array<float, edges> feet;
    int crossings = 0;
    // Floats that are not negative have the order of their bits. The lowest of those make way for the edge's number.
    int nearest = std::numeric_limits<int>::max();
    for (int edge = 0; edge < static_cast<int>(edges); ++edge) {
      const float x = point.x - x_[edge];
      const float y = point.y - y_[edge];
      const float foot = saturate((x * run_x_[edge] + y * run_y_[edge]) * per_span_[edge]);
      feet[edge] = foot;
      squared[edge] = square(x - run_x_[edge] * foot) + square(y - run_y_[edge] * foot);
      nearest = std::min(nearest, (std::bit_cast<int>(squared[edge]) & ~31) | edge);
      crossings += static_cast<int>(edge < static_cast<int>(Lattice::outline_size)) &
                   static_cast<int>((point.y < y_[edge]) != (point.y < y_[edge + 1])) &
                   static_cast<int>((x * run_y_[edge] < y * run_x_[edge]) == (run_y_[edge] > 0));
    }
    const size_t edge = nearest & 31;
    const Vec2 anchor = Vec2(x_[edge], y_[edge]) + Vec2(run_x_[edge], run_y_[edge]) * feet[edge];
    const float distance = std::sqrt(squared[edge]);
    const float gap = crossings % 2 == 0 ? distance : -distance;
    return {anchor,
            distance > 1e-4F ? (point - anchor) / gap : Vec2(run_y_[edge], -run_x_[edge]) * std::sqrt(per_span_[edge]),
            0, gap};
  }

 private:
  std::array<float, edges> x_{};
  std::array<float, edges + 1> y_{};
  std::array<float, edges> run_x_{};
  std::array<float, edges> run_y_{};
  std::array<float, edges> per_span_{};
};

// Returns the gap between them.
float tie(const Walker& own, const Walker& other, Ties& ties) {
  const float apart = std::max(other.back() - own.front(), own.back() - other.front());
  if (apart > range || own.box.low.y > other.box.high.y + range || other.box.low.y > own.box.high.y + range)
    return apart;
  const Outline outline(other, own.origin);
  float least = range;
  // The facing side comes first, which rules out most of the rest.
  for (size_t turn = 0; turn < ties.size(); ++turn) {
    const size_t place = other.position().x > own.position().x ? turn : ties.size() - 1 - turn;
    const Vec2 point = own.now.lattice.points[Lattice::on_outline(place)];
    const float along = point.x + (own.origin - other.origin);
    if (std::max({other.box.low.x - along, along - other.box.high.x, point.y - other.box.high.y}) >
        std::max(least, Tie::length))
      continue;
    Tie found = outline.tie_to(point);
    least = std::min(least, found.gap);
    if (found.gap >= ties[place].gap) continue;
    found.advance = glm::dot(other.velocity, found.outward);
    found.give = own.guest.party == other.guest.party ? 0.5F : give_of(own, other);
    ties[place] = found;
  }
  return least;
}

// Ties only dent and tip. Past them the two bodies collide as wholes, by weight and not by attitude.
float shove_on(const Walker& own, const Walker& other, float gap) {
  constexpr float nearest = 0.012F;
  constexpr float rate = 30;
  if (gap >= nearest) return 0;
  const float away = own.position().x > other.position().x ? 1 : -1;
  const float closing = away * (other.velocity.x - own.velocity.x);
  const float share = square(other.height) / (square(own.height) + square(other.height));
  return away * share *
         std::max(0.0F, square(rate) * (nearest - gap) + rate * closing * saturate(100 * (nearest - gap)));
}

}  // namespace

const Walker* neighbor(const Walkers& walkers, size_t index, size_t side) {
  do index += side == 0 ? ~size_t{0} : 1;
  while (index < walkers.size() && walkers[index].mode == Mode::lift);
  return index < walkers.size() ? &walkers[index] : nullptr;
}

Touch feel(const Walkers& walkers, size_t index) {
  // A tall one may lean right over a child.
  constexpr size_t furthest = 3;
  const Walker& own = walkers[index];
  Touch touch;
  for (size_t other = index - std::min(index, furthest); other < std::min(walkers.size(), index + furthest + 1);
       ++other) {
    if (other == index) continue;
    float gap = tie(own, walkers[other], touch.ties);
    // The other's hand may be poking in between this one's points.
    if (gap < 2 * Tie::length) {
      Ties theirs;
      gap = std::min(gap, tie(walkers[other], own, theirs));
    }
    touch.shove += shove_on(own, walkers[other], gap);
    const size_t side = other > index ? 1 : 0;
    if (&walkers[other] == neighbor(walkers, index, side)) touch.gaps[side] = gap;
  }
  return touch;
}

}  // namespace throng::sim
