#pragma once

#include "config/table.h"
#include "stage/grain.h"

namespace throng::stage {

// Every surface is a blend of a matte coat and a blurred mirror. A kind of material sets the blend.
struct Material {
  // A flat shape, painted on.
  struct Mark {
    Vec2 center{0};
    Vec2 size{1};
    float round = 0;
    Rgb color{1};

    void describe(config::Table& table);
  };

  Rgb color{0.6F};
  float mirror = 0;
  float roughness = 0.4F;
  // The side of a checker's squares, or 0 for a plain color.
  float square = 0;
  Rgb other{0.1F};
  // For froth: the share of the daylight round it that it scatters every way, lit side or not.
  float milkiness = 0;
  // Whether the mirror is a clear coat: colorless, and stronger at a slant.
  bool coat = false;
  std::vector<Mark> marks{};
  // Along the first coordinate; 0 is never.
  float repeat = 0;
  std::optional<Grain> grain{};
  // Whether nobody chose the color, so that it gives way to a model's own.
  bool yields = false;

  // At a point of the surface, averaged over a square of side `footprint`.
  Rgb color_at(Vec2 point, float footprint) const;
};

struct MaterialKind : Material {
  virtual ~MaterialKind() = default;
  virtual void describe(config::Table& table) = 0;
};

// The same kinds, with a different one for when `type` is left out.
const config::Kinds<MaterialKind>& usually_matte();
const config::Kinds<MaterialKind>& usually_silvery();
const config::Kinds<MaterialKind>& usually_glossy();

}  // namespace throng::stage
