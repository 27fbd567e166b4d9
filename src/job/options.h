#pragma once

#include "config/parameter.h"

// Options are read by the same rules as the values in files. Each of these throws InputError.
namespace throng::job {

double number_option(std::string_view name, const std::string& text, double low, double high);
int64_t integer_option(std::string_view name, const std::string& text, int64_t low, int64_t high);
size_t choice_option(std::string_view name, const std::string& text, const std::vector<std::string>& names);

}  // namespace throng::job
