#pragma once

#include "job/player.h"
#include "support/folder.h"

namespace throng::test {

job::Take shipped_take(const std::string& scene, const std::vector<std::string>& sets = {}, int seed = 1);
// The scene is written into the folder, beside any files that it names.
job::Take take_of(const Folder& folder, const std::string& yaml, const std::vector<std::string>& sets = {});
job::Take take_of(const std::string& yaml, const std::vector<std::string>& sets = {});

// Every value that decides a take's frames, a line each.
std::string recipe_of(const job::TakeOptions& options);

// Of the first population.
std::vector<sim::Agent> agents_at(const job::Take& take, double time);
uint64_t hash_at(const job::Take& take, double time);

media::Image render_frame(const job::Take& take, render::Quality quality, int64_t frame = 0,
                          const std::optional<Rect>& crop = {});
// Each screen of the layout, whole.
std::vector<media::Image> render_screens(const job::Take& take, render::Quality quality = render::Quality::final,
                                         int64_t frame = 0);
layout::Layout layout_of(const std::string& yaml, double scale = 1);

// Peak signal to noise, on clamped sRGB.
double decibels(const media::Image& a, const media::Image& b);
Rgb mean(const media::Image& image);

// OBJ text: a ball of radius one, a cube of side one, and a level square of side one, each about the origin.
std::string ball_model();
std::string cube_model();
std::string square_model();

}  // namespace throng::test
