#pragma once

#include <string>
#include <string_view>

namespace throng::config {

// What to add to yaml-cpp's complaint about a line, counted from 0. It is for slips that do not show in an editor, or
// that the parser meets only later, and is empty for the rest.
std::string advice_on(std::string_view text, size_t line, std::string_view complaint);

}  // namespace throng::config
