#include "config/commented.h"

#include "base/files.h"
#include "base/text.h"
#include "config/manual.h"
#include "config/yaml.h"

namespace throng::config {
namespace {

// Empty if there is no choice.
std::string_view kind_of(const Node& map, const Parameter& parameter) {
  std::vector<Branch> kinds;
  parameter.visit([&](const Branch& branch, const Table& /*table*/) { kinds.push_back(branch); });
  return kinds.at(0).kind.empty() ? "" : kinds[choose_kind(map, {}, kinds)].kind;
}

class Writer {
 public:
  explicit Writer(const Path& folder) : folder_(std::filesystem::weakly_canonical(std::filesystem::absolute(folder))) {}

  void map(const Node& node, const Parameter& parameter, size_t indent) {
    const std::string_view kind = kind_of(node, parameter);
    parameter.visit([&](const Branch& branch, const Table& table) {
      if (branch.kind == kind) entries(node, branch, table, indent);
    });
  }

  std::string text;

 private:
  void entries(const Node& node, const Branch& branch, const Table& table, size_t indent) {
    const std::deque<Parameter>& all = table.parameters();
    for (const Node& entry : node.children) {
      const auto found = std::ranges::find(all, entry.key, &Parameter::name);
      carry_comments(entry.key_place, indent);
      if (found == all.end())
        line(indent, fmt::format("{} {}", key_of(entry), yaml_text(entry)), entry.key == "type" ? branch.help : "");
      else
        value(entry, *found, indent);
    }
    std::vector<std::string> others;
    for (const Parameter& each : all)
      if (node.find(each.name) == nullptr && !each.is_directive) others.push_back(each.name);
    if (!others.empty()) comment(indent, "Also: " + join(others));
  }

  void value(const Node& entry, const Parameter& parameter, size_t indent) {
    if (!parameter.visit || entry.children.empty()) {
      const std::string written = yaml_text(parameter.form == Form::file ? moved(entry) : entry);
      return line(indent, fmt::format("{} {}", key_of(entry), written), about(parameter));
    }
    if (indent == 0) text += '\n';
    line(indent, key_of(entry), parameter.help);
    if (parameter.form == Form::map) return map(entry, parameter, indent + 2);
    for (const Node& item : entry.children) {
      const bool listed = parameter.form == Form::list;
      carry_comments(listed ? item.place : item.key_place, indent + 2);
      if (listed && !item.children.empty())
        dash_ = true;
      else
        line(indent + 2, fmt::format("{}{}", listed ? "-" : key_of(item), item.children.empty() ? " {}" : ""), "");
      map(item, parameter, indent + 4);
    }
  }

  static std::string key_of(const Node& entry) { return yaml_text(Node::scalar(entry.key, {})) + ':'; }

  Node moved(const Node& path) const {
    const Path file = std::filesystem::absolute(path.place.folder() / path.text);
    return Path(path.text).is_absolute() ? path : Node::scalar(std::filesystem::proximate(file, folder_), {});
  }

  void line(size_t indent, const std::string& content, std::string_view help) {
    constexpr size_t help_column = 40;
    std::string whole = std::string(indent, ' ') + content;
    if (std::exchange(dash_, false)) whole[indent - 2] = '-';
    text += help.empty() ? whole + '\n' : fmt::format("{:<{}} # {}\n", whole, help_column, help);
  }

  void comment(size_t indent, const std::string& words) {
    constexpr size_t width = 110;
    std::string row;
    const auto flush = [&] { text += fmt::format("{:{}}#{}\n", "", indent, std::exchange(row, "")); };
    for (const std::string_view word : split(words, ' ')) {
      if (!row.empty() && indent + row.size() + word.size() > width) flush();
      row += fmt::format(" {}", word);
    }
    flush();
  }

  // Those on the lines just above, once only.
  void carry_comments(const Place& place, size_t indent) {
    if (place.line == 0 || !std::filesystem::is_regular_file(place.source)) return;
    auto [source, fresh] = sources_.try_emplace(place.source);
    std::vector<std::string>& lines = source->second;
    if (fresh) {
      const std::string whole = read_lines(place.source, 64);
      for (const std::string_view each : split(whole, '\n')) lines.emplace_back(trim(each));
    }
    const auto end = lines.begin() + std::min<ptrdiff_t>(place.line - 1, std::ssize(lines));
    auto first = end;
    while (first != lines.begin() && (first - 1)->starts_with('#')) --first;
    for (; first != end; ++first) text += fmt::format("{:{}}{}\n", "", indent, std::exchange(*first, ""));
  }

  Path folder_;
  std::map<std::string, std::vector<std::string>> sources_;
  // Whether the next line opens an item of a list.
  bool dash_ = false;
};

}  // namespace

std::string commented_yaml(const Node& tree, const Parameter& format, const Path& folder) {
  Writer writer(folder);
  writer.map(tree, format, 0);
  return writer.text;
}

}  // namespace throng::config
