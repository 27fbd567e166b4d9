#pragma once

#include <span>

#include "config/table.h"

namespace throng::media {

// Somewhere to convert the light to, by its names in an OpenColorIO config.
struct ColorSpace {
  config::Place place;
  std::optional<Path> config;
  std::string linear = "lin_rec709";
  std::string space;
  std::string display;
  std::string view;

  void describe(config::Table& table);
};

class Conversion {
 public:
  // Throws InputError.
  explicit Conversion(const ColorSpace& to);
  // From any thread.
  void apply(std::span<Rgb> colors) const { apply_(colors); }

 private:
  std::function<void(std::span<Rgb>)> apply_;
};

}  // namespace throng::media
