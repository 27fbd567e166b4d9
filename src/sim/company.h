#pragma once

#include "base/lists.h"
#include "base/random.h"
#include "config/table.h"
#include "sim/audience/visitor.h"
#include "sim/hull.h"
#include "sim/scenery.h"
#include "sim/steadier.h"
#include "stage/bubbles.h"

// What populations know of each other, and what they do to each other.
namespace throng::sim {

// What others see of an agent in a crowd.
struct Neighbor {
  Vec3 position;
  Vec3 heading;
};

// One body, as a tube.
struct Figure {
  uint32_t id;
  // From the nose to the tail.
  std::array<Vec3, 4> chain;
  float radius;
  float length;
  Vec3 velocity;
  // Whether it is coming on with a mouth as wide as itself.
  bool engulfing;
};

// Where a path cue would have a creature, or with no id a flock's center, as a step begins.
struct Lead {
  std::optional<uint32_t> id;
  Vec3 position;
  Vec3 velocity;
  // And where so many seconds later.
  Vec3 ahead;
  float foresight;
};

// A population, as it stood at the end of the last step.
struct Presence {
  std::string name;
  size_t count = 0;
  // Of its main body, without stragglers. The radius is a root mean square.
  Vec3 center{0};
  float radius = 0;
  Steadier centers;
  std::vector<stage::Puff> puffs{};
  // Whether it keeps clear of the others that are.
  bool solid = false;
  // In order of id. Only fish in a tank have them.
  std::vector<Hull> hulls{};
  // These are filled in only if somebody needs them.
  std::vector<Figure> figures{};
  std::vector<Neighbor> members{};
  // In order of id.
  std::vector<std::pair<uint32_t, stage::Pose>> poses{};
  std::shared_ptr<const shape::BodyPlan> body{};
  // For the coming step.
  std::vector<Lead> leads{};
};

struct Company {
  // The height of the water's surface.
  float surface = 0;
  // The water in the tank; empty if there is none.
  Box tank;
  // Empty unless somebody needs it.
  Scenery scenery;
  Room room;
  // For what populations must agree on.
  Key key{0};
  std::vector<Visitor> visitors;
  std::vector<Presence> all;

  size_t index_of(const std::string& name) const { return position_in(all, name, &Presence::name); }
  const Presence& named(const std::string& name) const { return all.at(index_of(name)); }
};

// What a population asks of the world.
struct Needs {
  enum class Detail { center, figures, members, poses };
  struct Interest {
    std::string name;
    Detail detail;
    config::Place place;
  };

  std::vector<Interest> interests;
  // Set if it cannot do without water.
  std::optional<config::Place> water;
  // Or without a tank.
  std::optional<config::Place> tank;
  // Or without a room.
  std::optional<config::Place> room;
  bool scenery = false;
  // The props that it names, and those of them that it lands on.
  std::vector<std::pair<std::string, config::Place>> props;
  std::vector<std::string> perches;
  bool solid = false;
  bool mind = false;
  bool errand = false;
  bool guise = false;
  // The cues that it answers.
  std::vector<std::string> actions;

  void use(const std::vector<std::string>& names, const config::Place& place) {
    for (const std::string& name : names) props.emplace_back(name, place);
    scenery = scenery || !names.empty();
  }
  void watch(const std::vector<std::string>& names, Detail detail, const config::Place& place) {
    for (const std::string& name : names) interests.push_back({name, detail, place});
  }
};

struct Waypoint {
  double at = 0;
  Vec3 position{0};

  void describe(config::Table& table);
};

// What a cue asks of a population.
struct Action {
  std::string kind;
  // A pinned character or a group.
  std::string name;
  std::optional<int> id;
  std::optional<float> x;
  std::optional<float> mutation;
  std::optional<Vec3> position{};
  std::vector<Waypoint> through{};
};

// Something that a sound designer could cut to.
struct Event {
  std::string_view kind;
  uint32_t id;
  Vec3 position;
  // For a catch.
  std::string prey{};
  uint32_t count = 0;
  // For a bump or a stare: who bore it.
  std::optional<uint32_t> other{};
  // The world fills these in.
  std::string population{};
  double time = 0;
};

// A mouth that is closing on whatever is within its reach.
struct Bite {
  uint32_t id;
  std::vector<std::string> prey;
  Vec3 mouth;
  float reach;
  uint32_t most;
};

// What a population did in a step.
struct Deeds {
  std::vector<Event> events;
  std::vector<Bite> bites;
  // A flock's own: those who are to have a young one, by their places in its arrays.
  std::vector<uint32_t> parents{};
};

}  // namespace throng::sim
