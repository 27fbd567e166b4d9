#pragma once

#include <map>

#include "config/parameter.h"

namespace throng::job {

// Everything that decides what some files hold, as named values.
struct Recipe {
  std::map<std::string, std::string> values;

  // An empty value is the same as none.
  void put(const std::string& key, const std::string& value);
  // A file counts by its contents, not its path.
  void put(const std::string& key, const config::Setting& setting);

  std::string fingerprint() const;
  // For a message: the first few ways in which it differs from this one.
  std::string differences(const Recipe& there) const;
};

}  // namespace throng::job
