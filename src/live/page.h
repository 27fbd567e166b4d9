#pragma once

#include <map>
#include <string_view>

namespace throng::live {

// The files of the folder `page`, by name. CMake writes the definition.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace throng::live
