#include "base/text.h"
#include "support/hap.h"
#include "support/runs.h"

namespace throng {
namespace {

// It stands in for the program, and makes each job tiny. Of an option that is given twice, the last counts.
constexpr std::string_view shrinker = R"(#!/bin/bash
brief=(--set warm_up=0 --set duration=0.1 --fps 20)
arguments=()
while (($# > 0)); do
  arguments+=("$1")
  case $1 in
    --frames) [[ $2 == *[!0-9]* && $2 != 0-* ]] && arguments+=("$2") || arguments+=(1) && shift ;;
    --loop-blend) arguments+=(0.05) && shift ;;
    --seconds) arguments+=(1) && shift ;;
  esac
  shift
done
case ${arguments[0]} in
  render | takes | check) arguments+=("${brief[@]}" --scale 0.05 --quality draft) ;;
  simulate) [[ ${arguments[*]} == *--dna* ]] || arguments+=("${brief[@]}") ;;
  testcard) arguments+=(--scale 0.05) ;;
esac
exec "$PROGRAM" "${arguments[@]}"
)";

struct Block {
  std::string language;
  std::string text;
};

std::vector<Block> blocks_of(const std::string& page) {
  std::vector<Block> blocks;
  bool inside = false;
  for (const std::string_view line : split(page, '\n')) {
    if (line.starts_with("```") && (inside = !inside))
      blocks.push_back({std::string(line.substr(3)), ""});
    else if (inside)
      blocks.back().text.append(line).append("\n");
  }
  return blocks;
}

std::vector<Path> pages() {
  std::vector<Path> all = paths_matching(THRONG_ROOT "/docs/@.md", "@");
  all.emplace_back(THRONG_ROOT "/README.md");
  return all;
}

// As a heading's link has it.
std::string anchor_of(std::string_view heading) {
  std::string anchor = replaced(lowercase(trim(heading.substr(heading.find(' ')))), " ", "-");
  std::erase_if(anchor,
                [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-' && letter != '_'; });
  return anchor;
}

}  // namespace

// A block of `bash` needs something more, such as a farm or a browser. One of `yaml` that opens with a name is that
// file.
TEST_CASE("each page's blocks of sh run, in order, from an empty folder") {
  int ran = 0;
  for (const Path& page : pages()) {
    const test::Folder folder;
    std::filesystem::permissions(folder.write("bin/throng", shrinker), std::filesystem::perms::owner_all);
    for (const Block& block : blocks_of(read_file(page))) {
      const std::string first(split(block.text, '\n')[0]);
      if (block.language == "yaml" && first.starts_with("# ") && first.ends_with(".yaml"))
        folder.write(first.substr(2), block.text);
      if (block.language != "sh" || (block.text.contains(" hap") && !test::has_hap())) continue;
      const test::Ran result =
          folder.run({"bash", "-ec", "export PROGRAM=$0 PATH=$PWD/bin:$PATH\n" + block.text, THRONG_PROGRAM});
      CAPTURE(page, block.text, result.err);
      CHECK(result.status == 0);
      ++ran;
    }
  }
  CHECK(ran >= 15);
}

TEST_CASE("every link in the manual leads to a file, and to a heading in it") {
  for (const Path& page : pages()) {
    const std::string text = read_file(page);
    for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      const std::vector<std::string_view> parts = split(link, '#');
      const Path target = parts[0].empty() ? page : page.parent_path() / parts[0];
      CAPTURE(page, link);
      REQUIRE(std::filesystem::exists(target));
      if (parts.size() == 1) continue;
      const std::string other = read_file(target);
      const std::vector<std::string_view> lines = split(other, '\n');
      CHECK(std::ranges::any_of(
          lines, [&](std::string_view line) { return line.starts_with("##") && anchor_of(line) == parts[1]; }));
    }
  }
}

TEST_CASE("every command's help has an example of it") {
  const test::Folder folder;
  const std::string choices = folder.throng("xxxxxxxxxxxx").err;
  const std::string_view lead = "the choices are ";
  const std::string names = replaced(choices.substr(choices.find(lead) + lead.size()), " (see --help)", "");
  CHECK(split(names, ',').size() >= 15);
  for (const std::string_view name : split(names, ','))
    CHECK_THAT(test::done(folder, fmt::format("{} --help", trim(name))).out,
               has_text(fmt::format("Example: throng {}", trim(name))));
  CHECK_THAT(test::done(folder, "--help").out, has_text("Example: throng "));
}

}  // namespace throng
