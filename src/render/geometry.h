#pragma once

#include "media/image.h"
#include "render/cast.h"
#include "render/eye.h"
#include "render/view.h"

namespace throng::render {

// The passes that cannot be averaged: depth, position, normal and motion. Each pixel has those of what lies at its
// center, at the middle of the shutter. Specks, bubbles and what is more clear than not are looked through.
class Geometry {
 public:
  struct Frame {
    const stage::Snapshot& snapshot;
    const Cast& cast;
  };

  // Motion needs the next frame.
  Geometry(const Settings& settings, const Eye& eye, Frame now, const std::optional<Frame>& next);

  // With no values.
  const std::vector<media::Pass>& passes() const { return passes_; }
  // Returns the tile's values for each pass in turn.
  std::vector<Vec4> render(const layout::Projection& projection, const Rect& tile) const;

 private:
  Vec3 travel(const Hit& hit) const;
  Vec2 motion(const layout::Projection& projection, const Sighting& found) const;

  std::vector<Extra> wanted_;
  std::vector<media::Pass> passes_;
  const Eye& eye_;
  Frame now_;
  std::array<Vantage, 2> vantages_;
  // By actor: the same body in the next frame, if it is still there.
  std::vector<const Actor*> successors_;
};

}  // namespace throng::render
