#include "config/timeline.h"

#include <atomic>

#include "base/random.h"
#include "config/table.h"
#include "config/yaml.h"
#include "support/catch.h"

namespace throng::config {
namespace {

struct Dial {
  std::string type;
  float level = 1;
  int notch = 0;

  void describe(Table& table) {
    table.add("type", type, "");
    table.add("level", level, "How high").range(0, 10).unit("m").cueable();
    table.add("notch", notch, "").range(0, 10).cueable();
  }
};

struct Panel {
  std::vector<Dial> dials;

  void describe(Table& table) { table.group("dials", dials, ""); }
};

Node two_dials() { return parse_yaml("dials: [{type: a}, {type: b}]", "panel.yaml"); }

Timeline timeline_of(const std::vector<Change>& changes) {
  return {two_dials(), changes, [](const Node& tree, const Scope& scope) { read<Panel>(tree, scope); }};
}

}  // namespace

TEST_CASE("changes that are added and withdrawn one by one give the timeline that the rest would have") {
  const std::array keys{"dials.a.level", "dials.0.level", "dials.b.level", "dials.b.notch"};
  for (uint64_t seed = 0; seed < 30; ++seed) {
    Timeline grown = timeline_of({});
    std::vector<Change> changes;
    for (int turn = 0; turn < 25; ++turn) {
      const auto pick = [&](const char* purpose, float count) {
        return static_cast<int>(Key(seed).with(turn).with(purpose).uniform() * count);
      };
      const Place place{std::to_string(turn)};
      changes.push_back({0.5 * pick("at", 8), 0.7 * pick("over", 3), keys.at(pick("key", 4)), place,
                         Node::scalar(std::to_string(pick("value", 10)), place)});
      grown.add(changes.back());
      CHECK_THROWS_AS(grown.add({1, 0, keys[0], place, Node::scalar("11", place)}), InputError);
      const auto unwanted = [&](const Place& written) { return written.source == std::to_string(pick("gone", 50)); };
      grown.withdraw(1, unwanted);
      std::erase_if(changes, [&](const Change& change) { return change.at >= 1 && unwanted(change.place); });
    }
    const Timeline whole = timeline_of(changes);
    for (int tenth = 0; tenth < 60; ++tenth) {
      const double time = tenth / 10.0;
      REQUIRE(yaml_text(grown.at(time)) == yaml_text(whole.at(time)));
      if (!grown.changes_between(time - 0.1, time))
        REQUIRE(yaml_text(grown.at(time)) == yaml_text(grown.at(time - 0.1)));
    }
  }
}

TEST_CASE("a long run of changes costs one read of the tree for each") {
  std::vector<Change> changes;
  changes.reserve(5000);
  for (int step = 0; step < 5000; ++step)
    changes.push_back({step / 60.0, 0, "dials.a.level", {}, Node::scalar("2", {})});
  std::atomic<size_t> reads = 0;
  const Timeline timeline(two_dials(), changes, [&](const Node& tree, const Scope& scope) {
    ++reads;
    read<Panel>(tree, scope);
  });
  CHECK(reads == changes.size() + 1);
  CHECK(timeline.changed_by(1).at("dials.0.level").legend->unit == "m");
}

TEST_CASE("an item that is added to a list goes by its name, and leaves the others theirs") {
  Node tree = two_dials();
  CHECK(assign(tree, "dials.+spare", parse_option_value("{type: a}", {}), {}) == "dials.2");
  CHECK(assign(tree, "dials.spare.level", Node::scalar("3", {}), {}) == "dials.2.level");
  CHECK(assign(tree, "dials.a.level", Node::scalar("4", {}), {}) == "dials.0.level");
  CHECK(read<Panel>(tree).dials.at(2).level == 3);
  CHECK(worded_key(tree, "dials.2.level") == "dials.spare.level");
  assign(tree, "dials.1.type", Node::scalar("a", {}), {});
  CHECK(worded_key(tree, "dials.1.level") == "dials.1.level");
  CHECK_THROWS_WITH(assign(tree, "dials.0.+more", {}, {}), has_text("adds to a list, but this is a map"));
}

TEST_CASE("any text is written as YAML that reads back as that text") {
  const std::vector<std::string> pieces{"a", "-",  ".",  "1",    " ", ": ", "#", ",", "]", "}",  "\"",
                                        "'", "\\", "\n", "null", "~", "?",  "&", "*", "é", "\t", "\x01"};
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    std::string text;
    for (uint64_t piece = 0; piece < seed % 4; ++piece)
      text += pieces.at(static_cast<size_t>(Key(seed).with(piece).uniform() * static_cast<float>(pieces.size())));
    Node map = Node::map({});
    map.put(text, Node::scalar(text, {}), {});
    const std::string written = yaml_text(map);
    CAPTURE(written);
    REQUIRE(!written.contains('\n'));
    const Node back = parse_yaml(written, "back.yaml").children.at(0);
    REQUIRE((back.key == text && back.text == text && back.kind == Node::Kind::scalar));
  }
}

}  // namespace throng::config
