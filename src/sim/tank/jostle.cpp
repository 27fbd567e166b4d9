#include "sim/tank/jostle.h"

#include "sim/tank/confines.h"

namespace throng::sim {
namespace {

// They are pushed this far clear, which leaves room to be pushed again by something else.
float skin_of(const Hull& hull) { return 0.003F * hull.length; }

float weight_of(const Hull& hull) { return hull.length * hull.balls[1].inner * hull.balls[1].outer; }

class Crush {
 public:
  Crush(std::span<Jostler> all, const Company& company) : all_(all), company_(company), stirred_(all.size(), true) {
    for (const Jostler& each : all) bounds_.push_back(each.hull.bounds());
  }

  // Each of these looks at those who have been stirred, and returns whether it stirred any.
  bool push() {
    return visit(
        [&](size_t one, size_t other) {
          const Hull& a = all_[one].hull;
          const Hull& b = all_[other].hull;
          const float skin = skin_of(a) + skin_of(b);
          const Gap gap = gap_of(a, b, skin);
          if (gap.width >= 0.5F * skin) return;
          const float share = std::clamp(weight_of(a) / (weight_of(a) + weight_of(b)), 0.03F, 0.97F);
          move(one, gap.way * ((skin - gap.width) * (share - 1)));
          move(other, gap.way * ((skin - gap.width) * share));
        },
        [&](size_t one) {
          const float skin = skin_of(all_[one].hull);
          if (const Gap gap = clearance(all_[one].hull); gap.width < 0.5F * skin)
            move(one, gap.way * (skin - gap.width));
        });
  }

  // Going back helps only if things were better then. A prop may have been moved onto a fish.
  bool recall() {
    return visit(
        [&](size_t one, size_t other) {
          const Jostler& a = all_[one];
          const Jostler& b = all_[other];
          if (a.earlier == nullptr || b.earlier == nullptr || gap_of(a.hull, b.hull, 0).width >= 0 ||
              gap_of(*a.earlier, *b.earlier, 0).width < 0)
            return;
          put_back(one);
          put_back(other);
        },
        [&](size_t one) {
          const Jostler& own = all_[one];
          if (own.earlier != nullptr && clearance(own.hull).width < 0 && clearance(*own.earlier).width >= 0)
            put_back(one);
        });
  }

 private:
  template <typename Pair, typename Single>
  bool visit(const Pair& pair, const Single& single) {
    const std::vector<bool> due = std::exchange(stirred_, std::vector<bool>(all_.size(), false));
    for (size_t one = 0; one < all_.size(); ++one)
      for (size_t other = 0; other < all_.size() && due[one]; ++other)
        if ((other < one || !due[other]) && bounds_[one].touches(bounds_[other])) pair(one, other);
    for (size_t one = 0; one < all_.size(); ++one)
      if (due[one] || stirred_[one]) single(one);
    return std::ranges::contains(stirred_, true);
  }

  Gap clearance(const Hull& hull) const {
    return Confines(company_, hull.bounds().grown(skin_of(hull))).clearance(hull, skin_of(hull));
  }

  void stir(size_t index) {
    bounds_[index] = all_[index].hull.bounds();
    stirred_[index] = true;
  }

  void move(size_t index, Vec3 by) {
    all_[index].hull.shift(by);
    all_[index].moved += by;
    stir(index);
  }

  void put_back(size_t index) {
    if (std::exchange(all_[index].recalled, true)) return;
    all_[index].hull = *all_[index].earlier;
    stir(index);
  }

  std::span<Jostler> all_;
  const Company& company_;
  std::vector<Box> bounds_;
  std::vector<bool> stirred_;
};

}  // namespace

void jostle(std::span<Jostler> all, const Company& company) {
  constexpr int most_rounds = 20;
  Crush crush(all, company);
  for (int round = 0; round < most_rounds; ++round)
    if (!crush.push()) return;
  while (crush.recall()) {
  }
}

}  // namespace throng::sim
