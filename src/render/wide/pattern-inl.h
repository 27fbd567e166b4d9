#if defined(THRONG_RENDER_PATTERN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_PATTERN_INL_H
#undef THRONG_RENDER_PATTERN_INL_H
#else
#define THRONG_RENDER_PATTERN_INL_H
#endif

#include "render/settings.h"
#include "render/wide/lattice-inl.h"
#include "render/wide/samples-inl.h"
#include "render/wide/sampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

HWY_INLINE Whole keys_of(const Pixels& pixels) { return scrambled(scrambled(pixels.x) + pixels.y); }

// Where and when a pixel is sampled. Every pixel uses the same places; its key shuffles how they pair
// with moments and chances, which turns banding into fine noise that holds still from frame to frame.
class Pattern {
 public:
  // Of 1, 4, 8, 16 or 32 samples. A packet has a run of them for each of its pixels, or half of them for one.
  Pattern(int count, const Settings& settings) : count_(count) {
    // One sample in each row and each column, spread as far apart as that allows.
    constexpr std::array rows_of_four{1, 3, 0, 2};
    const int stride = count == 8 ? 3 : count == 16 ? 5 : 7;
    for (size_t place = 0; place < 2 * packet_size; ++place) {
      const int index = static_cast<int>(place) % count;
      const int row = count == 4 ? rows_of_four[index] : (index * stride + 1) % count;
      const Vec2 offset = settings.pixel_offset((Vec2(index, row) + 0.5F) / static_cast<float>(count));
      Half& half = halves_[place / packet_size];
      half.across[place % packet_size] = offset.x;
      half.down[place % packet_size] = offset.y;
      half.moments[place % packet_size] = static_cast<int32_t>(uint64_t{reverse_bits(index)} * count >> 32U);
    }
  }

  int count() const { return count_; }
  size_t run() const { return std::min<size_t>(count_, packet_size); }
  size_t halves() const { return count_ / run(); }

  HWY_INLINE Wide2 offsets(size_t half) const { return {Wide(halves_[half].across), Wide(halves_[half].down)}; }

  HWY_INLINE Wide times(const Whole& keys, size_t half) const {
    if (count_ == 1) return 0.5F;
    return (real((Whole(halves_[half].moments) ^ keys) & (count_ - 1)) + unit_of(keys << 12)) *
           (1.0F / static_cast<float>(count_));
  }

  HWY_INLINE Chances chances(const Whole& keys, size_t half) const {
    const Whole index = lane_numbers() + static_cast<int32_t>(half * packet_size);
    const Wide2 even = lattice_points((index * 5 + (keys >> 8)) & (count_ - 1), count_);
    const Wide around = even.y + unit_of(keys);
    return {in_disc({even.x, around}),
            {even.x + (unit_of(keys << 12) - 0.5F) * (1.0F / static_cast<float>(count_)),
             fraction(even.y + unit_of(keys << 6))},
            0};
  }

 private:
  struct Half {
    Packet<float> across;
    Packet<float> down;
    Packet<int32_t> moments;
  };

  int count_;
  std::array<Half, 2> halves_{};
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
