#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "base/lists.h"
#include "base/text.h"
#include "config/parameter.h"
#include "config/values.h"

namespace throng::config {

// One of the things that `type:` can choose.
template <typename Base>
struct Kind {
  std::string name;
  std::string help;
  std::function<std::shared_ptr<Base>()> make;
  // Keys that only this kind has, and that choose it when `type` is left out.
  std::vector<std::string> signs;
  // False if the manual has its keys elsewhere.
  bool in_manual = true;

  template <typename Derived>
  static Kind of(std::string name, std::string help, std::vector<std::string> signs = {}) {
    return {std::move(name), std::move(help), []() -> std::shared_ptr<Base> { return std::make_shared<Derived>(); },
            std::move(signs)};
  }
};

template <typename Base>
struct Kinds {
  std::vector<Kind<Base>> all;
  // The kind that a missing `type` means. Empty if `type` is required.
  std::string usual;

  Branch branch(const Kind<Base>& kind) const {
    return {kind.name, kind.help, kind.name == usual, kind.signs, kind.in_manual};
  }
};

template <typename T>
struct Named {
  std::string name;
  T value;
};

// The parameters of one object. A type's describe(Table&) ties each to a field, whose initial value
// is the default; reading, messages, --set, cues and the reference manual all work from that.
class Table {
 public:
  template <typename T>
  Parameter& add(std::string name, T& field, std::string help) {
    Parameter& parameter = declare(std::move(name), std::move(help));
    bind_value(parameter, field);
    return parameter;
  }

  // A value that may be left out.
  template <typename T>
  Parameter& add(std::string name, std::optional<T>& field, std::string help) {
    const auto value = std::make_shared<T>();
    return if_given(add(std::move(name), *value, std::move(help)), value, field);
  }

  Parameter& color(std::string name, Rgb& field, std::string help);
  Parameter& color(std::string name, std::optional<Rgb>& field, std::string help);
  Parameter& colors(std::string name, std::vector<Rgb>& field, std::string help);
  // A point in the scene.
  Parameter& position(std::string name, Vec3& field, std::string help);
  // The `version` that every file may carry.
  void version();
  // The `extends` of a file that may build on another. It is resolved as the file is loaded.
  void extends();

  // The names are in the order of the enumeration's values.
  template <typename Enum>
  Parameter& choice(std::string name, Enum& field, const std::vector<std::string>& names, std::string help) {
    Parameter& parameter = declare(std::move(name), std::move(help));
    parameter.form = Form::choice;
    parameter.type = join(names);
    parameter.choices = names;
    parameter.text = [&field, names] { return names.at(static_cast<size_t>(field)); };
    parameter.default_text = parameter.text();
    parameter.read = [&field, names](const Node& node, const Scope& scope) {
      field = static_cast<Enum>(choose(node, scope, names));
    };
    return parameter;
  }

  // A map of further parameters: a described type, an optional one, a list or named map of them, or a kind.
  template <typename T, typename... How>
  Parameter& group(std::string name, T& field, std::string help, const How&... how);

  // A rule across parameters, run after they are read. It returns what is wrong, or nothing.
  void check(std::string blamed_key, std::function<std::string()> rule);

  // Exactly one of the two keys must be given.
  void one_of(std::string key, std::string other) { either_ = {std::move(key), std::move(other)}; }

  // Notes where the map was written, for errors that come later.
  void note_place(Place& place) { place_ = &place; }

  // Throws an InputError that has a line for each fault.
  void read(const Node& node, const Scope& scope) const;
  const std::deque<Parameter>& parameters() const { return parameters_; }

 private:
  // The parameter is tied to `value`, and passes that on once it is read.
  template <typename T>
  static Parameter& if_given(Parameter& parameter, const std::shared_ptr<T>& value, std::optional<T>& field) {
    parameter.read = [&field, value, read_value = parameter.read](const Node& node, const Scope& scope) {
      read_value(node, scope);
      field = *value;
    };
    if (parameter.text) parameter.text = [&field, text = parameter.text] { return field ? text() : std::string(); };
    return parameter.by_default("");
  }

  Parameter& declare(std::string name, std::string help);
  void check_key(const Node& entry, const Scope& scope) const;
  void check_either(const Node& node, const Scope& scope) const;

