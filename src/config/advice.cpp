#include "config/advice.h"

#include <fmt/core.h>
#include <yaml-cpp/exceptions.h>

#include "base/text.h"

namespace throng::config {
namespace {

// The last line, up to one, in which a color without quotes has made a comment of a closing bracket.
std::optional<size_t> bare_color_by(const std::vector<std::string_view>& lines, size_t last) {
  for (size_t index = std::min(last + 1, lines.size()); index-- > 0;) {
    const std::string_view line = lines[index];
    const size_t mark = line.find(" #");
    if (mark != std::string_view::npos && line.find_first_of("{[") < mark &&
        line.find_first_not_of("0123456789abcdefABCDEF", mark + 2) == mark + 8)
      return index;
  }
  return std::nullopt;
}

}  // namespace

std::string advice_on(std::string_view text, size_t line, std::string_view complaint) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto holds = [&](size_t index, std::string_view part) {
    return index < lines.size() && lines[index].contains(part);
  };
  if (complaint == YAML::ErrorMsg::END_OF_MAP_FLOW || complaint == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
    const std::optional<size_t> color = bare_color_by(lines, line);
    return color ? fmt::format("; the color in line {} needs its quotes, or it is a comment", *color + 1)
                 : "; a comma or a closing bracket is missing, here or above";
  }
  if (holds(line, "\t")) return "; indent with spaces, not tabs";
  if (holds(line, "```")) return "; remove the lines of backticks";
  // After a colon, these join their line to the next.
  if (holds(line, "\u00a0") || holds(line - 1, "\u00a0"))
    return "; type a plain space for the no-break space near here";
  return complaint == YAML::ErrorMsg::MAP_VALUE
             ? "; look here and just above for a wrong indent, or a colon with no space after it"
             : "";
}

}  // namespace throng::config
