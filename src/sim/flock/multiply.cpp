#include "sim/flock/attention.h"

namespace throng::sim {
namespace {

struct Multiply final : Behavior {
  // Seconds to grow, and to dwindle.
  static constexpr float growing = 1;

  Attention attention{.when = Attention::When::touch, .reach = 1};
  float rate = 1;
  int most = 0;
  float life = 20;

  void describe(config::Table& table) override {
    attention.describe(table);
    table.add("rate", rate, "Young that each has").range(0, 100).unit("per s").cueable();
    table.add("most", most, "The flock's count at which it stops").range(0, 5e7).required().cueable();
    table.add("life", life, "About how long the young last, before they dwindle away")
        .range(2 * growing, 1e6)
        .unit("s")
        .cueable();
  }

  void declare(Needs& needs) const override {
    needs.room = attention.place;
    needs.errand = true;
  }

  std::unique_ptr<Memory> remember() const override { return std::make_unique<Memory>(); }

  // The parents are picked in one place, so that the cap is exact.
  std::any recall(const FlockView& flock, Memory& /*memory*/, Deeds& deeds) const override {
    const std::vector<Vec3> places = attention.places(flock.company);
    const Agents& agents = flock.agents;
    for (uint32_t agent = 0;
         agent < agents.count && !places.empty() && agents.count + deeds.parents.size() < static_cast<size_t>(most);
         ++agent)
      if (agents.errand[agent].growth == 1 && agents.mind[agent].mode == Mode::cruise &&
          attention.nearest(places, agents.position[agent]) != nullptr &&
          flock.draw("multiply", agent).uniform() < rate * flock.seconds)
        deeds.parents.push_back(agent);
    return {};
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Errand& errand = steering.errands[agent];
      if (errand.life == infinity) continue;
      if (errand.growth == 0 && errand.life > 2 * life)
        errand.life = life * (0.75F + 0.5F * flock.trait("life", agent));
      errand.life -= flock.seconds;
      errand.growth = saturate(std::min(errand.growth + flock.seconds / growing, errand.life / growing));
    }
  }
};

}  // namespace

config::Kind<Behavior> multiply_behavior() {
  return config::Kind<Behavior>::of<Multiply>("multiply", "Has young where a visitor is, which grow from nothing");
}

}  // namespace throng::sim
