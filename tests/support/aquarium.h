#pragma once

#include "sim/tank/tank.h"
#include "support/played.h"

namespace throng::test {

class Aquarium : public Played {
 public:
  explicit Aquarium(job::Take take) : Played(std::move(take)) {}
  // The shipped scene's tangs alone, as many as have places, in its tank with no props.
  static Aquarium of_tangs(int count, const std::string& places, std::vector<std::string> sets = {}) {
    sets.insert(sets.begin(), {"warm_up=0", "cues=[]", "props={}", "populations.danios.count=0",
                               "populations.clownfish.count=0", "populations.angelfish.count=0",
                               "populations.tangs.size_spread=0", fmt::format("populations.tangs.count={}", count),
                               fmt::format("populations.tangs.places=[{}]", places)});
    return Aquarium(shipped_take("aquarium", sets));
  }

  const sim::Tank& tank(size_t population = 0) const {
    return dynamic_cast<const sim::Tank&>(*world().populations()[population].value);
  }
  const sim::Swimmer& fish(size_t index = 0) const { return tank().swimmers().at(index); }
};

}  // namespace throng::test
