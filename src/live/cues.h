#pragma once

#include <fmt/core.h>

#include "base/math.h"
#include "config/node.h"

// Cues as a rehearsal makes them: YAML, which is read just as a seed file's is.
namespace throng::live {

// A cue that has no time yet.
struct Wish {
  config::Node cue;
  // It replaces any other of this topic on the same step. Empty if it replaces none.
  std::string topic{};

  static Wish to(std::string_view action, std::string topic = "");
  static Wish set(const std::string& key, config::Node value, double over = 0);
  static Wish visit(int id, Vec3 position);
  static Wish leave(int id);
  static Wish touch(Vec3 position);

  Wish& with(std::string_view key, config::Node value);
};

// A number is written in the fewest digits that read back as the same one.
template <typename Value>
config::Node node_of(const Value& value) {
  return config::Node::scalar(fmt::format("{}", value), {});
}
config::Node node_of(const Vec3& point);
config::Node list_of(std::vector<config::Node> items);
// One by itself, or several as a list.
config::Node value_of(std::vector<config::Node> items);

}  // namespace throng::live
