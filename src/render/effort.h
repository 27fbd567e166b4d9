#pragma once

#include "render/settings.h"

namespace throng::render {

// How much work a quality puts into each part. A count of zero leaves that part out.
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
  // About how many of a crowd have probes of their own.
  size_t probed_bodies;
  int bounce_rays;
  // The patches of each body in a crowd that may light its neighbors; 0 leaves that to the bounce rays.
  int lamps;
  // For each bin of each probe, on a giant that is large in the picture.
  int giant_rays;
  // For the coarsest probes on scenery.
  int scenery_rays;
  // For a probe on a soft body, and for its coat at each vertex.
  int soft_rays;
  int coat_rays;
  // Pixels between the probes on scenery.
  float scenery_spacing;
  // A body longer than this many pixels is posed exactly, in its close-up mesh.
  float close_up_length;
  // One that is shorter than this takes a pose from the bank, whatever it is doing; at a sixth of it, always the same.
  float least_posed_length = 0;

  // Whether there are no probes, and tracers that last one frame are made in haste.
  bool hasty() const { return depth_maps == 0; }

  // For a layout of so many pixels in all.
  static Effort of(Quality quality, size_t pixels);
};

}  // namespace throng::render
