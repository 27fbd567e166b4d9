#pragma once

#include <memory>

#include "config/table.h"
#include "layout/projection.h"

namespace throng::layout {

struct Screen {
  std::shared_ptr<const Projection> projection;
  Rect window;
};

// The parameters of one kind of layout.
class LayoutPlan {
 public:
  virtual ~LayoutPlan() = default;
  virtual void describe(config::Table& table);
  // The same view with `scale` times as many pixels each way. Throws InputError.
  Screen build(double scale) const;

 protected:
  // For a window of `pixels` at the origin, whose shape is `size`.
  virtual std::shared_ptr<const Projection> project(Pixel pixels) const = 0;

  Int2 size{1920, 1080};
};

const config::Kinds<LayoutPlan>& layout_kinds();

}  // namespace throng::layout
