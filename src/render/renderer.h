#pragma once

#include <functional>
#include <memory>

#include "layout/layout.h"
#include "media/image.h"
#include "render/settings.h"
#include "stage/snapshot.h"

namespace throng::render {

// Turns Snapshots into linear pixels. It keeps what it has worked out about bodies
// from frame to frame, but no picture depends on the frames before it.
class Renderer {
 public:
  // Told the share of a picture that is done, from any thread.
  using Report = std::function<void(double)>;

  Renderer(Quality quality, const Settings& settings);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  // `crop` is counted from the screen's top left corner.
  media::Image render(const stage::Snapshot& snapshot, const layout::Screen& screen, const Rect& crop,
                      const Report& report = {});

 private:
  struct Cache;

  Quality quality_;
  Settings settings_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace throng::render
