#include "config/manual.h"

#include <set>

namespace throng::config {
namespace {

std::string rows(const Table& table) {
  std::string text = table.about.empty() ? "" : table.about + ".\n\n";
  if (table.parameters().empty()) return text;
  text += "| key | value | default | range | cue | meaning |\n| --- | --- | --- | --- | --- | --- |\n";
  for (const Parameter& parameter : table.parameters())
    text += fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", parameter.name, parameter.type, parameter.default_text,
                        parameter.range_text(), parameter.is_cueable ? "yes" : "", parameter.help);
  return text + "\n";
}

void add_sections(std::string& text, std::set<std::string>& seen, const std::string& path, const Table& table) {
  for (const Parameter& parameter : table.parameters()) {
    if (!parameter.visit) continue;
    parameter.visit([&](const std::string& suffix, const Table& inner) {
      const std::string title = fmt::format("{}{}{}", path, parameter.name, suffix);
      const std::string body = rows(inner);
      // Kinds of one family often share a part, such as a material.
      if (!seen.insert(title + body).second) return;
      text += fmt::format("### {}\n\n{}", title, body);
      add_sections(text, seen, title.substr(0, title.find(',')) + ".", inner);
    });
  }
}

}  // namespace

std::string manual(const std::string& title, const Table& table) {
  std::string text = fmt::format("## {}\n\n{}", title, rows(table));
  std::set<std::string> seen;
  add_sections(text, seen, "", table);
  return text;
}

}  // namespace throng::config
