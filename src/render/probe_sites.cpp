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

std::vector<Point> points_at(const shape::Mesh& mesh, const Spots& spots) {
  std::vector<Point> points;
  for (const Hit& spot : spots.all) {
    const shape::Triangle& triangle = mesh.triangles[spot.triangle];
    points.push_back({interpolate(mesh.rest.positions, triangle, spot.corners),
                      normalize_or(interpolate(mesh.rest.normals, triangle, spot.corners), world_up)});
  }
  return points;
}

using Centers = std::array<Point, ProbeSites::count>;

// K-means, started from points as far apart as can be.
Centers cluster(const std::vector<Point>& points, float normal_weight) {
  Centers centers{};
  std::vector<float> nearest(points.size(), infinity);
  for (Point& center : centers) {
    center = points[std::ranges::max_element(nearest) - nearest.begin()];
    for (size_t index = 0; index < points.size(); ++index)
      nearest[index] = std::min(nearest[index], gap(points[index], center, normal_weight));
  }
  for (int round = 0; round < 8; ++round) {
    Centers sums{};
    ProbeSites::Row members{};
    for (const Point& point : points) {
      ProbeSites::Row gaps{};
      for (size_t site = 0; site < gaps.size(); ++site) gaps[site] = gap(point, centers[site], normal_weight);
      const size_t owner = std::ranges::min_element(gaps) - gaps.begin();
      sums[owner] = {sums[owner].position + point.position, sums[owner].normal + point.normal};
      ++members[owner];
    }
    for (size_t site = 0; site < centers.size(); ++site)
      if (members[site] > 0)
        centers[site] = {sums[site].position / members[site], normalize_or(sums[site].normal, world_up)};
  }
  return centers;
}

Vec4 hidden_by_own_body(const Tracer& tracer, Vec3 position, Vec3 normal, float lift) {
  constexpr int rays = 32;
  const Mat3 basis = basis_along(normal);
  Vec4 sum(0);
  for (int ray = 0; ray < rays; ++ray) {
    const Vec3 local = cosine_weighted(lattice_point(ray, rays));
    // Sideways parts have a mean square of a quarter, so four times them is the slope of the best plane.
    if (tracer.blocked({position + normal * lift, 0, basis * local}))
      sum += Vec4(basis * Vec3(4 * local.x, 4 * local.y, 0), 1);
  }
  return sum / float{rays};
}

}  // namespace

Spots::Spots(const shape::Mesh& mesh) {
  const std::vector<double> areas = mesh.running_areas();
  const double total = areas.empty() ? 0 : areas.back();
  area = static_cast<float>(total);
  for (uint32_t index = 0; index < count; ++index) {
    // In this order, any first few are spread evenly too.
    const double place = (unit_float(reverse_bits(index)) + 0.5 / count) * total;
    const float out = std::sqrt(lattice_point(static_cast<int>(index), count).y);
    const float across = unit_float(scramble(index));
    all.push_back({0,
                   static_cast<uint32_t>(std::ranges::lower_bound(areas, place) - areas.begin()),
                   {out * across, out - out * across}});
  }
}

ProbeSites::ProbeSites(const shape::Mesh& mesh, const Spots& spots)
    : normal_weight(0.3F * glm::length(mesh.bounds().size())) {
  const Centers centers = cluster(points_at(mesh, spots), normal_weight);
  for (size_t site = 0; site < count; ++site) {
    for (int axis = 0; axis < 3; ++axis) {
      positions[axis][site] = centers[site].position[axis];
      normals[axis][site] = centers[site].normal[axis];
    }
  }
}

std::vector<ProbeSites::Shares> ProbeSites::shares(const shape::Mesh& mesh, const Tracer& tracer) const {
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
      const auto hidden = [&](float side) {
        return hidden_by_own_body(tracer, mesh.rest.positions[vertex],
                                  side * normalize_or(mesh.rest.normals[vertex], world_up), 0.01F * normal_weight);
      };
      all[vertex] = {{ranked[0].second, ranked[1].second, ranked[2].second},
                     {weights.x, weights.y, weights.z},
                     {hidden(1), hidden(-1)}};
    }
  });
  return all;
}

}  // namespace throng::render
