#pragma once

#include <deque>

#include "base/bytes.h"
#include "base/math.h"

namespace throng::sim {

// Smooths a value that is given once a step. It forgets all but its last few seconds, so that a world which is
// loaded and one which has run from the start agree.
class Steadier {
 public:
  static constexpr float longest = 10;

  explicit Steadier(double step_rate) : step_rate_(step_rate) {}

  void add(Vec3 value);
  // A weighted mean over so many seconds, a share of the way through the last step.
  Vec3 mean(float seconds, float share = 1) const;
  // With each value replaced by change(value, the replacement of the one after it), from the newest back.
  template <typename Change>
  Steadier changed(Vec3 first, const Change& change) const {
    Steadier other = *this;
    for (Vec3& value : other.values_) value = first = change(value, first);
    return other;
  }

  void save(ByteWriter& out) const;
  void load(ByteReader& in);

 private:
  Vec3 mean_before(size_t skipped, float seconds) const;

  double step_rate_;
  // The newest first.
  std::deque<Vec3> values_;
};

}  // namespace throng::sim
