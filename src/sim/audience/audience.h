#pragma once

#include "base/random.h"
#include "sim/audience/track.h"
#include "sim/company.h"

namespace throng::sim {

struct AudiencePlan {
  std::optional<Path> track;
  int crowd = 0;
  float touches = 0.4F;

  void describe(config::Table& table);
};

// Everybody in the room: those of the track, the wandering crowd, and those whom cues have sent.
class Audience {
 public:
  // Throws InputError.
  Audience(const AudiencePlan& plan, const Room& room, Key key);

  void retune(const AudiencePlan& plan) { plan_ = plan; }
  void act(const Action& action, double time);
  // At the second time, with the touches that have begun since the first.
  std::vector<Visitor> visitors(double before, double now) const;
  void save(ByteWriter& out) const { out.put_list<Guest>(guests_); }
  void load(ByteReader& in) { guests_ = in.get_list<Guest>(); }

 private:
  // One whom a cue has sent, or a touch with nobody behind it. It is saved as its bytes.
  struct Guest {
    double since;
    uint32_t id;
    uint32_t touching;
    Vec3 from;
    Vec3 to;

    Vec3 at(double time) const;
  };

  Visitor visitor(uint32_t id, Vec3 position, bool touching, bool began) const;
  Track::Sample wanderer(int number, double time) const;

  AudiencePlan plan_;
  Room room_;
  Key key_;
  std::vector<Track> tracks_;
  std::vector<Guest> guests_;
};

}  // namespace throng::sim
