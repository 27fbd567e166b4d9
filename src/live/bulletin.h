#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>

namespace throng::live {

// The latest edition of something, for other threads to wait for. A slow reader misses editions, and holds nobody up.
class Bulletin {
 public:
  struct Edition {
    // From 1; 0 if there has been none.
    int64_t number = 0;
    std::string body;
    // About the body, as JSON.
    std::string caption;
  };

  // Unless it is the same as the last.
  void post(std::string body, std::string caption = "{}");
  // The latest, as soon as that is another than the one seen, or after so long.
  std::shared_ptr<const Edition> wait(int64_t seen, std::chrono::duration<double> longest) const;

 private:
  mutable std::mutex lock_;
  mutable std::condition_variable posted_;
  std::shared_ptr<const Edition> latest_ = std::make_shared<Edition>();
};

// What a rehearsal tells its page.
struct Board {
  // JSON: where it has come to, and what can be done in this scene.
  Bulletin state;
  Bulletin desk;
  // JPEG.
  Bulletin picture;
};

}  // namespace throng::live
