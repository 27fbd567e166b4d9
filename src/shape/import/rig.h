#pragma once

#include <string>
#include <vector>

#include "shape/placement.h"

namespace throng::shape {

// A model's tree of nodes, and the clips that move them.
struct Rig {
  static constexpr size_t no_parent = ~size_t{0};

  // Parents come before their children. The first lies above the file's own root, so no clip moves it.
  struct Node {
    std::string name;
    size_t parent;
    Affine local;
  };
  // What a vertex is bound to.
  struct Joint {
    size_t node;
    // From the rest pose to that node's own axes.
    Affine from_rest;
  };
  template <typename T>
  struct Key {
    double time;
    T value;
  };
  // Each has one key or more, in order of time.
  struct Channel {
    size_t node;
    std::vector<Key<Vec3>> positions;
    std::vector<Key<Quat>> rotations;
    std::vector<Key<Vec3>> scales;
  };
  struct Animation {
    std::string name;
    // Seconds, of its first and last keys.
    double begin;
    double end;
    std::vector<Channel> channels;
  };

  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Animation> animations;

  // From each node's axes to the model's, and each joint's move from the rest pose. With no animation, as stored.
  std::vector<Affine> placed_nodes(const Animation* animation = nullptr, float share = 0) const;
  std::vector<Affine> pose(const Animation* animation = nullptr, float share = 0) const;
};

}  // namespace throng::shape
