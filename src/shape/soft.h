#pragma once

#include <functional>

#include "base/color.h"
#include "shape/mesh.h"

// Bodies that have a new shape in every frame.
namespace throng::shape {

// The four vertices at which light is gathered for one, and its place between them.
struct Lookouts {
  std::array<uint32_t, 4> vertices;
  Vec2 share;
};

// A mesh's vertices as the shutter opens and closes; at rest, they are midway. Its triangles are wound outward.
struct Flesh {
  // Empty if it is too slow to blur.
  std::vector<Vec3> open{};
  std::vector<Vec3> close{};
  std::vector<Lookouts> lookouts{};
  // Whether it is made of sheets, which are seen from both sides.
  bool thin = false;
};

// Round tubes through nodes, each a point and a radius.
struct Strands {
  std::vector<Vec4> open;
  std::vector<Vec4> close;
  // For each link: its first node, the link near it at which its light is gathered, and its color.
  std::vector<uint32_t> links;
  std::vector<uint32_t> lookouts;
  std::vector<Rgb> colors;

  // The path runs from 0 to 1, and is called in order.
  void add(int count, Rgb color, const std::function<Vec4(float)>& path) {
    for (int link = 0; link <= count; ++link) {
      open.push_back(path(static_cast<float>(link) / static_cast<float>(count)));
      if (link == count) break;
      lookouts.push_back(static_cast<uint32_t>(links.size()) - link + std::min(link / 4 * 4 + 1, count - 1));
      links.push_back(static_cast<uint32_t>(open.size()) - 1);
    }
    colors.resize(links.size(), color);
  }
  Vec4 midway(size_t node) const { return 0.5F * (open[node] + close[node]); }
};

}  // namespace throng::shape
