#pragma once

#include <memory>
#include <vector>

#include "base/bytes.h"
#include "base/random.h"
#include "stage/snapshot.h"

namespace throng::sim {

// One member of a population at one moment.
struct Agent {
  uint32_t id = 0;
  stage::Pose pose;
  Vec3 velocity{0};
};

struct Measures {
  size_t count = 0;
  Vec3 center{0};
  // The root mean square of the distances from the center.
  double radius = 0;
  // The length of the mean heading: 1 when all swim the same way.
  double polarization = 0;
  // The length of the mean of (direction from the center) x heading: 1 in a perfect mill.
  double rotation = 0;
};

class Population;

// A population's parameters at one moment.
class PopulationPlan {
 public:
  virtual ~PopulationPlan() = default;
  virtual void describe(config::Table& table) = 0;
  virtual std::unique_ptr<Population> create(Key key) const = 0;

  std::shared_ptr<const shape::BodyPlan> body;
  std::shared_ptr<const stage::MaterialKind> material;
};

const config::Kinds<PopulationPlan>& population_kinds();

struct Tick {
  // Counted from cue time 0, so the warm-up's steps are negative.
  int64_t step;
  float seconds;
};

class Population {
 public:
  virtual ~Population() = default;

  // Takes new parameters, of the kind that created it, from the next step on.
  virtual void retune(const PopulationPlan& plan) = 0;
  virtual void step(Tick tick) = 0;

  virtual void save(ByteWriter& out) const = 0;
  virtual void load(ByteReader& in) = 0;

  virtual size_t count() const = 0;
  // In order of id, a share of the way through the last step. Before any step, only 1 is allowed.
  virtual std::vector<Agent> agents(float share) const = 0;
};

Measures measure(const std::vector<Agent>& agents);

// Pairs each agent at shutter open with itself at shutter close.
std::vector<stage::Instance> instances(const std::vector<Agent>& open, const std::vector<Agent>& close);

}  // namespace throng::sim
