#pragma once

#include "config/table.h"

namespace throng::shape {

// A smooth curve through points, which never overshoots them.
class Profile {
 public:
  Profile() = default;
  Profile(const std::vector<float>& places, const std::vector<float>& values);

  // As a parameter, with places from 0 to 1.
  void describe(config::Table& table, const std::string& name, const std::string& help);
  bool empty() const { return points_.empty(); }
  float operator()(float place) const;

 private:
  std::vector<Vec2> points_;
};

}  // namespace throng::shape
