#pragma once

#include "media/image.h"
#include "render/cast.h"

namespace throng::render {

// What the samples of a pixel add up besides its light: the water's part of that, and each population's cover. As they
// come from the very same samples, they sum to the picture and its alpha.
class Tally {
 public:
  // Nothing at all.
  Tally() = default;
  Tally(const Settings& settings, const std::vector<std::string>& populations, const Cast& cast,
        const stage::Snapshot& snapshot);

  // With no values.
  const std::vector<media::Pass>& passes() const { return passes_; }
  bool has_mattes() const { return passes_.size() > first_matte_; }

  // `sums` has an item for each pass. The body may be Hit::nothing.
  void add_water(std::span<Vec4> sums, Rgb water) const {
    if (first_matte_ > 0) sums[0] += Vec4(water, 0);
  }
  void add_cover(std::span<Vec4> sums, uint32_t body, float cover) const {
    if (!has_mattes() || (body == Hit::nothing && clear_)) return;
    const uint32_t matte = body == Hit::nothing ? mattes_.back() : mattes_[body];
    sums[first_matte_ + matte / 4][static_cast<int>(matte % 4)] += cover;
  }

 private:
  std::vector<media::Pass> passes_;
  size_t first_matte_ = 0;
  bool clear_ = false;
  // By actor, and then the environment's.
  std::vector<uint32_t> mattes_;
};

media::Pass glow_pass();

// Gives the image its third light pass: what is neither water nor glow.
void add_base_pass(media::Image& image);

}  // namespace throng::render
