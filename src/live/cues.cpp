#include "live/cues.h"

namespace throng::live {

using config::Node;

Wish Wish::to(std::string_view action, std::string topic) {
  return Wish{Node::map({}), std::move(topic)}.with("do", node_of(action));
}

Wish Wish::set(const std::string& key, Node value, double over) {
  // A ramp starts from the jump before it, so it must not take that one's place.
  Wish wish = to("set", over == 0 ? key : key + " over").with("key", node_of(key)).with("value", std::move(value));
  return over == 0 ? wish : wish.with("over", node_of(over));
}

Wish Wish::visit(int id, Vec3 position) {
  return to("visit", fmt::format("visitor {}", id)).with("id", node_of(id)).with("position", node_of(position));
}

Wish Wish::leave(int id) { return to("leave", fmt::format("visitor {}", id)).with("id", node_of(id)); }

Wish Wish::touch(Vec3 position) { return to("touch").with("position", node_of(position)); }

Wish& Wish::with(std::string_view key, Node value) {
  cue.put(key, std::move(value), {});
  return *this;
}

Node node_of(const Vec3& point) { return list_of({node_of(point.x), node_of(point.y), node_of(point.z)}); }

Node list_of(std::vector<Node> items) {
  Node list;
  list.kind = Node::Kind::list;
  list.children = std::move(items);
  return list;
}

Node value_of(std::vector<Node> items) { return items.size() == 1 ? items[0] : list_of(std::move(items)); }

}  // namespace throng::live
