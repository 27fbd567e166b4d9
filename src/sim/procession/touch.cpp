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
#pragma omp simd reduction(+ : crossings)
    for (size_t edge = 0; edge < edges; ++edge) {
      const float x = point.x - x_[edge];
      const float y = point.y - y_[edge];
      const float foot = saturate((x * run_x_[edge] + y * run_y_[edge]) * per_span_[edge]);
      feet[edge] = foot;
      squared[edge] = square(x - run_x_[edge] * foot) + square(y - run_y_[edge] * foot);
      crossings += static_cast<int>(edge < Lattice::outline_size) & static_cast<int>((y < 0) != (y < run_y_[edge])) &
                   static_cast<int>((x * run_y_[edge] < y * run_x_[edge]) == (run_y_[edge] > 0));
    }
    const size_t edge = std::min_element(squared.begin(), squared.end()) - squared.begin();
    const Vec2 anchor = Vec2(x_[edge], y_[edge]) + Vec2(run_x_[edge], run_y_[edge]) * feet[edge];
    const float distance = std::sqrt(squared[edge]);
    const float gap = crossings % 2 == 0 ? distance : -distance;
    return {anchor,
            distance > 1e-4F ? (point - anchor) / gap : Vec2(run_y_[edge], -run_x_[edge]) * std::sqrt(per_span_[edge]),
            0, gap};
  }

 private:
  std::array<float, edges> x_{};
  std::array<float, edges> y_{};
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
  for (size_t place = 0; place < ties.size(); ++place) {
    const Vec2 point = own.now.lattice.points[Lattice::on_outline(place)];
    const float along = point.x + (own.origin - other.origin);
    if (std::max(other.box.low.x - along, along - other.box.high.x) > std::max(least, Tie::length)) continue;
    Tie found = outline.tie_to(point);
    least = std::min(least, found.gap);
    if (found.gap >= ties[place].gap) continue;
    found.advance = glm::dot(other.velocity, found.outward);
    found.give = own.guest.party == other.guest.party ? 0.5F : give_of(own, other);
    ties[place] = found;
  }
  return least;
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
    const float gap = tie(own, walkers[other], touch.ties);
    const size_t side = other > index ? 1 : 0;
    if (&walkers[other] == neighbor(walkers, index, side)) touch.gaps[side] = gap;
  }
  return touch;
}

}  // namespace throng::sim
