#include "sim/procession/walker.h"

namespace throng::sim {

Walker::Walker(const Guest& who, const Pins& pins, uint32_t new_id, Vec2 place, float speed)
    : guest(who), id(new_id), mode(place.y > 0 ? Mode::descend : Mode::cruise), origin(std::floor(place.x)) {
  const shape::Dna dna = who.heritage.express(pins);
  height = dna.height;
  attitude = dna.attitude;
  pace = dna.pace;
  softness = dna.softness;
  now.lattice = rest = shape::Physique(dna).at_rest();
  for (Vec2& point : now.lattice.points) point += place - Vec2(origin, 0);
  before = now;
  velocities.fill({speed, 0});
  phase = unit_float(scramble(id));
  eyes.to_blink = 3 * phase;
  measure();
}

float Walker::tilt() const {
  const Vec2 base = glm::normalize(now.lattice.at(0, 3) - now.lattice.at(0, 0));
  return base.x > 0 ? std::abs(base.y) : 2;
}

void Walker::measure() {
  box = now.lattice.bounds();
  center = velocity = Vec2(0);
  float mass = 0;
  for (size_t point = 0; point < Lattice::size; ++point) {
    center += now.lattice.points[point] * mass_of(point);
    velocity += velocities[point] * mass_of(point);
    mass += mass_of(point);
  }
  center /= mass;
  velocity /= mass;
}

}  // namespace throng::sim
