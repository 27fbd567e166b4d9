#pragma once

#include <optional>

#include "config/table.h"

namespace throng::stage {

struct Sky {
  Rgb color{0.35F, 0.5F, 0.7F};
  float clouds = 0.4F;
  enum class Look { plain, day, space } look = Look::plain;
  float haze = 0;

  void describe(config::Table& table);
};

struct Sun {
  Vec3 toward{0.3F, 0.9F, 0.3F};
  Rgb color{1};
  float irradiance = 3;
  float angle = 0.5F;

  void describe(config::Table& table);
};

// Open water: everything below a level surface, with no floor.
struct Water {
  // Jerlov's types, from the clearest ocean to a murky coast.
  enum class Type { custom, i, ib, ii, iii, coast_1, coast_3 };

  // The rest of the scattered light carries on downward.
  static constexpr float lost_in_scatter = 0.1F;

  Type type = Type::custom;
  float surface = 5;
  Vec3 absorption{0.2F, 0.055F, 0.035F};
  Vec3 scatter{0.04F, 0.05F, 0.06F};
  float glow = 1;
  float swell = 0.5F;
  float ripples = 1;
  float caustics = 0.6F;
  float shafts = 0.8F;
  float specks = 6;
  Vec3 current{0.03F, -0.008F, 0.015F};

  void describe(config::Table& table);
};

// A round light that shines in a cone. It is not seen itself.
struct Lamp {
  Vec3 position{0, 3, 0};
  Vec3 look_at{0};
  Rgb color{1};
  float irradiance = 3;
  float width = 0.1F;
  float cone = 70;
  float softness = 0.5F;

  void describe(config::Table& table);
};

// A box of water with glass sides and an open top.
struct Tank {
  // An air stone.
  struct Bubbler {
    Vec3 position{0};
    float rate = 60;
    float size = 0.004F;

    void describe(config::Table& table);
  };

  Vec3 center{0, 0.5F, 0};
  Vec3 size{2, 1, 0.8F};
  Vec3 absorption{0.3F, 0.06F, 0.04F};
  float haze = 0.15F;
  Rgb tint{0.05F, 0.3F, 0.45F};
  Rgb ambient{0.3F};
  Rgb backing{0.01F, 0.1F, 0.25F};
  float ripples = 1;
  float caustics = 0.7F;
  float shafts = 0.5F;
  std::vector<Bubbler> bubblers;

  void describe(config::Table& table);
  Box water() const { return {center - 0.5F * size, center + 0.5F * size}; }
};

struct Environment {
  static constexpr size_t most_lamps = 31;

  Sky sky;
  Sun sun;
  std::vector<config::Named<Lamp>> lamps{};
  std::optional<Water> water;
  std::optional<Tank> tank{};

  void describe(config::Table& table);
};

}  // namespace throng::stage
