#pragma once

#include <memory>
#include <vector>

#include "base/bytes.h"
#include "base/random.h"
#include "shape/character/character.h"
#include "sim/company.h"
#include "sim/leg.h"
#include "sim/mind.h"
#include "stage/thin.h"

namespace throng::sim {

// One member of a population at one moment.
struct Agent {
  uint32_t id = 0;
  stage::Pose pose;
  Vec3 velocity{0};
  Mode mode = Mode::cruise;
  // Set if it is a soft one, with a body of its own.
  std::shared_ptr<const shape::Character> character{};
  // How far it has changed into its other body.
  float guise = 0;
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
  // How many are in each.
  std::array<size_t, mode_names.size()> modes{};
};

class Population;

// A population's parameters at one moment.
class PopulationPlan {
 public:
  virtual ~PopulationPlan() = default;
  virtual void describe(config::Table& table) = 0;
  virtual Needs needs() const = 0;
  bool answers(std::string_view action) const;
  // What is wrong with a cue of a kind that it answers, or nothing.
  virtual std::string fault_in(const Action& /*action*/, const std::optional<Box>& /*tank*/) const { return ""; }
  virtual std::unique_ptr<Population> create(Key key) const = 0;

  // Null if each agent has its own.
  std::shared_ptr<const shape::BodyPlan> body;
  std::shared_ptr<const stage::MaterialKind> material;
  // What its agents may change into, if anything.
  struct Guise {
    std::shared_ptr<const shape::BodyPlan> body;
    std::shared_ptr<const stage::MaterialKind> material;

    void describe(config::Table& table);
  };
  std::optional<Guise> guise;
  std::vector<Rgb> palette;
  stage::Thin thin;

 protected:
  // The palette and the thinning.
  void describe_notes(config::Table& table);
  // Those, the body and the material. `usual` is for a procedural body; a model is matte unless told otherwise.
  void describe_looks(config::Table& table, const config::Kinds<stage::MaterialKind>& usual);
};

const config::Kinds<PopulationPlan>& population_kinds();

struct Tick {
  // Counted from cue time 0, so the warm-up's steps are negative.
  int64_t step;
  float seconds;
  // Its own place in the Company.
  size_t population;
};

class Population {
 public:
  virtual ~Population() = default;

  // Takes new parameters, of the kind that created it, from the next step on.
  virtual void retune(const PopulationPlan& plan) = 0;
  // Before the first step, for one that must see the world to find its places in it.
  virtual void settle_in(const Company& /*company*/) {}
  virtual Deeds step(Tick tick, const Company& company) = 0;
  // Answers a cue that its needs name.
  virtual void act(const Action& action) = 0;

  // Last of all, for one that stands on things that have moved.
  virtual void settle(Tick /*tick*/, const Company& /*company*/) {}
  // The world calls these once all have stepped. The first removes agents near a mouth, and returns how many.
  virtual uint32_t give_up(Vec3 /*mouth*/, float /*reach*/, uint32_t /*most*/) { return 0; }
  virtual void feed(uint32_t /*id*/) {}
  virtual void shove(uint32_t /*id*/, Vec3 /*offset*/) {}
  // Puts one back as it was before the step.
  virtual void recall(uint32_t /*id*/) {}
  virtual std::vector<Hull> hulls() const { return {}; }
  // Of one of them, or with no id of their center, for a path cue. Empty if there is no such one.
  virtual std::optional<Footing> footing(std::optional<uint32_t> /*id*/) const { return std::nullopt; }

  virtual void save(ByteWriter& out) const = 0;
  virtual void load(ByteReader& in) = 0;

  virtual size_t count() const = 0;
  // All of a Presence that is always filled in; and the two parts that are not.
  virtual void present(Presence& presence) const = 0;
  virtual std::vector<Figure> figures() const = 0;
  virtual void list_members(std::vector<Neighbor>& members) const = 0;
  virtual std::optional<Agent> member(uint32_t id) const = 0;
  // In order of id, a share of the way through the last step. Before any step, only 1 is allowed.
  virtual std::vector<Agent> agents(float share) const = 0;
  // What it brings to the stage besides them, and how it works.
  virtual std::vector<stage::Batch> fittings(float /*share*/) const { return {}; }
  virtual void sketch(float share, stage::Sketch& sketch) const = 0;
};

// From -1 to 1, most often near 0.
inline float inborn(Key key) { return key.with(0).uniform() - key.with(1).uniform(); }

Measures measure(const std::vector<Agent>& agents);

// Each shrunk by how far it is not in one of its two bodies, and left out if it is not at all.
std::vector<Agent> in_guise(std::vector<Agent> agents, bool other);

// The agents as they move from shutter open to close. With no body, each is sculpted by itself.
std::vector<stage::Batch> batches(const std::shared_ptr<const shape::Body>& body, const stage::Material& material,
                                  const std::vector<Agent>& open, const std::vector<Agent>& close);

}  // namespace throng::sim
