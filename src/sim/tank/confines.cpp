#include "sim/tank/confines.h"

namespace throng::sim {
namespace {

// Balls along the hull's back, belly and middle, as centers and radii.
std::vector<Vec4> feelers_of(const Hull& hull) {
  std::vector<Vec4> feelers;
  for (const float place : {0.0F, 0.33F, 0.67F, 1.0F, 1.25F, 1.5F, 1.75F, 2.0F}) {
    const size_t link = place > 1 ? 1 : 0;
    const Hull::Ball& from = hull.balls[link];
    const Hull::Ball& to = hull.balls[link + 1];
    const float share = place - static_cast<float>(link);
    const Vec3 center = glm::mix(from.center, to.center, share);
    const float inner = glm::mix(from.inner, to.inner, share);
    const float rise = glm::mix(from.outer, to.outer, share) - inner;
    const int rows = std::min(2, static_cast<int>(rise / inner * 0.5F + 0.95F));
    for (int row = -rows; row <= rows; ++row)
      feelers.emplace_back(
          center + hull.up * (row == 0 ? 0 : rise * static_cast<float>(row) / static_cast<float>(rows)), inner);
  }
  return feelers;
}

}  // namespace

Gap Confines::clearance(const Hull& hull, float enough) const {
  Gap least{enough, world_up};
  const Box bounds = hull.bounds();
  for (int axis = 0; axis < 3; ++axis) {
    if (const float gap = bounds.low[axis] - water_.low[axis]; gap < least.width) least = {gap, Mat3(1)[axis]};
    if (const float gap = water_.high[axis] - bounds.high[axis]; gap < least.width) least = {gap, -Mat3(1)[axis]};
  }
  std::vector<Vec4> feelers;
  for (const Scenery::Piece* piece : pieces_) {
    if (!piece->bounds.touches(bounds.grown(enough)) ||
        !piece->nearest(bounds.center(), 0.5F * glm::length(bounds.size()) + enough))
      continue;
    if (feelers.empty()) feelers = feelers_of(hull);
    for (const Vec4& feeler : feelers)
      if (const auto found = piece->nearest(feeler, 1.5F * feeler.w + enough);
          found && found->distance - feeler.w < least.width)
        least = {found->distance - feeler.w, found->outward};
  }
  return least;
}

bool Confines::crowds(Vec3 point, float margin, bool with_pasture) const {
  return std::ranges::any_of(pieces_, [&](const Scenery::Piece* piece) {
    if (piece->pasture && !with_pasture) return false;
    // One that holds the whole tank is the room.
    const bool room = piece->bounds.contains(water_.low) && piece->bounds.contains(water_.high);
    const auto found = room ? piece->nearest(point, margin) : piece->nearest_or_out(point, margin);
    return found && found->distance < margin;
  });
}

float Confines::run(Vec3 origin, Vec3 direction, float reach) const {
  reach = std::clamp(water_.span(water_.clamped(origin), inverse_of(direction)).y, 0.0F, reach);
  for (const Scenery::Piece* piece : pieces_)
    if (const auto hit = piece->hit(origin, direction, reach)) reach = hit->distance;
  return reach;
}

std::optional<Vec3> Confines::pasture_under(Vec3 point) const {
  float depth = point.y - water_.low.y;
  bool good = true;
  for (const Scenery::Piece* piece : pieces_) {
    const auto hit = piece->hit(point, -world_up, depth);
    if (!hit) continue;
    depth = hit->distance;
    good = piece->pasture;
  }
  return good ? std::optional(point - world_up * depth) : std::nullopt;
}

}  // namespace throng::sim
