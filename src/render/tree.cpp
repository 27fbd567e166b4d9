#include "render/tree.h"

#include <atomic>

#include "base/parallel.h"
#include "render/embree.h"

namespace throng::render {
namespace {

// A node or a leaf as Embree hands it over, in Embree's memory.
struct Branch {
  uint32_t count;
  // For a leaf.
  const RTCBuildPrimitive* items;
  // For a node.
  Branch** children;
};

template <typename T>
T* allocate(RTCThreadLocalAllocator allocator, size_t count) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a node's children are pointers.
  return static_cast<T*>(rtcThreadLocalAlloc(allocator, count * sizeof(T), alignof(T)));
}

void* make_node(RTCThreadLocalAllocator allocator, unsigned count, void* nodes) {
  *static_cast<std::atomic<size_t>*>(nodes) += count;
  return new (allocate<Branch>(allocator, 1)) Branch{count, nullptr, allocate<Branch*>(allocator, count)};
}

void* make_leaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items, size_t count, void* /*nodes*/) {
  auto* kept = allocate<RTCBuildPrimitive>(allocator, count);
  std::copy_n(items, count, kept);
  return new (allocate<Branch>(allocator, 1)) Branch{static_cast<uint32_t>(count), kept, nullptr};
}

void set_children(void* node, void** children, unsigned count, void* /*nodes*/) {
  for (unsigned index = 0; index < count; ++index)
    static_cast<Branch*>(node)->children[index] = static_cast<Branch*>(children[index]);
}

// Each box is a little loose, so that rounding never loses a ray on a flat one.
void put(Tree::Node& node, size_t slot, const Box& box) {
  const Box loose = box.empty() ? box : box.grown(2e-6F * largest(glm::max(-box.low, box.high)) + 1e-12F);
  for (int axis = 0; axis < 3; ++axis) {
    node.sides[axis][slot] = loose.low[axis];
    node.sides[axis + 3][slot] = loose.high[axis];
  }
}

Box fill(size_t index, const Branch& branch, std::vector<Tree::Node>& nodes, std::vector<uint32_t>& order) {
  const bool twig = branch.items != nullptr;
  const size_t first = twig ? order.size() : nodes.size();
  if (!twig) nodes.resize(first + branch.count);
  Tree::Node node{{}, static_cast<uint32_t>(first), branch.count, twig};
  Box all;
  for (size_t slot = 0; slot < Tree::width; ++slot) {
    Box box;
    if (slot < branch.count && twig) {
      const RTCBuildPrimitive& item = branch.items[slot];
      order.push_back(item.primID);
      box = {{item.lower_x, item.lower_y, item.lower_z}, {item.upper_x, item.upper_y, item.upper_z}};
    } else if (slot < branch.count) {
      box = fill(first + slot, *branch.children[slot], nodes, order);
    }
    put(node, slot, box);
    all.grow(box);
  }
  nodes[index] = node;
  return all;
}

}  // namespace

Tree::Tree(const Device& device, size_t items, const std::function<Box(size_t)>& box_of, std::vector<uint32_t>& order) {
  std::vector<RTCBuildPrimitive> boxes(items);
  parallel_chunks(items, 4096, [&](size_t begin, size_t end) {
    for (size_t item = begin; item < end; ++item) {
      const auto [low, high] = box_of(item);
      const Vec3 reach = glm::abs(low) + glm::abs(high);
      const unsigned broken = reach.x + reach.y + reach.z < 1e18F ? 0 : 1;
      boxes[item] = {low.x, low.y, low.z, broken, high.x, high.y, high.z, static_cast<unsigned>(item)};
    }
  });
  std::erase_if(boxes, [](const RTCBuildPrimitive& box) { return box.geomID != 0; });
  order.clear();
  if (boxes.empty()) return;

  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(device.get()), &rtcReleaseBVH);
  std::atomic<size_t> node_count = 1;
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.maxBranchingFactor = width;
  arguments.maxDepth = 64;
  arguments.minLeafSize = arguments.maxLeafSize = arguments.sahBlockSize = width;
  arguments.bvh = memory.get();
  arguments.primitives = boxes.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = boxes.size();
  arguments.createNode = make_node;
  arguments.setNodeChildren = set_children;
  arguments.setNodeBounds = [](void*, const RTCBounds**, unsigned, void*) {};
  arguments.createLeaf = make_leaf;
  arguments.userPtr = &node_count;
  auto* const root = static_cast<Branch*>(rtcBuildBVH(&arguments));
  device.check();
  order.reserve(boxes.size());
  nodes.reserve(node_count);
  nodes.resize(1);
  bounds = fill(0, *root, nodes, order);
}

void Tree::refit(const std::function<Box(size_t)>& box_of) {
  std::vector<Box> boxes(nodes.size());
  for (size_t index = nodes.size(); index-- > 0;) {
    Node& node = nodes[index];
    for (size_t slot = 0; slot < node.count; ++slot) {
      const Box box = node.twig ? box_of(node.first + slot) : boxes[node.first + slot];
      put(node, slot, box);
      boxes[index].grow(box);
    }
  }
  if (!boxes.empty()) bounds = boxes[0];
}

}  // namespace throng::render
