#include "render/thicket.h"

#include "render/tasks.h"

namespace throng::render {
namespace {

// A body's outline is the same from opposite sides, so the upper bins do for all.
constexpr int upper_bins = Bins::cells / 2;
using Areas = std::array<float, upper_bins>;

// Of the body's outline, from each of the ways.
Areas areas_of(const Actor& actor, const std::array<Areas, 3>& ways) {
  Areas areas{};
  for (const Ellipsoid& part : actor.prototype->stand_in()) {
    const Mat3 shape = actor.turn * part.shape * glm::transpose(actor.turn);
    const Mat3 adjugate(glm::cross(shape[1], shape[2]), glm::cross(shape[2], shape[0]), glm::cross(shape[0], shape[1]));
    for (size_t bin = 0; bin < areas.size(); ++bin) {
      const Vec3 way(ways[0][bin], ways[1][bin], ways[2][bin]);
      areas[bin] += pi * square(actor.scale) * std::sqrt(std::abs(glm::dot(way, adjugate * way)));
    }
  }
  return areas;
}

// The share of the light from one direction that gets to each node. It is carried in a slice at a time, and blurs on
// the way, as the light from all of a bin would.
std::vector<uint8_t> shine_through(const CrowdLattice& lattice, const std::vector<Areas>& areas, int bin) {
  const Vec3 way = Bins::direction(bin);
  const int axis = largest_axis(glm::abs(way));
  const Int2 others((axis + 1) % 3, (axis + 2) % 3);
  const Vec2 slant = Vec2(way[others.x], way[others.y]) / std::abs(way[axis]);
  const Int2 shift(glm::floor(slant));
  const Vec2 share = slant - Vec2(shift);
  const float half_depth = 0.5F / (std::abs(way[axis]) * square(lattice.spacing));
  const size_t side = (bin < upper_bins ? Bins::opposite(bin) : bin) - upper_bins;

  // The rim is always open.
  const Rect slice = Rect{{0, 0}, {lattice.size[others.x], lattice.size[others.y]}}.grown(2);
  std::vector<float> before(slice.area(), 1);
  std::vector<float> after = before;
  std::vector<uint8_t> open(lattice.nodes());
  for (int layer = 0; layer < lattice.size[axis]; ++layer, before.swap(after)) {
    Int3 node;
    node[axis] = way[axis] > 0 ? lattice.size[axis] - 1 - layer : layer;
    for (Int2 at(0); at.y < lattice.size[others.y]; ++at.y) {
      for (at.x = 0; at.x < lattice.size[others.x]; ++at.x) {
        node[others.x] = at.x;
        node[others.y] = at.y;
        const float* upper = &before[slice.index(at + shift)];
        const float* lower = upper + slice.size.x;
        const float area = areas[lattice.index(node)][side];
        const float kept = area > 0 ? std::exp(-half_depth * area) : 1;
        const float light =
            kept * glm::mix(glm::mix(upper[0], upper[1], share.x), glm::mix(lower[0], lower[1], share.x), share.y);
        open[lattice.index(node)] = static_cast<uint8_t>(255.49F * light);
        after[slice.index(at)] = light * kept;
      }
    }
  }
  return open;
}

}  // namespace

Thicket::Thicket(const Cast& cast, const Crowd& crowd, std::span<const uint32_t> actors)
    : lattice_(crowd, 2.5F), outlooks_(lattice_.nodes()) {
  std::array<Areas, 3> ways{};
  for (int bin = 0; bin < upper_bins; ++bin)
    for (int axis = 0; axis < 3; ++axis) ways[axis][bin] = Bins::direction(upper_bins + bin)[axis];
  std::vector<Areas> areas(lattice_.nodes());
  pool_at_nodes(
      lattice_, actors.size(), [&](size_t index) { return cast.actors()[actors[index]].center(); },
      [&](size_t index, Vec3 center) {
        if (!crowd.core.contains(center)) return;
        const Areas own = areas_of(cast.actors()[actors[index]], ways);
        lattice_.around(center, [&](size_t node, float weight) {
          for (size_t bin = 0; bin < own.size(); ++bin) areas[node][bin] += own[bin] * weight;
        });
      });
  std::array<std::vector<uint8_t>, Bins::cells> by_bin;
  run_tasks(Bins::cells, [&](size_t bin) { by_bin[bin] = shine_through(lattice_, areas, static_cast<int>(bin)); });
  run_chunks(outlooks_.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t bin = 0; bin < Bins::cells; ++bin)
      for (size_t node = begin; node < end; ++node) outlooks_[node][bin] = by_bin[bin][node];
  });
}

void Thicket::hide(Vec3 point, Outlook& outlook) const {
  std::array<float, Bins::cells> open{};
  lattice_.around(point, [&](size_t node, float weight) {
    for (size_t bin = 0; bin < open.size(); ++bin) open[bin] += static_cast<float>(outlooks_[node][bin]) * weight;
  });
  for (size_t bin = 0; bin < open.size(); ++bin) outlook[bin] = dimmed(outlook[bin], open[bin] / 255);
}

}  // namespace throng::render
