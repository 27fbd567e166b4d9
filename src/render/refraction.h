#pragma once

#include "render/ray.h"

// A tank's glass, for finding where things are seen.
namespace throng::render {

constexpr float refractive_index = 1.333F;

// A point that an eye would see, with no water, where it sees this one.
Vec3 apparent(const Box& water, Vec3 eye, Vec3 point);

// So far along a line of sight, which bends if it comes into the water.
Vec3 along_sight(const Box& water, const Ray& sight, float distance);

}  // namespace throng::render
