#pragma once

#include "job/shoot.h"
#include "media/difference.h"

namespace throng::job {

// A file of golden cases.
struct Suite {
  struct Case {
    config::Place place;
    std::string scene;
    std::optional<std::string> seed;
    std::optional<std::string> layout;
    config::Node set;
    config::Node frames;
    std::optional<std::string> quality;
    std::optional<std::string> scale;
    std::optional<std::string> screen;
    std::optional<std::string> crop;
    media::Tolerance tolerance = usual_tolerance;

    void describe(config::Table& table);
    RenderOptions options() const;
  };

  // Wide enough for another type of CPU, and too narrow for one lost fish or 3% of exposure.
  static constexpr media::Tolerance usual_tolerance{10, 0.001, 48, 0.15, 4};

  std::vector<config::Named<Case>> cases;

  void describe(config::Table& table);
  // Throws InputError.
  static Suite load(const Path& file);
};

}  // namespace throng::job
