#pragma once

#include "sim/procession/manners.h"

namespace throng::sim {

// Makes up the parties, and brings them on.
class Usher {
 public:
  explicit Usher(Key key) : key_(key) {}

  // As the belt would be after a long run.
  void fill(const ProcessionPlan& plan, Walkers& walkers);
  // For spawn, sibling and group.
  void invite(const ProcessionPlan& plan, const Action& action, Walkers& walkers);
  // Lets the next in at the start of the belt, if there is room.
  void admit(Walkers& walkers, const Turn& turn);

  void save(ByteWriter& out) const;
  void load(ByteReader& in);

 private:
  // Each lists its members from the front. With no group, it is a loner.
  std::vector<Guest> new_party(const ProcessionPlan& plan, int32_t group);
  int32_t choose_group(const ProcessionPlan& plan) const;
  Heritage parent_for(const ProcessionPlan& plan, const Action& action, const Walkers& walkers) const;
  float room_before(const ProcessionPlan& plan, const Guest& guest, const Walker& ahead) const;
  bool drop_in(const ProcessionPlan& plan, const std::vector<Guest>& party, float place, Walkers& walkers);
  void add(const ProcessionPlan& plan, const Guest& guest, Vec2 place, Walkers& walkers);

  Key key_;
  uint32_t next_id_ = 0;
  uint32_t next_party_ = 0;
  // The last that a cue asked for; or failing that, the last to enter.
  Heritage previous_;
  bool cued_ = false;
  std::vector<Guest> waiting_;
  // Those before this id have been reported.
  uint32_t announced_ = 0;
};

}  // namespace throng::sim
