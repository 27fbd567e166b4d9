#pragma once

#include <memory>

#include "job/deliveries.h"
#include "job/ledger/ledger.h"

namespace throng::job {

// One video, or one sequence of image files.
class Output {
 public:
  struct Plan {
    Ledger ledger;
    DeliveryPtr delivery;
    media::PixelFormat pixels;
    // The frames that fall to this process, if it is a shard.
    std::optional<Frames> shard{};
    // The first of the whole picture's parts that it shows.
    size_t first_part = 0;
    // What the user should know about it.
    std::vector<std::string> remarks{};

    // Its delivery is null unless that is for a video.
    media::VideoFormat video_format() const {
      return {std::dynamic_pointer_cast<const media::VideoDelivery>(delivery), pixels, ledger.job().fps};
    }
  };

  // Throws InputError if anything would stop the frames from being written. Writes nothing yet.
  static std::unique_ptr<Output> open(const Plan& plan, std::FILE* messages);
  virtual ~Output() = default;

  const Ledger& ledger() const { return ledger_; }
  // The frames that this process has still to make.
  const Frames& work() const { return work_; }

  // Given each of those, in order, once the ledger is claimed.
  virtual void write(int64_t frame, const media::Pixels& pixels, const media::Grade& grade) = 0;
  virtual void finish(std::FILE* messages) = 0;

 protected:
  explicit Output(Ledger ledger) : ledger_(std::move(ledger)) {}
  void set_work(Frames frames) { work_ = std::move(frames); }

 private:
  Ledger ledger_;
  Frames work_;
};

}  // namespace throng::job
