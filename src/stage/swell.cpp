#include "stage/swell.h"

#include "base/random.h"

namespace throng::stage {

Swell::Swell(const Water& water, double time) {
  float wavelength = 31;
  for (size_t wave = 0; wave < count; ++wave, wavelength *= 0.73F) {
    const Key key = Key(wave).with("swell");
    // Shorter waves stray further from the wind.
    const Vec2 way = exact::circle(0.9F + (wave % 2 == 0 ? 1.0F : -1.0F) * (0.15F + 0.16F * static_cast<float>(wave)) *
                                              key.between(0.5F, 1));
    across_[wave] = way.x / wavelength;
    along_[wave] = way.y / wavelength;
    const double turns = key.with("phase").uniform() - 0.7 * time * std::sqrt(gravity / (2 * pi * wavelength));
    phases_[wave] = static_cast<float>(turns - std::floor(turns));
    heights_[wave] = water.swell * wavelength / 120;
    reach_ += heights_[wave];
  }
}

}  // namespace throng::stage
