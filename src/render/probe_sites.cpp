#include "render/probe_sites.h"

#include "render/sampling.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

struct Point {
  Vec3 position;
  Vec3 normal;
};

float gap(const Point& a, const Point& b, float normal_weight) {
  return length_squared(a.position - b.position) + square(normal_weight) * length_squared(a.normal - b.normal);
}

// Points spread evenly over the area.
std::vector<Point> scatter(const shape::Mesh& mesh, int count) {
  std::vector<double> areas;
  double total = 0;
  for (const shape::Triangle& triangle : mesh.triangles)
    areas.push_back(total += glm::length(mesh.area_normal(triangle)));
  std::vector<Point> points;
  for (int index = 0; index < count; ++index) {
    const Vec2 even = lattice_point(index, count);
    const shape::Triangle& triangle =
        mesh.triangles[std::lower_bound(areas.begin(), areas.end(), even.x * total) - areas.begin()];
    const float out = std::sqrt(even.y);
    const float across = unit_float(scramble(index));
    const auto blend = [&](const std::vector<Vec3>& values) {
      return values[triangle[0]] * (1 - out) + values[triangle[1]] * (out * across) +
             values[triangle[2]] * (out - out * across);
    };
    points.push_back({blend(mesh.rest.positions), normalize_or(blend(mesh.rest.normals), world_up)});
  }
  return points;
}

using Centers = std::array<Point, ProbeSites::count>;

// K-means, started from points as far apart as can be. Returns each point's cluster.
std::vector<size_t> cluster(const std::vector<Point>& points, float normal_weight, Centers& centers) {
  std::vector<float> nearest(points.size(), infinity);
  for (Point& center : centers) {
    center = points[std::max_element(nearest.begin(), nearest.end()) - nearest.begin()];
    for (size_t index = 0; index < points.size(); ++index)
      nearest[index] = std::min(nearest[index], gap(points[index], center, normal_weight));
  }
  std::vector<size_t> owners(points.size());
  for (int round = 0; round < 8; ++round) {
    Centers sums{};
    ProbeSites::Row members{};
    for (size_t index = 0; index < points.size(); ++index) {
      ProbeSites::Row gaps{};
      for (size_t site = 0; site < gaps.size(); ++site) gaps[site] = gap(points[index], centers[site], normal_weight);
      const size_t owner = owners[index] = std::min_element(gaps.begin(), gaps.end()) - gaps.begin();
      sums[owner] = {sums[owner].position + points[index].position, sums[owner].normal + points[index].normal};
      ++members[owner];
    }
    for (size_t site = 0; site < centers.size(); ++site)
      if (members[site] > 0)
        centers[site] = {sums[site].position / members[site], normalize_or(sums[site].normal, world_up)};
  }
  return owners;
}

}  // namespace

ProbeSites::ProbeSites(const shape::Mesh& mesh, const Tracer& tracer) {
  const float size = glm::length(mesh.bounds().size());
  normal_weight = 0.2F * size;
  const std::vector<Point> points = scatter(mesh, 2048);
  Centers centers{};
  const std::vector<size_t> owners = cluster(points, normal_weight, centers);

  std::array<std::array<Vec2, count>, 2> open_and_all{};
  for (uint32_t index = 0; index < points.size(); ++index) {
    for (size_t side = 0; side < 2; ++side) {
      const Vec3 normal = side == 0 ? points[index].normal : -points[index].normal;
      const Vec3 direction = basis_along(normal) * cosine_weighted(Sampler(0, index).next());
      const bool open = !tracer.blocked({points[index].position + normal * (2e-3F * size), 0, direction});
      open_and_all[side][owners[index]] += Vec2(open ? 1 : 0, 1);
    }
  }
  for (size_t site = 0; site < count; ++site) {
    for (int axis = 0; axis < 3; ++axis) {
      positions[axis][site] = centers[site].position[axis];
      normals[axis][site] = centers[site].normal[axis];
    }
    for (size_t side = 0; side < 2; ++side)
      unblocked[side][site] = (open_and_all[side][site].x + 1e-3F) / (open_and_all[side][site].y + 1e-3F);
  }
}

std::vector<ProbeSites::Shares> ProbeSites::shares(const shape::Mesh& mesh) const {
  std::vector<Shares> all(mesh.rest.positions.size());
  run_chunks(all.size(), 1024, [&](size_t begin, size_t end) {
    for (size_t vertex = begin; vertex < end; ++vertex) {
      std::array<std::pair<float, uint8_t>, count> ranked{};
      for (uint8_t site = 0; site < count; ++site) {
        const Point center{{positions[0][site], positions[1][site], positions[2][site]},
                           {normals[0][site], normals[1][site], normals[2][site]}};
        const float apart =
            std::sqrt(gap({mesh.rest.positions[vertex], mesh.rest.normals[vertex]}, center, normal_weight));
        ranked[site] = {apart / normal_weight + 0.1F, site};
      }
      std::partial_sort(ranked.begin(), ranked.begin() + 4, ranked.end());
      // A site's weight reaches nothing just as the fourth nearest would take its place.
      Vec3 weights;
      for (int slot = 0; slot < 3; ++slot) weights[slot] = 1 / ranked[slot].first - 1 / ranked[3].first + 1e-6F;
      weights /= weights.x + weights.y + weights.z;
      all[vertex] = {{ranked[0].second, ranked[1].second, ranked[2].second}, {weights.x, weights.y, weights.z}};
    }
  });
  return all;
}

}  // namespace throng::render
