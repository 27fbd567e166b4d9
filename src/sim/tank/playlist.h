#pragma once

#include "shape/clip.h"

namespace throng::sim {

using shape::Clip;

enum class Urgency : uint32_t { normal, quick, critical };

// The clips of one fish: the current, the pending and the final one, which shuffle down. It is saved as its bytes.
class Playlist {
 public:
  // By clip, the share of it that plays in a second, if nothing is urgent.
  using Tempo = std::array<float, shape::clip_names.size()>;

  Clip current() const { return current_; }
  Clip pending() const { return pending_; }
  Clip last() const { return last_; }
  float share() const { return share_; }
  // Whether the current one is only a little of a shallow turn, which counts as drifting.
  bool nudging() const { return depth_ < 1; }
  bool drifting() const { return current_ == Clip::drift || nudging(); }
  // Multiplies the current clip's rate.
  float hurry() const;

  // Makes it the final one. Asking for a turn or link that is playing asks for it again.
  void request(Clip clip, Urgency urgency);
  // If it is drifting and nothing is asked for: plays a turn as far as a share, and back.
  void nudge(Clip turn, float depth);
  // Plays a turn back to where it began.
  void back_out();
  // Returns whether a clip has begun.
  bool advance(float seconds, const Tempo& tempo);

 private:
  void route();
  void shuffle_down();
  bool waiting() const { return last_ != (nudging() ? Clip::drift : current_) || !shape::loops(last_); }

  Clip current_ = Clip::drift;
  Clip pending_ = Clip::drift;
  Clip last_ = Clip::drift;
  Urgency urgency_ = Urgency::normal;
  float share_ = 0;
  // The share at which it turns back, if that is under one; and the way that it is playing.
  float depth_ = 1;
  float way_ = 1;
};

}  // namespace throng::sim
