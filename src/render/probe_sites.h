#pragma once

#include "render/tracer.h"

namespace throng::render {

// Points spread evenly over a mesh's area, as hits with only a triangle and its corners.
struct Spots {
  static constexpr size_t count = 2048;

  explicit Spots(const shape::Mesh& mesh);

  std::vector<Hit> all;
  float area = 0;
};

// The places on a body where soft light is gathered: clusters of its surface, by position and normal.
struct ProbeSites {
  static constexpr size_t count = 32;
  using Row = std::array<float, count>;

  // A vertex's share in the sites nearest to it. They know nothing of their own body, so the vertex adds that.
  struct Shares {
    std::array<uint8_t, 3> sites;
    std::array<float, 3> weights;
    // In front of it and behind it: the way in which the body hides itself more, and last the share that it hides.
    std::array<Vec4, 2> hidden;
  };

  // By axis, then by site, for vector loops.
  std::array<Row, 3> positions{};
  std::array<Row, 3> normals{};
  // The metres that count as much as a unit of difference between normals.
  float normal_weight = 0;

  ProbeSites(const shape::Mesh& mesh, const Spots& spots);
  std::vector<Shares> shares(const shape::Mesh& mesh, const Tracer& tracer) const;
};

}  // namespace throng::render
