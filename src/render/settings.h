#pragma once

#include "config/table.h"

namespace throng::render {

enum class Quality { draft, final, reference };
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

// How much work a quality puts into each part.
struct Effort {
  // Samples for a pixel on an edge, and for one that is still noisy after those.
  int edge_samples;
  int noisy_samples;
  // The difference between neighbors, in the square root of their light, that counts as an edge.
  float edge_contrast;
  // Pixels of motion blur, and of a body's thickness, beyond which one sample cannot be trusted.
  float longest_blur;
  float thinnest_body;
  // Shadow rays for a pixel in a stark penumbra.
  int penumbra_rays;
  int depth_maps;
  int bounce_rays;
  // The patches of each body in a crowd that may light its neighbors; 0 leaves that to the bounce rays.
  int lamps;
  // For each bin of each probe, on a giant that is large in the picture.
  int giant_rays;
  int scenery_rays;
  // For a probe on a soft body, and for its coat at each vertex.
  int soft_rays;
  int coat_rays;
  // Pixels between the probes on scenery.
  float scenery_spacing;
  // A body longer than this many pixels is posed exactly, in its close-up mesh.
  float close_up_length;

  static Effort of(Quality quality);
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
