#pragma once

#include "shape/body.h"

namespace throng::shape {

// Sizes and places are shares of the whole length; "along" runs from 0 at the nose to 1 at the tail's tip.
struct FishOutline {
  float height = 0.17F;
  float width = 0.095F;
  float deepest = 0.37F;
  float snout = 0.72F;
  float waist = 0.3F;
  float belly = 0.56F;

  void describe(config::Table& table);
};

struct FishTail {
  float length = 0.18F;
  float height = 0.22F;
  float fork = 0.62F;

  void describe(config::Table& table);
};

struct FishFin {
  float at = 0;
  float length = 0;
  float height = 0;
  float taper = 0.75F;

  void describe(config::Table& table);
};

struct FishEye {
  float at = 0.062F;
  float size = 0.042F;
  Rgb color{0.75F, 0.72F, 0.55F};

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

  void describe(config::Table& table);
};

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
  FishFin pelvic{0.44F, 0.035F, 0.06F, 0.5F};
  FishFin pectoral{0.2F, 0.03F, 0.115F, 0.55F};
  FishEye eye;
  FishMarkings markings;
  Spine swim;

  void describe(config::Table& table) override;
  Spine spine() const override;
  Body build() const override;

  // Where the flesh ends, inside the tail fin.
  float body_end() const { return 1 - 0.8F * tail.length; }
  Section section(float along) const;
};

// In fish_mesh.cpp. `detail` multiplies the number of segments.
Mesh fish_mesh(const Fish& fish, int detail);

// In fish_skin.cpp. The texture holds the body seen from the side, and above it the two skins that the fins share.
Texture fish_skin(const Fish& fish);
Vec2 flank_uv(const Fish& fish, float along, float height);
enum class FinSkin { keel, paired };
Vec2 fin_uv(FinSkin skin, float across, float outward);

}  // namespace throng::shape
