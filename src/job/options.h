#pragma once

#include "base/rate.h"
#include "config/parameter.h"

// Options are read by the same rules as the values in files. Each of these throws InputError.
namespace throng::job {

double number_option(std::string_view name, const std::string& text, double low, double high);
int64_t integer_option(std::string_view name, const std::string& text, int64_t low, int64_t high);
inline int thread_option(const std::string& text) {
  return static_cast<int>(integer_option("--threads", text, 1, 1024));
}
Rate rate_option(std::string_view name, const std::string& text);
size_t choice_option(std::string_view name, const std::string& text, const std::vector<std::string>& names);

}  // namespace throng::job
