#pragma once

#include "config/table.h"

namespace throng::stage {

// Every surface is a blend of a matte coat and a blurred mirror. A kind of material sets the blend.
struct Material {
  Rgb color{0.6F};
  float mirror = 0;
  float roughness = 0.4F;
  // The side of a checker's squares, or 0 for a plain color.
  float square = 0;
  Rgb other{0.1F};
  // For froth: the share of the daylight round it that it scatters every way, lit side or not.
  float milkiness = 0;

  // At a point of the surface, averaged over a square of side `footprint`.
  Rgb checkered(Vec2 point, float footprint) const;
};

struct MaterialKind : Material {
  virtual ~MaterialKind() = default;
  virtual void describe(config::Table& table) = 0;
};

// The same kinds, with a different one for when `type` is left out.
const config::Kinds<MaterialKind>& usually_matte();
const config::Kinds<MaterialKind>& usually_silvery();

}  // namespace throng::stage
