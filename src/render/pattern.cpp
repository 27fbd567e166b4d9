#include "render/pattern.h"

namespace throng::render {

Pattern::Pattern(int count, const Settings& settings)
    : count_(static_cast<uint32_t>(count)), share_(1 / static_cast<float>(count)) {
  for (size_t index = 0; index < turns_.size(); ++index) turns_[index] = on_circle(static_cast<float>(index) / 64);
  // One sample in each row and each column, spread as far apart as that allows.
  constexpr std::array<uint32_t, 4> rows_of_four{1, 3, 0, 2};
  const uint32_t stride = count_ == 8 ? 3 : count_ == 16 ? 5 : 7;
  for (uint32_t index = 0; index < count_; ++index) {
    const uint32_t row = count_ == 4 ? rows_of_four[index] : (index * stride + 1) % count_;
    const Vec2 square = lattice_point(static_cast<int>(index), count);
    const auto moment = static_cast<uint32_t>(uint64_t{reverse_bits(index)} * count_ >> 32U);
    entries_.push_back(
        {settings.pixel_offset((Vec2(index, row) + 0.5F) * share_), moment, square, in_unit_disc(square)});
  }
}

}  // namespace throng::render
