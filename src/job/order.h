#pragma once

#include "job/output.h"

namespace throng::job {

// What the command line says about the files, as it was typed.
struct OutputOptions {
  std::vector<std::string> paths;
  std::vector<std::string> deliveries;
  std::optional<std::string> frames;
  std::optional<std::string> shard;
  std::optional<std::string> scale;
  std::optional<std::string> screen;
  std::optional<std::string> crop;
  std::optional<std::string> timecode;
  std::optional<std::string> start_number;
  std::optional<std::string> audio;
  bool overwrite = false;
  bool resume = false;

  double scale_factor() const;
  Replace replace() const;
};

// The pictures that a command has to offer.
struct Order {
  // All that decides them, short of how they are stored.
  Recipe recipe;
  Picture picture;
  Frames frames;
  Rate fps;
  // False if they have had their dither.
  bool dither = true;
  // False if the painter replaces every pixel, so that the images need no clearing.
  bool adds = true;
};

// Gives a video's job the soundtrack that --audio names. Throws InputError.
void add_audio(Job& job, const std::string& file, const Frames& frames);

// A plan for each video and sequence that the options ask for. It neither looks at their folders nor writes anything.
// Throws InputError if the order cannot be delivered so.
std::vector<Output::Plan> plan_outputs(const OutputOptions& options, const Order& order);

}  // namespace throng::job
