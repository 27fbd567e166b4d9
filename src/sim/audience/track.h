#pragma once

#include <optional>
#include <vector>

#include "base/files.h"
#include "base/math.h"

namespace throng::sim {

// Of a hand on a wall, where only a place on the floor is known.
constexpr float hand_height = 1.4F;

// One visitor's way through the room.
struct Track {
  struct Sample {
    double time;
    Vec3 position;
    bool touching;
  };

  // In order of time.
  std::vector<Sample> samples;

  // Between the first and the last. A touch holds until the next sample.
  std::optional<Sample> at(double time) const;
  // Whether one begins after the first time, and by the second.
  bool touches_between(double after, double until) const;
};

// From a CSV file, in order of first appearance. Throws InputError.
std::vector<Track> read_tracks(const Path& file);

}  // namespace throng::sim
