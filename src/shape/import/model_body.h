#pragma once

#include "shape/body.h"

namespace throng::shape {

// A user's model as a creature.
config::Kind<BodyPlan> model_body();

}  // namespace throng::shape
