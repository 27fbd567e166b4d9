#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "config/node.h"

namespace throng::config {

class Table;

// What a parameter's table says of it, for making a control.
struct Legend {
  std::string help;
  std::string type;
  std::string unit;
  std::optional<double> lowest;
  std::optional<double> highest;
  std::vector<std::string> choices;
};

// What a parameter came to, whether or not a file spelled it out.
struct Setting {
  // The same for the same value, however it was written. For a list or a map, what it holds and in what order.
  std::string text;
  // Set if the value names a file. The text is then empty: what matters is in the file, wherever that lies.
  Path file;
  // Empty unless the value is made of numbers, which a cue can ramp.
  std::vector<double> numbers;
  bool whole = false;
  bool cueable = false;
  // Whether the simulation reads it.
  bool moves = false;
  // Set if it is cueable.
  std::shared_ptr<const Legend> legend;
};
using Settings = std::map<std::string, Setting>;

// How far a read has come: the dotted key so far, and where to note each setting, if anywhere.
struct Scope {
  std::string key;
  Settings* settings = nullptr;
  bool moves = false;
  // If given, no other key is noted.
  std::string_view only{};

  Scope inside(std::string_view name) const;
  // The setting at this key, if they are being noted.
  Setting* setting() const;
  void note(const std::string& text) const;
  // " in populations.fish", or nothing at the top of a file.
  std::string in() const;
};

// The kind that a table is for, where a map's `type` chooses among several. It lasts as long as their Kinds do.
struct Branch {
  // Empty if there is no choice.
  std::string_view kind;
  std::string_view help;
  bool usual = false;
  std::span<const std::string> signs;
  bool in_manual = true;
};
// Shown each table that lies beneath a parameter.
using Visitor = std::function<void(const Branch& branch, const Table& table)>;

// How a value is written.
enum class Form { number, numbers, pairs, flag, choice, color, colors, text, texts, rate, file, any, map, list, names };

struct Parameter {
  std::string name;
  std::string help;
  Form form = Form::any;
  // The same, in words.
  std::string type;
  std::string default_text;
  std::string unit_text;
  std::optional<double> lowest;
  std::optional<double> highest;
  std::vector<std::string> choices;
  bool whole = false;
  bool is_cueable = false;
  bool is_required = false;
  // It says how the file is to be read, and is no part of what the file says.
  bool is_directive = false;
  // Whether the name of a file may stand for the map.
  bool may_be_named = false;
  // A group is read even if it is left out, so that its defaults are noted as settings.
  bool always_read = false;
  // Left unset, it is as for the group that holds it.
  std::optional<bool> does_move;

  std::function<void(const Node&, const Scope&)> read;
  std::function<std::string()> text;
  std::function<std::vector<double>()> numbers;
  std::function<void(const Visitor&)> visit;

  Parameter& range(double low, double high);
  Parameter& unit(std::string symbol);
  Parameter& cueable();
  Parameter& required();
  // Whether the simulation reads it, and all beneath it that does not say otherwise. Checkpoints are keyed on these.
  Parameter& moves(bool does = true);
  // For a default that is worked out from other parameters.
  Parameter& by_default(std::string words);

  std::string range_text() const;
  void check_range(const Node& node, const Scope& scope) const;
};

// "KEY must be WANTED, not 'what was written'".
[[noreturn]] void refuse(const Node& node, const Scope& scope, std::string_view wanted);

// The index of the name that the node spells, in any letter case.
size_t choose(const Node& node, const Scope& scope, const std::vector<std::string>& names);

}  // namespace throng::config
