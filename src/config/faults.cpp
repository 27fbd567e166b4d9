#include "config/faults.h"

#include <algorithm>

#include "base/text.h"

namespace throng::config {

bool Faults::attempt(const std::function<void()>& check) {
  constexpr size_t most_lines = 100;
  try {
    check();
    return true;
  } catch (const InputError& error) {
    missing_key_ |= dynamic_cast<const MissingKey*>(&error) != nullptr;
    for (const std::string_view line : split(error.what(), '\n'))
      if (lines_.size() < most_lines && !std::ranges::contains(lines_, line)) lines_.emplace_back(line);
  }
  if (lines_.size() == most_lines) raise();
  return false;
}

void Faults::raise() const {
  if (missing_key_) throw MissingKey("{}", join(lines_, "\n"));
  if (!lines_.empty()) throw InputError("{}", join(lines_, "\n"));
}

}  // namespace throng::config
