#pragma once

#include "render/light.h"
#include "render/patch.h"
#include "render/settings.h"

namespace throng::render {

// Where and when a pixel is sampled. Every pixel uses the same places; its key shuffles how they pair
// with moments and chances, which turns banding into fine noise that holds still from frame to frame.
class Pattern {
 public:
  struct Shuffle {
    uint32_t moments;
    uint32_t partners;
    float jitter;
    float shift;
    Vec2 turn;
  };

  // Of 1, 4, 8, 16 or 32 samples.
  Pattern(int count, const Settings& settings);

  uint32_t count() const { return count_; }

  Shuffle shuffle(uint32_t key) const {
    return {key & (count_ - 1), key >> 8U, unit_float(key << 12U), unit_float(key), turns_[key >> 26U]};
  }

  Vec2 offset(uint32_t index) const { return entries_[index].offset; }

  float time(const Shuffle& shuffle, uint32_t index) const {
    return count_ == 1 ? 0.5F
                       : (static_cast<float>(entries_[index].moment ^ shuffle.moments) + shuffle.jitter) * share_;
  }

  Chance chance(const Shuffle& shuffle, uint32_t index) const {
    const Entry& partner = entries_[(index * 5 + shuffle.partners) & (count_ - 1)];
    const Vec2 turn = shuffle.turn;
    return {{partner.disc.x * turn.x - partner.disc.y * turn.y, partner.disc.x * turn.y + partner.disc.y * turn.x},
            {partner.square.x + (shuffle.jitter - 0.5F) * share_, fraction(partner.square.y + shuffle.shift)}};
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
