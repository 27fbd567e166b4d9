#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

struct Flutter final : Behavior {
  float weight = 0.8F;
  float time = 0.5F;
  float glide = 0.3F;

  void describe(config::Table& table) override {
    table.add("weight", weight, "Strength of its whims").range(0, 100).cueable();
    table.add("time", time, "About how long each lasts").range(0.01, 100).unit("s");
    table.add("glide", glide, "Share of them in which it holds its wings still").range(0, 1).cueable();
  }

  // A way to veer, and last the lot that decides a glide.
  Vec4 whim_of(const FlockView& flock, Key whims, size_t agent) const {
    const Key own = whims.with(flock.agents.id[agent]);
    const double count = flock.time / (time * own.between(0.7F, 1.4F)) + own.with(0).uniform();
    const Key key = own.with(static_cast<uint64_t>(static_cast<int64_t>(std::floor(count))));
    return {2.0F * key.in_cube() - 1.0F, key.uniform()};
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Key whims = flock.key.with("flutter");
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const Vec4 whim = whim_of(flock, whims, agent);
      steering.add(agent, (whim.w < glide ? Vec3(0, -0.3F, 0) : Vec3(whim) + world_up * (0.3F * glide)) * weight);
    }
  }

  // A glide begins when the wings next come to where they are nearly flat.
  void follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const override {
    constexpr float flat = 0.53F;
    const Key whims = flock.key.with("flutter");
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const float before = flock.agents.phase[agent];
      if (fraction(flat - before + 1) <= fraction(moved.phase[agent] - before + 1) &&
          whim_of(flock, whims, agent).w < glide)
        moved.phase[agent] = flat;
    }
  }
};

}  // namespace

config::Kind<Behavior> flutter_behavior() {
  return config::Kind<Behavior>::of<Flutter>("flutter", "Veers at whim, and glides between bursts of flapping");
}

}  // namespace throng::sim
