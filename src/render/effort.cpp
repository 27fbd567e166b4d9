#include "render/effort.h"

#include <algorithm>
#include <cmath>

namespace throng::render {

Effort Effort::of(Quality quality, size_t pixels) {
  // In a larger picture than this, a draft ignores the same blur, though it covers more pixels. Otherwise each pixel
  // would cost more as they grew finer.
  constexpr float usual_pixels = 0x1p22F;
  const float enlargement = std::sqrt(std::max(1.0F, static_cast<float>(pixels) / usual_pixels));
  if (quality == Quality::preview)
    return {.edge_samples = 0,
            .noisy_samples = 0,
            .edge_contrast = infinity,
            .longest_blur = infinity,
            .thinnest_body = 0,
            .penumbra_rays = 0,
            .depth_maps = 0,
            .probed_bodies = 0,
            .bounce_rays = 0,
            .lamps = 0,
            .giant_rays = 0,
            .scenery_rays = 0,
            .soft_rays = 0,
            .coat_rays = 0,
            .scenery_spacing = infinity,
            .close_up_length = infinity,
            .least_posed_length = 30};
  if (quality == Quality::draft)
    return {.edge_samples = 4,
            .noisy_samples = 0,
            .edge_contrast = 0.9F,
            .longest_blur = 6 * enlargement,
            .thinnest_body = 0.7F,
            .penumbra_rays = 8,
            .depth_maps = 64,
            .probed_bodies = 8000,
            .bounce_rays = 48,
            .lamps = 0,
            .giant_rays = 12,
            .scenery_rays = 256,
            .soft_rays = 24,
            .coat_rays = 4,
            .scenery_spacing = 20,
            .close_up_length = 500};
  return {.edge_samples = 8,
          .noisy_samples = 32,
          .edge_contrast = 0.055F,
          .longest_blur = 4,
          .thinnest_body = 1.5F,
          .penumbra_rays = 32,
          .depth_maps = 256,
          .probed_bodies = 20000,
          .bounce_rays = 600,
          .lamps = 64,
          .giant_rays = 32,
          .scenery_rays = 512,
          .soft_rays = 64,
          .coat_rays = 12,
          .scenery_spacing = 12,
          .close_up_length = 220};
}

}  // namespace throng::render
