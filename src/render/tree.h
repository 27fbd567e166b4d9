#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "base/math.h"
#include "render/device.h"

namespace throng::render {

// Boxes within boxes, sixteen to a node, so that one vector tests them all. Embree decides what goes where.
struct Tree {
  static constexpr size_t width = 16;

  struct alignas(64) Node {
    // The low x, y and z of each child, and then the high. Those past the last are inside out.
    std::array<std::array<float, width>, 6> sides;
    // Its children are in a row from here: nodes, or for a twig, items in their new order.
    uint32_t first;
    uint32_t count;
    bool twig;
  };

  Tree() = default;
  // Fills `order` with the items in their new order. It leaves out those whose boxes are not finite.
  Tree(const Device& device, size_t items, const std::function<Box(size_t item)>& box_of, std::vector<uint32_t>& order);

  // Gives it the boxes of items that have moved a little, by their places in the new order.
  void refit(const std::function<Box(size_t place)>& box_of);

  // The root is first, and each is before its children. There are none if there are no items.
  std::vector<Node> nodes;
  Box bounds;
};

}  // namespace throng::render
