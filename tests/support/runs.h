#pragma once

#include <fmt/core.h>

#include "support/catch.h"
#include "support/folder.h"

// Checks on whole runs of the program.
namespace throng::test {

// A scene that is quick to render, 64x64, in which every frame differs.
constexpr std::string_view quick_scene = R"(
duration: 4
step_rate: 20
layout: {type: perspective, size: [64, 64]}
camera: {position: [0, 0, 4], look_at: [0, 0, 0]}
render: {bounces: 0}
populations:
  fish:
    type: flock
    count: 12
    body: {length: 0.8}
    start: {type: ball, radius: 1}
    behaviors: [{type: school}, {type: bounds, shape: {radius: 0.8}}]
)";

// A folder with that scene in it, as quick.yaml.
struct Studio : Folder {
  Studio() { write("quick.yaml", quick_scene); }
};

// Requires that it succeeds.
Ran done(const Folder& folder, const std::string& arguments);
// One line with the message, status 2, and no file made.
void check_refused(const Folder& folder, const std::string& arguments, const std::string& message);
// The same files, hidden ones too, with the same bytes.
void check_same_files(const Folder& a, const Folder& b);

// What ffprobe says, as comma-separated values.
std::string probed(const Folder& folder, const std::string& file, const std::string& entries);
// A line for each frame, from FFmpeg's decoder.
std::string frame_hashes(const Folder& folder, const std::string& file);

}  // namespace throng::test
