#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

using Path = std::filesystem::path;

// In lower case, with its dot.
std::string extension_of(const Path& path);

// These throw InputError with the system's reason.
void read_blocks(const Path& path, const std::function<void(std::string_view)>& take);
std::string read_file(const Path& path, size_t most_megabytes = 16384);
// The same, but a file that begins with a byte-order mark comes as UTF-8 with none.
std::string read_text(const Path& path, size_t most_megabytes);
// As read_text, but every line ends in LF, where the file may have CRLF or CR.
std::string read_lines(const Path& path, size_t most_megabytes);

// The names in a folder, sorted. A folder that is not there has none. Throws WorkError.
std::vector<std::string> names_in(const Path& folder);

// Every path that exists and matches the pattern, in which `wildcard` stands for any text within a name.
std::vector<Path> paths_matching(const Path& pattern, std::string_view wildcard);

}  // namespace throng
