#pragma once

#include "base/files.h"
#include "base/text.h"

namespace throng {

// As read_text, but every line ends in LF, where the file may have CRLF or CR.
inline std::string read_lines(const Path& path, size_t most_megabytes) {
  return replaced(replaced(read_text(path, most_megabytes), "\r\n", "\n"), "\r", "\n");
}

}  // namespace throng
