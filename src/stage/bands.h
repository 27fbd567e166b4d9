#pragma once

#include "config/table.h"

namespace throng::stage {

// Belts of cloud round a planet's own Y.
struct Bands {
  std::vector<Rgb> colors{{0.75F, 0.6F, 0.42F}, {0.45F, 0.22F, 0.1F}, {0.8F, 0.74F, 0.62F}, {0.55F, 0.36F, 0.2F}};
  float count = 14;
  float storms = 0.5F;

  void describe(config::Table& table);
  // At a point of the unit sphere.
  Rgb at(Vec3 point) const;
};

}  // namespace throng::stage
