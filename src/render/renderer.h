#pragma once

#include <functional>
#include <memory>

#include "layout/layout.h"
#include "render/paint.h"
#include "stage/snapshot.h"

namespace throng::render {

// Turns Snapshots into linear pixels. It keeps what it has worked out about bodies
// from frame to frame, but no picture depends on the frames before it.
class Renderer {
 public:
  // The whole layout sets the level of detail, whichever of its screens are rendered.
  Renderer(Quality quality, const layout::Layout& layout);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  // For the same venue at another size.
  void fit(const layout::Layout& layout) { grains_ = layout.grains(); }

  // Adds `weight` times the picture to each target.
  void render(const stage::Snapshot& snapshot, const Settings& settings, std::span<const Target> targets,
              float weight = 1, const Report& report = {});

 private:
  struct Cache;

  Quality quality_;
  std::pair<layout::Grain, layout::Grain> grains_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace throng::render
