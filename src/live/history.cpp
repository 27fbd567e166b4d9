#include "live/history.h"

namespace throng::live {

// One step short of a whole interval, since a picture needs the step before it. The very first is always kept.
bool History::wanted(int64_t step) const {
  return moments_.empty() || step == moments_.begin()->first || (step >= -1 && (step + 1) % steps_between_ == 0);
}

void History::offer(const job::Player& player) {
  const int64_t step = player.world().next_step();
  if (!wanted(step) || moments_.contains(step)) return;
  moments_.emplace(step, Moment{player.world().save(), player.rig()});
  while (bytes() > most_bytes_ && moments_.size() > 2) {
    steps_between_ *= 2;
    std::erase_if(moments_, [&](const auto& moment) { return !wanted(moment.first); });
  }
}

void History::bring_near(job::Player& player, int64_t step, bool trusted) const {
  auto found = moments_.lower_bound(step);
  if (found != moments_.begin()) --found;
  const int64_t now = player.world().next_step();
  if (!trusted || now > step || now < found->first) player.load(found->second.state, found->second.rig);
}

void History::forget_after(int64_t step) { moments_.erase(moments_.upper_bound(step), moments_.end()); }

size_t History::bytes() const {
  size_t sum = 0;
  for (const auto& [step, moment] : moments_) sum += moment.state.size();
  return sum;
}

}  // namespace throng::live
