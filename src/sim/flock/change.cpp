#include "sim/flock/attention.h"

namespace throng::sim {
namespace {

struct Change final : Behavior {
  Attention attention{.when = Attention::When::touch, .reach = 1};
  float time = 0.8F;
  float hold = 6;

  void describe(config::Table& table) override {
    attention.describe(table);
    table.add("time", time, "That the change takes, each way").range(0.01, 100).unit("s").cueable();
    table.add("hold", hold, "Until it begins to change back").range(0, 1e6).unit("s").cueable();
  }

  void declare(Needs& needs) const override {
    needs.room = attention.place;
    needs.errand = true;
    needs.guise = true;
  }

  std::any survey(const FlockView& flock) const override { return attention.places(flock.company); }

  void steer(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const auto& places = std::any_cast<const std::vector<Vec3>&>(survey);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Errand& errand = steering.errands[agent];
      errand.changing = std::max(0.0F, errand.changing - flock.seconds);
      if (attention.nearest(places, flock.agents.position[agent]) != nullptr)
        errand.changing = time + hold * (0.7F + 0.3F * flock.trait("change", agent));
      errand.guise = approach(errand.guise, errand.changing > 0 ? 1 : 0, flock.seconds / time);
    }
  }
};

}  // namespace

config::Kind<Behavior> change_behavior() {
  return config::Kind<Behavior>::of<Change>("change", "Takes on the flock's guise for a while, where a visitor is");
}

}  // namespace throng::sim
