#pragma once

#include "config/table.h"

namespace throng::render {

enum class Quality { draft, final, reference };
const std::vector<std::string>& quality_names();

enum class Filter { box, tent };

// A scene's `render` section.
struct Settings {
  int bounces = 2;
  Filter filter = Filter::box;
  int reference_samples = 256;
  int reference_seed = 0;

  void describe(config::Table& table);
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
  int depth_maps;
  int bounce_rays;
  int scenery_rays;
  // Pixels between the probes on scenery.
  float scenery_spacing;
  // A body longer than this many pixels is posed exactly, in its close-up mesh.
  float close_up_length;

  static Effort of(Quality quality);
};

// How finely the layout sees the scene.
struct Acuity {
  Vec3 eye{0};
  // The angle of the finest pixel.
  float pixel_angle = 0;

  // The width of a pixel at a point.
  float footprint(Vec3 point) const { return pixel_angle * glm::length(point - eye); }
};

}  // namespace throng::render
