#include "sim/scenery.h"

#include "base/parallel.h"

namespace throng::sim {
namespace {

std::optional<Scenery::Nearest> in_scene(const shape::Placement& placement,
                                         const std::optional<Scenery::Nearest>& found) {
  if (!found) return std::nullopt;
  return Scenery::Nearest{found->distance * placement.scale, placement.rotation * found->outward, found->triangle};
}

Box bounds_of(const Box& own, const shape::Placement& placement) {
  Box box;
  for (int corner = 0; corner < 8; ++corner)
    box.grow(placement.apply(glm::mix(own.low, own.high, Vec3(corner % 2, corner / 2 % 2, corner / 4))));
  return box;
}

}  // namespace

std::optional<Scenery::Nearest> Scenery::Piece::nearest(Vec3 point, float range) const {
  if (length_squared(bounds.clamped(point) - point) > square(range)) return std::nullopt;
  return in_scene(placement, solid->nearest(placement.to_local(point), range / placement.scale));
}

std::optional<Scenery::Nearest> Scenery::Piece::nearest_or_out(Vec3 point, float range) const {
  if (bounds.contains(point)) range = infinity;
  return nearest(point, range);
}

std::optional<Scenery::Nearest> Scenery::Piece::hit(Vec3 origin, Vec3 direction, float reach) const {
  const Vec2 span = bounds.grown(1e-5F).span(origin, inverse_of(direction));
  if (span.x > std::min(span.y, reach) || span.y < 0) return std::nullopt;
  return in_scene(placement, solid->hit(placement.to_local(origin), glm::conjugate(placement.rotation) * direction,
                                        reach / placement.scale));
}

Scenery::Scenery(const stage::Props& props) : loaded_(props.size()) {
  parallel_for(props.size(), [&](size_t index) {
    const stage::Prop& prop = props[index].value;
    if (prop.solid) loaded_[index] = {std::make_shared<shape::Solid>(prop.solid_mesh()), prop.arrangement(props)};
  });
}

void Scenery::place(const stage::Props& props) {
  pieces_.clear();
  if (!loaded_.empty()) props_ = props;
  for (uint32_t index = 0; index < loaded_.size(); ++index) {
    const stage::Prop& prop = props.at(index).value;
    const shape::Solid* solid = loaded_[index].solid.get();
    const std::vector<shape::Placement> placed = prop.placed(loaded_[index].arrangement);
    for (uint32_t copy = 0; copy < placed.size(); ++copy)
      if (placed[copy].scale > 0)
        pieces_.push_back({solid, placed[copy], bounds_of(solid->bounds(), placed[copy]),
                           prop.fixture && prop.fixture->pasture(), index, copy});
  }
}

std::vector<const Scenery::Piece*> Scenery::named(const std::vector<std::string>& names) const {
  std::vector<const Piece*> found;
  for (size_t index = 0; index < pieces_.size() && !names.empty(); ++index)
    if (std::ranges::contains(names, props_[pieces_[index].prop].name)) found.push_back(&pieces_[index]);
  return found;
}

std::vector<const Scenery::Piece*> Scenery::near(const Box& box) const {
  std::vector<const Piece*> found;
  for (const Piece& piece : pieces_)
    if (piece.bounds.touches(box)) found.push_back(&piece);
  return found;
}

}  // namespace throng::sim
