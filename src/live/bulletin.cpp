#include "live/bulletin.h"

namespace throng::live {

void Bulletin::post(std::string body, std::string caption) {
  const std::scoped_lock hold(lock_);
  if (body == latest_->body && caption == latest_->caption) return;
  latest_ = std::make_shared<Edition>(Edition{latest_->number + 1, std::move(body), std::move(caption)});
  posted_.notify_all();
}

std::shared_ptr<const Bulletin::Edition> Bulletin::wait(int64_t seen, std::chrono::duration<double> longest) const {
  std::unique_lock hold(lock_);
  posted_.wait_for(hold, longest, [&] { return latest_->number != seen; });
  return latest_;
}

}  // namespace throng::live
