#pragma once

#include "sim/company.h"

namespace throng::sim {

// From the nearest point of one figure's chain to that of the other.
Vec3 gap_between(const Figure& a, const Figure& b);

// How far to move each figure so that no two overlap. The lighter gives way.
std::vector<Vec3> part(std::vector<Figure> figures);

}  // namespace throng::sim