  std::deque<Parameter> parameters_;
  std::vector<std::pair<std::string, std::function<std::string()>>> rules_;
  int version_ = 1;
  std::string extends_;
  std::optional<std::pair<std::string, std::string>> either_;
  Place* place_ = nullptr;
};

// The index of a map's kind: the one that its `type` names, or else that its keys are signs of, or else the usual one.
size_t choose_kind(const Node& node, const Scope& scope, std::span<const Branch> kinds);

// These run `read` on each item of a list, or each entry of a map of names, even after one has failed.
void read_items(const Node& node, const Scope& scope, const std::function<void(const Node&, const Scope&)>& read);
void read_entries(const Node& node, const Scope& scope, const std::function<void(const Node&)>& read);

// How each shape of field is read from a node, and shown to a Visitor.
template <typename T>
struct Group {
  static constexpr bool always_read = true;
  static constexpr Form form = Form::map;
  static constexpr std::string_view type = "map";
  static void read(T& field, const Node& node, const Scope& scope) {
    Table table;
    field.describe(table);
    table.read(node, scope);
  }
  static void visit(T field, const Visitor& visitor) {
    Table table;
    field.describe(table);
    visitor({}, table);
  }
};

template <typename Base>
struct Group<std::shared_ptr<const Base>> {
  static constexpr bool always_read = true;
  static constexpr Form form = Form::map;
  static constexpr std::string_view type = "map with a type";
  static void read(std::shared_ptr<const Base>& field, const Node& node, const Scope& scope, const Kinds<Base>& kinds) {
    const std::vector<Branch> branches = mapped(kinds.all, [&](const Kind<Base>& kind) { return kinds.branch(kind); });
    const Kind<Base>& chosen = kinds.all[choose_kind(node, scope, branches)];
    const std::shared_ptr<Base> made = chosen.make();
    std::string type_name;
    Table table;
    table.add("type", type_name, "").text = [&] { return chosen.name; };
    made->describe(table);
    table.read(node, scope);
    field = made;
  }
  static void visit(const std::shared_ptr<const Base>& /*field*/, const Visitor& visitor, const Kinds<Base>& kinds) {
    for (const Kind<Base>& kind : kinds.all) {
      const std::shared_ptr<Base> made = kind.make();
      Table table;
      made->describe(table);
      visitor(kinds.branch(kind), table);
    }
  }
};

template <typename T>
struct Group<std::optional<T>> {
  static constexpr bool always_read = false;
  static constexpr Form form = Form::map;
  static constexpr std::string_view type = "map, if wanted";
  static void read(std::optional<T>& field, const Node& node, const Scope& scope) {
    field = T{};
    scope.note("given");
    Group<T>::read(*field, node, scope);
  }
  static void visit(const std::optional<T>& /*field*/, const Visitor& visitor) { Group<T>::visit(T{}, visitor); }
};

template <typename T>
struct Group<std::vector<T>> {
  static constexpr bool always_read = false;
  static constexpr Form form = Form::list;
  static constexpr std::string_view type = "list";
  template <typename... How>
  static void read(std::vector<T>& field, const Node& node, const Scope& scope, const How&... how) {
    field.clear();
    read_items(node, scope, [&](const Node& item, const Scope& inner) {
      T value{};
      Group<T>::read(value, item, inner, how...);
      field.push_back(std::move(value));
    });
  }
  template <typename... How>
  static void visit(const std::vector<T>& /*field*/, const Visitor& visitor, const How&... how) {
    Group<T>::visit(T{}, visitor, how...);
  }
};

template <typename T>
struct Group<std::vector<Named<T>>> {
  static constexpr bool always_read = false;
  static constexpr Form form = Form::names;
  static constexpr std::string_view type = "map of names";
  template <typename... How>
  static void read(std::vector<Named<T>>& field, const Node& node, const Scope& scope, const How&... how) {
    read_entries(node, scope, [&](const Node& entry) {
      T value{};
      Group<T>::read(value, entry, scope.inside(entry.key), how...);
      field.push_back({entry.key, std::move(value)});
    });
    scope.note(join(node.keys()));
  }
  template <typename... How>
  static void visit(const std::vector<Named<T>>& /*field*/, const Visitor& visitor, const How&... how) {
    Group<T>::visit(T{}, visitor, how...);
  }
};

// `how` is the Kinds that a `type` chooses from, if there is one. It must outlive the table.
template <typename T, typename... How>
Parameter& Table::group(std::string name, T& field, std::string help, const How&... how) {
  Parameter& parameter = declare(std::move(name), std::move(help));
  parameter.form = Group<T>::form;
  parameter.type = Group<T>::type;
  parameter.always_read = Group<T>::always_read;
  parameter.read = [&](const Node& node, const Scope& scope) { Group<T>::read(field, node, scope, how...); };
  parameter.visit = [&](const Visitor& visitor) { Group<T>::visit(field, visitor, how...); };
  return parameter;
}

template <typename T, typename... How>
T read(const Node& node, const Scope& scope = {}, const How&... how) {
  T value{};
  Group<T>::read(value, node, scope, how...);
  return value;
}

}  // namespace throng::config
