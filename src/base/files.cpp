#include "base/files.h"

#include <glob.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace throng {

std::string extension_of(const Path& path) { return lowercase(path.extension().string()); }

void read_blocks(const Path& path, const std::function<void(std::string_view)>& take) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  std::array<char, 1U << 17U> block;
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0)
    take({block.data(), std::fread(block.data(), 1, block.size(), file.get())});
  if (!file || std::ferror(file.get()) != 0) throw InputError("cannot read '{}': {}", path.string(), last_error());
}

std::string read_file(const Path& path) {
  std::string bytes;
  read_blocks(path, [&](std::string_view block) { bytes += block; });
  return bytes;
}

std::vector<std::string> names_in(const Path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename());
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    throw WorkError("cannot list '{}': {}", folder.string(), error.message());
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<Path> paths_matching(const Path& pattern, std::string_view wildcard) {
  std::string escaped = pattern.string();
  for (const char* special : {"\\", "*", "?", "["}) escaped = replaced(escaped, special, fmt::format("\\{}", special));
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, &globfree);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only its expansion of ~ is unsafe.
  if (glob(replaced(escaped, wildcard, "*").c_str(), 0, nullptr, &found) != 0) return {};
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

}  // namespace throng
