#include "config/manual.h"

#include <map>

namespace throng::config {
namespace {

std::string rows(const Table& table) {
  if (table.parameters().empty()) return "";
  std::string text = "| key | value | default | range | cue | meaning |\n| --- | --- | --- | --- | --- | --- |\n";
  for (const Parameter& parameter : table.parameters())
    text += fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", parameter.name, parameter.type, parameter.default_text,
                        parameter.range_text(), parameter.is_cueable ? "yes" : "", parameter.help);
  return text + "\n";
}

std::string_view suffix_of(Form form) {
  if (form == Form::list) return ".N";
  return form == Form::names ? ".NAME" : "";
}

class Sections {
 public:
  // `owner` is the kind that the table belongs to or lies beneath, if any.
  void add(const std::string& path, const std::string& owner, const Table& table) {
    for (const Parameter& parameter : table.parameters()) {
      if (!parameter.visit) continue;
      const std::string key = fmt::format("{}{}{}", path, parameter.name, suffix_of(parameter.form));
      parameter.visit([&](const Branch& branch, const Table& inner) {
        if (branch.in_manual && add_one(key, owner, branch, inner))
          add(key + ".", branch.kind.empty() ? owner : std::string(branch.kind), inner);
      });
    }
  }

  std::string text;

 private:
  // Returns false if it is there already: kinds of one family often share a part, such as a material.
  bool add_one(std::string title, const std::string& owner, const Branch& branch, const Table& table) {
    std::string body = rows(table);
    if (!branch.kind.empty()) {
      title += fmt::format(", type {}", branch.kind);
      body = fmt::format("{}{}.\n\n{}", branch.help, branch.usual ? " (the default type)" : "", body);
    }
    std::vector<std::string>& namesakes = bodies_[title];
    if (std::ranges::contains(namesakes, body)) return false;
    text += fmt::format("### {}{}\n\n{}", title, namesakes.empty() ? "" : ", in a " + owner, body);
    namesakes.push_back(body);
    return true;
  }

  std::map<std::string, std::vector<std::string>> bodies_;
};

}  // namespace

std::string about(const Parameter& parameter) {
  std::vector<std::string> notes;
  if (!parameter.choices.empty()) notes.push_back(parameter.type);
  if (parameter.form != Form::color && !parameter.range_text().empty()) notes.push_back(parameter.range_text());
  if (!parameter.default_text.empty())
    notes.push_back(fmt::format("{}{}", parameter.is_required ? "" : "default ", parameter.default_text));
  return notes.empty() ? parameter.help : fmt::format("{} ({})", parameter.help, join(notes, "; "));
}

std::string manual(const std::string& title, const Table& table) {
  Sections sections;
  sections.add("", "", table);
  return fmt::format("## {}\n\n{}{}", title, rows(table), sections.text);
}

}  // namespace throng::config
