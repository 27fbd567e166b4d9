# Writes the definition of page_files(), whenever a file of the page has changed.
function(throng_embed_page target)
  file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page/*)
  list(FILTER files INCLUDE REGEX "\\.(html|css|js|svg)$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"throng(${text})throng\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT page.cpp @ONLY CONTENT [[
#include "live/page.h"

const std::map<std::string_view, std::string_view>& throng::live::page_files() {
  static const std::map<std::string_view, std::string_view> files{@entries@};
  return files;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
endfunction()
