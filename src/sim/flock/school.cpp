#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/flock/school.cpp"
#include <hwy/foreach_target.h>

#include "sim/flock/lanes-inl.h"
#include "sim/flock/sight.h"

#ifndef THRONG_SCHOOL_ZONES
#define THRONG_SCHOOL_ZONES
namespace throng::sim {

struct SchoolZones {
  float repel = 0.15F;
  float align = 0.3F;
  float attract = 0.4F;
  float discipline = 0;
  float weight = 1;

  float sight() const { return std::max({repel, align, attract}); }
};

}  // namespace throng::sim
#endif

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// The zonal model of Couzin and others (2002). Keeping clear comes before all else; otherwise the wish is
// the sum of two unit vectors. Summing them raw would lose the model's mill and its memory.
class SchoolRule {
 public:
  explicit SchoolRule(const SchoolZones& zones) : zones_(zones), away_(zeros()), along_(zeros()), toward_(zeros()) {}

  HWY_INLINE void see(const Sighting& other) {
    const Vectors direction = other.offset * (all(1) / other.distance);
    const Mask near = hn::And(other.in_view, other.distance < all(zones_.repel));
    const Mask beside = hn::And(other.in_view, other.distance < all(zones_.align));
    const Mask far = hn::AndNot(beside, hn::And(other.in_view, other.distance < all(zones_.attract)));
    away_ = choose(near, away_ - direction, away_);
    along_ = choose(beside, along_ + other.heading, along_);
    toward_ = choose(far, toward_ + direction, toward_);
  }

  HWY_INLINE Vectors wish(const Vectors& heading) const {
    const Vectors along = unit_or(along_, zeros());
    const Vectors sociable = unit_or(along + unit_or(toward_, zeros()), heading);
    const Vectors evasive = unit_or(unit_or(away_, zeros()) + along * all(zones_.discipline), heading);
    return choose(dot(away_, away_) > all(0), evasive, sociable) * all(zones_.weight);
  }

 private:
  SchoolZones zones_;
  Vectors away_;
  Vectors along_;
  Vectors toward_;
};

void steer_school(const SchoolZones& zones, float view_cosine, const FlockView& flock, Steering& steering) {
  steer_by_neighbors<SchoolRule>(zones, view_cosine, flock, steering);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {
namespace {

HWY_EXPORT(steer_school);

struct School final : Behavior {
  SchoolZones rule;
  FieldOfView view;

  void describe(config::Table& table) override {
    table.add("repel", rule.repel, "Turns away from anyone nearer than this").range(0.001, 1e4).unit("m").cueable();
    table.add("align", rule.align, "Else swims along with those nearer than this")
        .range(0.001, 1e4)
        .unit("m")
        .cueable();
    table.add("attract", rule.attract, "And toward the rest, out to this").range(0.001, 1e4).unit("m").cueable();
    table.add("discipline", rule.discipline, "Alignment kept up while turning away; the published model has none")
        .range(0, 100)
        .cueable();
    view.describe(table);
    table.add("weight", rule.weight, "Strength beside other behaviors").range(0, 100).cueable();
  }

  float sight() const override { return rule.sight(); }

  std::vector<float> zones() const override { return {rule.repel, rule.align, rule.attract}; }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    HWY_DYNAMIC_DISPATCH(steer_school)(rule, view.cosine(), flock, steering);
  }
};

}  // namespace

config::Kind<Behavior> school_behavior() {
  return config::Kind<Behavior>::of<School>("school", "Zones of repulsion, alignment and attraction");
}

}  // namespace throng::sim
#endif
