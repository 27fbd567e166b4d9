#pragma once

#include "render/sky_map.h"
#include "render/surface.h"

namespace throng::render {

// The bright window that the sky makes in the surface, as a rough mirror under water sees it. It far outshines the
// rest, and a lobe often catches it only with its skirt, so a map that is blurred the same way for every view will
// not do. But it is the same all round, so a table by three angles is exact.
class Window {
 public:
  Window() = default;
  Window(const SkyMap& window, float roughness);

  Rgb at(const Lobe& lobe) const;

 private:
  // By the height of the lobe's axis, the height of the normal, and the cosine between them.
  static constexpr Int3 size{19, 11, 6};

  std::vector<float> table_;
  Rgb color_{0};
};

}  // namespace throng::render
