#pragma once

#include "render/settings.h"
#include "render/shader.h"

namespace throng::render {

// Where and when a pixel is sampled. Every pixel uses the same places; its key shuffles how they pair
// with moments and chances, which turns banding into fine noise that holds still from frame to frame.
class Pattern {
 public:
  struct Point {
    Vec2 offset;
    float time;
    Chance chance;
  };

  // Of 1, 4, 8 or 32 samples.
  Pattern(int count, const Settings& settings);

  uint32_t count() const { return count_; }

  Point point(uint32_t key, uint32_t index) const {
    const Entry& entry = entries_[index];
    const uint32_t last = count_ - 1;
    const Entry& partner = entries_[(index * 5 + (key >> 8U)) & last];
    // The turns of the disc, and the shifts of the square, stand for a whole random number each.
    const Vec2 turn = turns_[key >> 26U];
    const Vec2 sun(partner.disc.x * turn.x - partner.disc.y * turn.y, partner.disc.x * turn.y + partner.disc.y * turn.x);
    const float jitter = unit_float(key << 12U);
    const float moment = count_ == 1 ? 0.5F : (static_cast<float>(entry.moment ^ (key & last)) + jitter) * share_;
    const Vec2 mirror(partner.square.x + (jitter - 0.5F) * share_, fraction(partner.square.y + unit_float(key)));
    return {entry.offset, moment, {sun, mirror}};
  }

 private:
  struct Entry {
    Vec2 offset;
    uint32_t moment;
    Vec2 square;
    Vec2 disc;
  };

  uint32_t count_;
  float share_;
  std::vector<Entry> entries_;
  std::array<Vec2, 64> turns_{};
};

}  // namespace throng::render
