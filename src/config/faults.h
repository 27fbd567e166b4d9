#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.h"

namespace throng::config {

// Thrown if a required key is left out, whatever else is wrong.
class MissingKey : public InputError {
 public:
  using InputError::InputError;
};

// Gathers the faults of checks that do not depend on one another, so that a user hears of all at once.
class Faults {
 public:
  // Notes the InputError that it throws, if any. Returns whether it passed.
  bool attempt(const std::function<void()>& check);
  // If there were any, throws them, a line each.
  void raise() const;

 private:
  std::vector<std::string> lines_;
  bool missing_key_ = false;
};

}  // namespace throng::config
