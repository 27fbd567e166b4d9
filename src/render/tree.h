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

  // Another node, or a run of the items in the order of the leaves.
  class Child {
   public:
    static constexpr uint32_t most_items = 15;

    Child() = default;
    Child(uint32_t first, uint32_t count) : bits_(first << 4U | count) {}

    // It is zero for a node, whose index is then first().
    uint32_t count() const { return bits_ & most_items; }
    uint32_t first() const { return bits_ >> 4U; }
    bool absent() const { return bits_ == 0; }

   private:
    uint32_t bits_ = 0;
  };

  struct alignas(64) Node {
    // The low x, y and z, and then the high. Those of an absent child are inside out.
    std::array<std::array<float, width>, 6> sides;
    std::array<Child, width> children;
  };

  Tree() = default;
  // Fills `order` with the items in the order of the leaves. It leaves out those whose boxes are not finite.
  Tree(const Device& device, size_t items, const std::function<Box(size_t item)>& box_of, uint32_t leaf_size,
       std::vector<uint32_t>& order);

  // Gives it the boxes of items that have moved a little.
  void refit(const std::function<Box(Child leaf)>& box_of);

  // The root is first, and each is before its children. There are none if there are no items.
  std::vector<Node> nodes;
  Box bounds;
};

}  // namespace throng::render
