#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace throng {

// The user's files or options are at fault. The program exits with status 2.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

// The input was sound, but the work could not be done. The program exits with status 1.
class WorkError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit WorkError(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

// The system's reason for the call that has just failed.
inline std::string last_error() { return std::generic_category().message(errno); }

}  // namespace throng
