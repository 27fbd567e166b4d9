#pragma once

#include "job/take.h"

namespace throng::job {

// Makes a piece loop: its opening frames dissolve from what follows its end.
struct Loop {
  int64_t length = 0;
  // In frames.
  double blend = 0;

  float share_of_sequel(int64_t frame) const;
};

// The part of a take that needs no render: its grade and its overlays.
class Finisher {
 public:
  // Keeps a reference to the take. Throws InputError.
  Finisher(const Take& take, const layout::Layout& layout, double scale, Loop loop);

  // Gives the targets a frame's overlays, and returns its grade.
  media::Grade finish(int64_t frame, std::span<const render::Target> targets);

 private:
  const Take& take_;
  Loop loop_;
  Overlays overlays_;
};

}  // namespace throng::job
