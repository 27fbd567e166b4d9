#pragma once

#include <cstdint>

#include "base/color.h"
#include "base/math.h"
#include "base/rate.h"
#include "config/parameter.h"

// The kinds of plain value. Each function ties a parameter to a field, whose present value is its default.
namespace throng::config {

void bind_value(Parameter& parameter, float& field);
void bind_value(Parameter& parameter, double& field);
void bind_value(Parameter& parameter, int& field);
void bind_value(Parameter& parameter, int64_t& field);
void bind_value(Parameter& parameter, bool& field);
void bind_value(Parameter& parameter, std::string& field);
void bind_value(Parameter& parameter, Int2& field);
void bind_value(Parameter& parameter, Vec2& field);
void bind_value(Parameter& parameter, Vec3& field);
void bind_value(Parameter& parameter, glm::dvec2& field);
void bind_value(Parameter& parameter, glm::dvec3& field);
void bind_value(Parameter& parameter, std::vector<std::string>& field);
void bind_value(Parameter& parameter, std::vector<Vec2>& field);
void bind_value(Parameter& parameter, Rate& field);
// A file that exists, relative to the file that names it.
void bind_value(Parameter& parameter, Path& field);
// Kept as written, for a later read.
void bind_value(Parameter& parameter, Node& field);
void bind_color(Parameter& parameter, Rgb& field);

}  // namespace throng::config
