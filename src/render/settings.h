#pragma once

#include "config/table.h"

namespace throng::render {

// The last is for a rehearsal that is playing, and has no name.
enum class Quality { draft, final, reference, preview };
const std::vector<std::string>& quality_names();

enum class Filter { box, tent };

enum class Background { environment, transparent };

// What an EXR file may hold besides the picture.
enum class Extra { depth, position, normal, motion, mattes, light };

// Light that spills round bright things, as it does in a lens or an eye.
struct Glow {
  float strength = 0;
  float radius = 1.5F;

  void describe(config::Table& table);
};

// A scene's `render` section.
struct Settings {
  int bounces = 2;
  Filter filter = Filter::box;
  Background background = Background::environment;
  Glow glow;
  // By their names.
  std::vector<std::string> passes;
  int reference_samples = 256;
  int reference_seed = 0;
  bool debug = false;

  void describe(config::Table& table);
  bool wants(Extra extra) const;
  bool clear() const { return background == Background::transparent; }
  // Turns a point that is even over the unit square into an offset from a pixel's center.
  Vec2 pixel_offset(Vec2 even) const;
};

// How finely the layout sees the scene.
struct Acuity {
  Vec3 eye{0};
  // As in a layout's Grain.
  float pixel_angle = 0;
  float pixel_width = 0;

  // The width of a pixel at a point.
  float footprint(Vec3 point) const { return pixel_width + pixel_angle * glm::length(point - eye); }
};

}  // namespace throng::render
