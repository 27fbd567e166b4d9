#pragma once

#include "job/cue.h"
#include "layout/layout.h"
#include "media/develop.h"
#include "render/settings.h"
#include "sim/world.h"
#include "stage/prop.h"

namespace throng::job {

// A scene file, at one moment.
struct Scene {
  double duration = 10;
  Rate fps;
  sim::WorldPlan world;
  stage::Environment environment;
  stage::CameraPlan camera;
  std::shared_ptr<const layout::LayoutPlan> layout;
  render::Settings render;
  media::Grade grade;
  std::vector<Cue> cues;

  void describe(config::Table& table);
};

}  // namespace throng::job
