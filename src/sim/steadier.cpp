#include "sim/steadier.h"

namespace throng::sim {

void Steadier::add(Vec3 value) {
  values_.push_front(value);
  if (static_cast<double>(values_.size()) > longest * step_rate_ + 2) values_.pop_back();
}

// The weights are a bell, so a jump in the value moves the mean with no jerk.
Vec3 Steadier::mean_before(size_t skipped, float seconds) const {
  const auto count = static_cast<size_t>(seconds * step_rate_) + 1;
  glm::dvec3 sum(0);
  double total = 0;
  for (size_t age = 0; age < count; ++age) {
    const double place = (static_cast<double>(age) + 0.5) / static_cast<double>(count);
    const double weight = place * place * (1 - place) * (1 - place);
    sum += glm::dvec3(values_[std::min(age + skipped, values_.size() - 1)]) * weight;
    total += weight;
  }
  return sum / total;
}

Vec3 Steadier::mean(float seconds, float share) const {
  return share == 1 ? mean_before(0, seconds) : glm::mix(mean_before(1, seconds), mean_before(0, seconds), share);
}

void Steadier::save(ByteWriter& out) const { out.put_list<Vec3>(std::vector(values_.begin(), values_.end())); }

void Steadier::load(ByteReader& in) {
  const std::vector<Vec3> values = in.get_list<Vec3>();
  values_.assign(values.begin(), values.end());
}

}  // namespace throng::sim
