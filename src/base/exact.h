#pragma once

#include "base/math.h"

// Functions that give the same bits with every compiler, C library and CPU. They use only
// operations that IEEE 754 rounds exactly, so the simulation calls these and never libm's.
namespace throng::exact {

// (cos, sin) of an angle in radians.
Vec2 circle(double angle);

inline float sin(double angle) { return circle(angle).y; }
inline float cos(double angle) { return circle(angle).x; }

// The radians, from -pi to pi, whose circle() points that way.
float angle(Vec2 way);

// Both are of a value that is not negative.
float cbrt(float value);
float pow(float value, float power);

}  // namespace throng::exact
