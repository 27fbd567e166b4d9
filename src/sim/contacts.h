#pragma once

#include "sim/company.h"

namespace throng::sim {

// How far to move each figure so that no two overlap. The lighter gives way.
std::vector<Vec3> part(std::vector<Figure> figures);

}  // namespace throng::sim
