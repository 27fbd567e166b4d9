#include "sim/tank/playlist.h"

#include "base/math.h"

namespace throng::sim {

using shape::Join;

float Playlist::hurry() const {
  constexpr std::array<float, 3> of_loops{1, 1.5F, 2.2F};
  constexpr std::array<float, 3> of_turns{1, 1.3F, 1.9F};
  constexpr std::array<float, 3> of_links{1, 2.5F, 5};
  const auto urgency = static_cast<size_t>(urgency_);
  if (nudging()) return waiting() ? of_links[urgency] : 0.25F;
  if (shape::loops(current_)) return waiting() ? of_loops[urgency] : 1;
  return (shape::links(current_) ? of_links : of_turns)[urgency];
}

void Playlist::route() {
  const Join reached = shape::last_pose(current_);
  const bool skips = current_ == Clip::fast && urgency_ == Urgency::critical && !shape::links(last_);
  if (reached == shape::first_pose(last_) || skips)
    pending_ = last_;
  else
    pending_ = reached == Join::still ? Clip::start : Clip::stop;
}

void Playlist::request(Clip clip, Urgency urgency) {
  last_ = clip;
  urgency_ = urgency;
  if (nudging() && waiting()) way_ = -1;
  route();
}

void Playlist::nudge(Clip turn, float depth) {
  if (current_ != Clip::drift || waiting()) return;
  current_ = turn;
  share_ = 0;
  depth_ = depth;
}

void Playlist::back_out() {
  if (shape::turns(current_)) way_ = -1;
}

void Playlist::shuffle_down() {
  current_ = pending_;
  share_ = 0;
  depth_ = way_ = 1;
  // What does not loop is followed by the loop that it ends on.
  if (current_ == last_ && !shape::loops(last_))
    last_ = shape::last_pose(last_) == Join::still ? Clip::drift : Clip::slow;
  route();
}

bool Playlist::advance(float seconds, const Tempo& tempo) {
  const auto rate = [&] { return tempo[static_cast<size_t>(current_)] * hurry(); };
  // Drift can be left at any time.
  if (current_ != Clip::drift || !waiting()) {
    share_ += way_ * rate() * seconds;
    if (nudging() && share_ >= depth_) {
      share_ = depth_;
      way_ = -1;
    }
    if (way_ > 0 ? share_ < 1 : share_ > 0) return false;
    seconds = (way_ > 0 ? share_ - 1 : -share_) / rate();
  }
  shuffle_down();
  share_ = std::min(0.5F, seconds * rate());
  return true;
}

}  // namespace throng::sim
