#include <map>

#include "base/files.h"
#include "base/text.h"
#include "support/catch.h"

namespace throng {
namespace {

// What a folder may include, besides itself.
const std::map<std::string, std::string> allowed{
    {"base", "fmt glm omp.h xxhash.h"},
    {"config", "base fmt yaml-cpp"},
    {"media",
     "base config glm hwy OpenColorIO OpenImageIO libavcodec libavformat libavutil libswresample libswscale "
     "libdeflate.h"},
    {"shape", "base config media glm assimp"},
    {"stage", "base config shape"},
    {"sim", "base config shape stage hwy"},
    {"layout", "base config glm"},
    {"render", "base config media shape stage layout glm hwy embree3 embree4"},
    {"job", "base config media shape stage sim layout render fmt nlohmann"},
    {"live", "base config media shape stage sim layout render job fmt nlohmann lo netinet httplib.h"},
    {"cli", "base job live fmt CLI nlohmann"},
};

// The first part of an included path, or nothing for a header of the system's.
std::string included_by(std::string_view line) {
  if (!line.starts_with("#include ")) return {};
  const std::string_view path = line.substr(10, line.find_first_of("\">", 10) - 10);
  for (const char* library : {"omp.h", "xxhash.h", "httplib.h", "libdeflate.h"})
    if (path == library) return library;
  return !path.contains('/') || path.starts_with("sys/") ? "" : std::string(split(path, '/')[0]);
}

}  // namespace

TEST_CASE("a folder includes only the folders above it, and each library stays behind one folder") {
  const Path source = THRONG_ROOT "/src";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
    if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
    const std::string folder = *entry.path().lexically_relative(source).begin();
    const std::string text = read_file(entry.path());
    for (const std::string_view line : split(text, '\n')) {
      const std::string included = included_by(line);
      if (included.empty() || included == folder) continue;
      CAPTURE(entry.path(), line);
      CHECK_THAT(" " + allowed.at(folder) + " ", has_text(" " + included + " "));
      ++includes;
    }
  }
  CHECK(includes > 100);
}

}  // namespace throng
