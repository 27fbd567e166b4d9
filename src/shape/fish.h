#pragma once

#include "shape/body.h"
#include "shape/profile.h"

namespace throng::shape {

// Sizes and places are shares of the whole length; "along" runs from 0 at the nose to 1 at the tail's tip.
struct FishOutline {
  float height = 0.17F;
  float width = 0.095F;
  float deepest = 0.37F;
  float snout = 0.72F;
  float waist = 0.3F;
  float belly = 0.56F;
  Profile top;
  Profile bottom;

  void describe(config::Table& table);
};

// What a fin's web looks like.
struct FinWeb {
  std::optional<Rgb> color;
  std::optional<Rgb> rim;
  float rim_width = 0.1F;
  float clear = 0;
  int rays = 18;

  void describe(config::Table& table);
};

struct FishTail {
  float length = 0.18F;
  float height = 0.22F;
  float fork = 0.62F;
  FinWeb web;

  void describe(config::Table& table);
};

struct FishFin {
  float at = 0;
  float length = 0;
  float height = 0;
  float taper = 0.75F;
  Vec2 rake{40, 60};
  Profile edge{};
  FinWeb web{};

  void describe(config::Table& table);
};

struct FishEye {
  float at = 0.062F;
  float size = 0.042F;
  float height = 0.2F;
  float bulge = 0;
  Rgb color{0.75F, 0.72F, 0.55F};

  void describe(config::Table& table);
};

// An oval of color, as seen from the side.
struct FishPatch {
  enum class On { all, body, fins };

  Vec2 center{0.5F, 0};
  Vec2 size{0.1F};
  float lean = 0;
  float bow = 0;
  float blur = 0.002F;
  Rgb color{1};
  float border = 0;
  On on = On::all;

  void describe(config::Table& table);
};

struct FishMarkings {
  Rgb back{0.01F, 0.035F, 0.05F};
  Rgb band{0.07F, 0.3F, 0.4F};
  Rgb flank{0.86F, 0.88F, 0.88F};
  Rgb belly{0.9F, 0.9F, 0.87F};
  Rgb fins{0.3F, 0.36F, 0.38F};
  Rgb ink{0.015F, 0.03F, 0.045F};
  float back_depth = 0.26F;
  int spots = 9;
  int stripes = 0;
  int bars = 0;
  int scales = 44;
  float silver = 1;
  std::vector<FishPatch> patches;

  void describe(config::Table& table);
};

enum class Fin { tail, dorsal, anal, pelvic, pectoral };

class Fish final : public BodyPlan {
 public:
  // The body's cross-section, in lengths from its axis.
  struct Section {
    float top;
    float bottom;
    float half_width;
  };

  float length = 0.18F;
  FishOutline outline;
  FishTail tail;
  FishFin dorsal{0.36F, 0.125F, 0.085F};
  FishFin anal{0.64F, 0.12F, 0.035F, 0.55F};
  FishFin pelvic{0.44F, 0.035F, 0.06F, 0.5F, {55, 75}};
  FishFin pectoral{0.2F, 0.03F, 0.115F, 0.55F, {76, 51}};
  FishEye eye;
  FishMarkings markings;
  Spine swim;
  int detail = 1;

  void describe(config::Table& table) override;
  Spine spine() const override;
  Body build() const override;

  // Where the flesh ends, inside the tail fin.
  float body_end() const { return 1 - 0.8F * tail.length; }
  Section section(float along) const;
  // Points are (x, y, along), on the left side. `around` is radians from the top of the back.
  Vec3 skin_point(float along, float around) const;
  // By shares across the fin from its first ray, and out along a ray.
  Vec3 fin_point(Fin which, float across, float outward) const;
  // Of any but the tail.
  const FishFin& fin(Fin which) const;
  // Along and up.
  Vec2 eye_center() const { return {eye.at, eye.height * section(eye.at).top}; }
};

// In fish_mesh.cpp. `detail` multiplies the number of segments.
Mesh fish_mesh(const Fish& fish, int detail);
Limbs fish_limbs(const Fish& fish);

// In fish_skin.cpp. The texture holds the body seen from the side, and above it the fins and the eye.
Texture fish_skin(const Fish& fish);
Vec2 flank_uv(const Fish& fish, float along, float height);
Vec2 fin_uv(Fin fin, float across, float outward);
// `reach` is from its middle, in radii of the iris, up to two.
Vec2 eye_uv(float reach);

}  // namespace throng::shape
