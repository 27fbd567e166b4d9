#pragma once

#include "layout/screen_plan.h"

namespace throng::layout {

// A venue's screens, each with its place on the canvas.
struct Layout {
  std::vector<Screen> screens;
  Int2 canvas{0};
  // In the venue.
  Point eye{0};

  // The one that --screen names, or with no name the only one. Throws InputError.
  const Screen& named(const std::optional<std::string>& name) const;
  // Over all the panels: the finest grain and the coarsest.
  std::pair<Grain, Grain> grains() const;
};

// A layout file: a venue of several screens, or one screen by itself, which is named "main".
class LayoutPlan {
 public:
  virtual ~LayoutPlan() = default;
  virtual void describe(config::Table& table) = 0;
  // With `scale` times as many pixels each way. Throws InputError.
  Layout build(double scale) const;

 protected:
  void describe_venue(config::Table& table);
  virtual std::vector<Screen> screens(const Eye& eye) const = 0;

 private:
  Eye eye_;
  std::optional<Int2> canvas_;
};

const config::Kinds<LayoutPlan>& layout_kinds();

}  // namespace throng::layout
