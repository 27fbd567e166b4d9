#include "shape/terrain.h"

#include "base/lists.h"

#include <map>

namespace throng::shape {
namespace {

// A triangle's plane.
struct Facet {
  Facet(const std::vector<Vec3>& positions, const Triangle& triangle)
      : origin(positions[triangle[0]]),
        one(positions[triangle[1]] - origin),
        other(positions[triangle[2]] - origin),
        normal(glm::cross(one, other)) {}

  // Of its three corners, for a move.
  Vec3 shares_of(Vec3 move) const {
    const Vec2 shares = Vec2(glm::dot(glm::cross(move, other), normal), glm::dot(glm::cross(one, move), normal)) /
                        (length_squared(normal) + 1e-36F);
    return {-shares.x - shares.y, shares};
  }
  Vec2 corners_of(Vec3 point) const {
    const Vec3 shares = glm::max(shares_of(point - origin) + Vec3(1, 0, 0), 0.0F);
    return Vec2(shares.y, shares.z) / (shares.x + shares.y + shares.z);
  }
  // Along the plane, square to the edge that faces a corner and away from that corner.
  Vec3 outward(int corner) const {
    const std::array edges{other - one, -other, one};
    return normalize_or(glm::cross(edges.at(corner), normal), Vec3(0));
  }

  Vec3 origin;
  Vec3 one;
  Vec3 other;
  Vec3 normal;
};

}  // namespace

Terrain::Terrain(Mesh mesh)
    : mesh_(std::move(mesh)), solid_(mesh_), neighbors_(mesh_.triangles.size(), {rim, rim, rim}) {
  // Vertices are split along creases and seams, so they are joined by where they are.
  const Box bounds = mesh_.bounds();
  std::map<std::array<int, 3>, uint32_t> places;
  std::vector<uint32_t> joined;
  for (const Vec3 position : mesh_.rest.positions) {
    const Int3 cell((position - bounds.low) * (1e6F / (largest(bounds.size()) + 1e-30F)) + 0.5F);
    joined.push_back(places.try_emplace({cell.x, cell.y, cell.z}, places.size()).first->second);
  }
  std::map<std::pair<uint32_t, uint32_t>, std::pair<uint32_t, int>> open;
  areas_ = mesh_.running_areas();
  for (uint32_t index = 0; index < mesh_.triangles.size(); ++index) {
    const Triangle& triangle = mesh_.triangles[index];
    const std::array own{joined[triangle[0]], joined[triangle[1]], joined[triangle[2]]};
    for (int corner = 0; corner < 3 && own[0] != own[1] && own[1] != own[2] && own[0] != own[2]; ++corner) {
      const auto [found, fresh] =
          open.try_emplace(std::minmax(own[(corner + 1) % 3], own[(corner + 2) % 3]), index, corner);
      if (fresh) continue;
      neighbors_[index][corner] = found->second.first;
      neighbors_[found->second.first][found->second.second] = index;
      open.erase(found);
    }
  }
}

Terrain::Spot Terrain::spot_on(uint32_t triangle, Vec3 point) const {
  return {triangle, Facet(mesh_.rest.positions, mesh_.triangles[triangle]).corners_of(point)};
}

Terrain::Spot Terrain::anywhere(Vec3 even) const {
  const auto triangle = std::lower_bound(areas_.begin(), areas_.end() - 1, even.x * areas_.back()) - areas_.begin();
  return {static_cast<uint32_t>(triangle), Vec2(even.z, 1 - even.z) * std::sqrt(even.y)};
}

Terrain::Spot Terrain::walk(const std::vector<Vec3>& positions, Spot from, Vec3& way, float distance) const {
  constexpr int most_crossings = 24;
  Spot at = from;
  Facet facet(positions, mesh_.triangles[at.triangle]);
  const Vec3 up = normalize_or(facet.normal, world_up);
  way = normalize_or(way - up * glm::dot(way, up), normalize_or(facet.one, way));
  for (int crossing = 0; crossing < most_crossings; ++crossing) {
    const Vec3 shares(1 - at.corners.x - at.corners.y, at.corners);
    const Vec3 rates = facet.shares_of(way);
    float run = distance;
    int edge = -1;
    for (int corner = 0; corner < 3; ++corner) {
      if (rates[corner] >= 0 || std::max(shares[corner], 0.0F) >= -rates[corner] * run) continue;
      run = std::max(shares[corner], 0.0F) / -rates[corner];
      edge = corner;
    }
    at.corners += Vec2(rates.y, rates.z) * run;
    if (edge < 0) break;
    distance -= run;
    const Vec3 out = facet.outward(edge);
    const float across = std::max(glm::dot(way, out), 0.02F);
    way -= out * glm::dot(way, out);
    const uint32_t next = neighbors_[at.triangle][edge];
    if (next == rim) {
      way = normalize_or(way - out * across, -out);
      continue;
    }
    const Vec3 point = facet.origin + facet.one * at.corners.x + facet.other * at.corners.y;
    const Triangle& back = neighbors_[next];
    const auto entry = static_cast<int>(position_in(back, at.triangle));
    facet = Facet(positions, mesh_.triangles[next]);
    at = {next, facet.corners_of(point)};
    way = normalize_or(way - facet.outward(entry) * across, out);
  }
  return at;
}

}  // namespace throng::shape
