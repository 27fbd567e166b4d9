#include "sim/contacts.h"

namespace throng::sim {
namespace {

// With room for the swimming wave, which the chain leaves out and which is widest at the tail.
float clearance_of(const Figure& figure, size_t link) {
  return figure.radius * (link + 1 == figure.chain.size() ? 1.5F : 1.15F);
}

// How far the second must move to clear the first, if at all.
std::optional<Vec3> push_between(const Figure& a, const Figure& b) {
  std::optional<Vec3> push;
  float deepest = 0;
  for (size_t one = 1; one < a.chain.size(); ++one) {
    for (size_t other = 1; other < b.chain.size(); ++other) {
      const Vec3 gap = gap_between(a.chain[one - 1], a.chain[one], b.chain[other - 1], b.chain[other]);
      const float clearance = clearance_of(a, one) + clearance_of(b, other);
      const float overlap = clearance - glm::length(gap);
      if (overlap <= deepest) continue;
      deepest = overlap;
      push = normalize_or(gap, world_up) * (overlap + 0.01F * clearance);
    }
  }
  return push;
}

}  // namespace

std::vector<Vec3> part(std::vector<Figure> figures) {
  constexpr int most_rounds = 24;
  std::vector<Vec3> moves(figures.size(), Vec3(0));
  const auto move = [&](size_t index, Vec3 by) {
    moves[index] += by;
    for (Vec3& point : figures[index].chain) point += by;
  };
  const auto weight = [](const Figure& figure) { return figure.length * square(figure.radius); };
  bool touching = true;
  for (int round = 0; round < most_rounds && std::exchange(touching, false); ++round) {
    for (size_t one = 0; one < figures.size(); ++one) {
      for (size_t other = 0; other < one; ++other) {
        const Figure& a = figures[one];
        const Figure& b = figures[other];
        if (length_squared(b.chain[1] - a.chain[1]) >
            square(0.7F * (a.length + b.length) + 1.5F * (a.radius + b.radius)))
          continue;
        const std::optional<Vec3> push = push_between(a, b);
        if (!push) continue;
        const float share = weight(a) / (weight(a) + weight(b));
        move(one, *push * (share - 1));
        move(other, *push * share);
        touching = true;
      }
    }
  }
  return moves;
}

}  // namespace throng::sim
