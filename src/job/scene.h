#pragma once

#include "job/cue.h"
#include "job/overlays.h"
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
  media::GradePlan grade;
  OverlayPlans overlays;
  std::vector<Cue> cues;

  void describe(config::Table& table);
  // With its keys and fades.
  media::Grade grade_at(double time) const { return grade.at(time, fps.time_of(fps.frames_in(duration) - 1)); }
};

}  // namespace throng::job
