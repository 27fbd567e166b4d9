#include "base/files.h"

#include <glob.h>
#include <iconv.h>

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

std::string read_file(const Path& path, size_t most_megabytes) {
  std::string bytes;
  read_blocks(path, [&](std::string_view block) {
    if (bytes.size() + block.size() > most_megabytes << 20U)
      throw InputError("'{}' is past the limit of {} MB for such a file", path.string(), most_megabytes);
    bytes += block;
  });
  return bytes;
}

std::string read_text(const Path& path, size_t most_megabytes) {
  std::string bytes = read_file(path, most_megabytes);
  if (bytes.starts_with("\xef\xbb\xbf")) return bytes.substr(3);
  if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) return bytes;
  const std::unique_ptr<void, int (*)(iconv_t)> decoder(iconv_open("UTF-8", "UTF-16"), &iconv_close);
  std::string text(2 * bytes.size(), ' ');
  char* from = bytes.data();
  char* to = text.data();
  size_t left = bytes.size();
  size_t room = text.size();
  if (iconv(decoder.get(), &from, &left, &to, &room) != 0)
    throw InputError("cannot read '{}' as UTF-16: {}", path.string(), last_error());
  return text.substr(0, text.size() - room);
}

std::string read_lines(const Path& path, size_t most_megabytes) {
  return replaced(replaced(read_text(path, most_megabytes), "\r\n", "\n"), "\r", "\n");
}

std::vector<std::string> names_in(const Path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename());
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    throw WorkError("cannot list '{}': {}", folder.string(), error.message());
  std::ranges::sort(names);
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
