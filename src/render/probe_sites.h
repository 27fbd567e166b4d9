#pragma once

#include "render/tracer.h"

namespace throng::render {

// The places on a body where soft light is gathered: clusters of its surface, by position and normal.
struct ProbeSites {
  static constexpr size_t count = 32;
  using Row = std::array<float, count>;

  // A vertex's share in the sites nearest to it.
  struct Shares {
    std::array<uint8_t, 3> sites;
    std::array<float, 3> weights;
  };

  // By axis, then by site, for vector loops.
  std::array<Row, 3> positions{};
  std::array<Row, 3> normals{};
  // The share of the view that the body itself leaves open, in front of each site and behind it.
  std::array<Row, 2> unblocked{};
  // The metres that count as much as a unit of difference between normals.
  float normal_weight = 0;

  ProbeSites(const shape::Mesh& mesh, const Tracer& tracer);
  std::vector<Shares> shares(const shape::Mesh& mesh) const;
};

}  // namespace throng::render
