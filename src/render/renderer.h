#pragma once

#include <functional>
#include <memory>

#include "layout/layout.h"
#include "render/paint.h"
#include "stage/snapshot.h"

namespace throng::render {

// What the passes of the settings need. Without it there are none.
struct Context {
  // Their names, for their mattes.
  std::vector<std::string> populations;
  // For motion.
  std::optional<stage::Snapshot> next;
};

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
  void fit(const layout::Layout& layout);

  // Adds `weight` times the picture to each target. Passes that cannot be blended are set if it is at least a half.
  void render(const stage::Snapshot& snapshot, const Settings& settings, std::span<const Target> targets,
              float weight = 1, const Report& report = {}, const Context* context = nullptr);

 private:
  struct Cache;

  Quality quality_;
  std::pair<layout::Grain, layout::Grain> grains_;
  size_t pixels_ = 0;
  std::unique_ptr<Cache> cache_;
};

}  // namespace throng::render
