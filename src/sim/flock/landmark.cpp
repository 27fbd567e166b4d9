#include "sim/flock/landmark.h"

namespace throng::sim {

void Landmark::describe(config::Table& table, const std::string& help) {
  table.group("shape", shape, help, shape::collider_kinds());
  anchor.describe(table);
  table.add("bodies", bodies, "Populations whose bodies take the place of the shape");
  table.add("props", props, "Or props, of any mesh");
}

void Landmark::declare(Needs& needs) const {
  anchor.declare(needs);
  needs.watch(bodies, Needs::Detail::figures, anchor.place);
  needs.use(props, anchor.place);
}

Landmark::View Landmark::view(const Company* company, const Agents& agents, size_t begin, size_t end,
                              float range) const {
  View seen;
  if (bodies.empty() && props.empty() && (company != nullptr || !anchor.around)) seen.shape_ = shape.get();
  if (company == nullptr) return seen;
  seen.origin_ = anchor.origin(*company);
  Box run;
  for (size_t agent = begin; agent < end && seen.shape_ == nullptr; ++agent) run.grow(agents.position[agent]);
  seen.pieces_ = company->scenery.named(props);
  std::erase_if(seen.pieces_, [&](const Scenery::Piece* piece) { return !piece->bounds.grown(range).touches(run); });
  for (const std::string& name : bodies) {
    for (const Figure& figure : company->named(name).figures) {
      const float reach = figure.length + figure.radius + range;
      if (run.touches({figure.chain[1] - reach, figure.chain[1] + reach})) seen.figures_.push_back(&figure);
    }
  }
  return seen;
}

shape::Collider::Nearest Landmark::View::nearest(Vec3 point, float range) const {
  if (shape_ != nullptr) return shape_->nearest(point - origin_);
  shape::Collider::Nearest best{infinity, world_up};
  for (const Scenery::Piece* piece : pieces_)
    if (const auto found = piece->nearest_or_out(point, range); found && found->distance < best.distance) best = *found;
  for (const Figure* figure : figures_) {
    if (length_squared(point - figure->chain[1]) >
        square(std::max(0.0F, best.distance) + figure->length + figure->radius))
      continue;
    for (size_t link = 1; link < figure->chain.size(); ++link) {
      const Vec3 away = point - nearest_on_segment(figure->chain[link - 1], figure->chain[link], point);
      if (const float distance = glm::length(away) - figure->radius; distance < best.distance)
        best = {distance, normalize_or(away, {0, 0, 1})};
    }
  }
  return best;
}

}  // namespace throng::sim
