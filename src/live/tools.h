#pragma once

#include "live/command.h"
#include "live/performance.h"
#include "render/ray.h"

namespace throng::live {

// The visitor whom a click sends. The id is clear of those that a scene is likely to use, and of those of cursors.
constexpr int pointer_visitor = 499'999;

// What a click in the picture does.
struct Tool {
  std::string label;
  std::string help;
  // Throws InputError if the ray misses what the tool is for.
  std::function<std::vector<Wish>(Performance&, const render::Ray&)> use;
  // Whether a drag uses it again and again.
  bool drags = false;
};

// Those that the scene has a use for.
std::vector<Tool> tools_for(const Performance& performance);

// In a room, a sensor's cursor is a visitor, who touches a wall if it comes down on one.
std::vector<Wish> cursor_in_room(const sim::Room& room, const Cursor& cursor, const render::Ray& ray);

}  // namespace throng::live
