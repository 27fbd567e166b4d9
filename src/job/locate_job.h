#pragma once

#include <cstdio>

#include "job/take.h"

namespace throng::job {

// As they were typed.
struct LocateOptions {
  TakeOptions take;
  std::optional<std::string> screen;
  std::optional<std::string> pixel;
  std::optional<std::string> distance;
  std::optional<std::string> at;
  std::optional<std::string> who;
  std::optional<std::string> id;
  std::optional<std::string> seconds;
  std::optional<std::string> checkpoints;
};

// A creature comes onto a screen, passes the line down its middle, or goes off it.
struct Sighting {
  double time;
  int64_t frame;
  std::string_view event;
  std::string screen;
  layout::Pixel pixel;
  Vec3 position;
};

// Both check all their input first, and throw InputError. Progress goes to `messages`, unless it is null.
Vec3 locate_place(const LocateOptions& options, std::FILE* messages);
std::vector<Sighting> locate_creature(const LocateOptions& options, std::FILE* messages);

}  // namespace throng::job
