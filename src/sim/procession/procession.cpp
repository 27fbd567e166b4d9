#include "sim/procession/procession.h"

#include "base/parallel.h"
#include "sim/procession/jelly.h"

namespace throng::sim {

Procession::Procession(ProcessionPlan plan, Key key) : plan_(std::move(plan)), key_(key), usher_(key) {
  usher_.fill(plan_, walkers_);
}

void Procession::retune(const PopulationPlan& plan) { plan_ = dynamic_cast<const ProcessionPlan&>(plan); }

void Procession::take_turn(const Turn& turn) {
  touches_.resize(walkers_.size());
  // For a short belt, threads would spend longer waiting for each other than working, above all on a busy machine.
  const size_t chunk = walkers_.size() < 100 ? 100 : 2 * jelly_lanes;
  parallel_chunks(walkers_.size(), chunk, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) touches_[index] = feel(walkers_, index);
  });
  walk(walkers_, touches_, turn);
  look_about(walkers_, turn);
  parallel_chunks(walkers_.size(), chunk, [&](size_t begin, size_t end) {
    for (size_t first = begin; first < end; first += jelly_lanes)
      shake(std::span(walkers_).subspan(first, std::min(jelly_lanes, end - first)), std::span(touches_).subspan(first),
            plan_.belt.speed, turn.seconds);
  });
}

Deeds Procession::step(Tick tick, const Company& /*company*/) {
  // Contacts are found at least this often, whatever the scene's step.
  constexpr float turn_rate = 60;
  const auto turns = static_cast<int>(std::ceil(tick.seconds * turn_rate - 0.001F));
  Deeds deeds{std::exchange(events_, {}), {}};
  Turn turn{plan_,
            key_,
            static_cast<double>(tick.step) * tick.seconds,
            tick.seconds / static_cast<float>(turns),
            static_cast<uint64_t>(tick.step * turns),
            deeds.events};
  // One who is shoved back off the start leaves too.
  std::erase_if(walkers_, [&](const Walker& walker) {
    const float along = walker.position().x;
    const bool gone = along > 0.5F * plan_.belt.length || along < -0.5F * plan_.belt.length - 1 ||
                      walker.center.y > plan_.flow.ceiling;
    if (gone) turn.report("leave", walker);
    return gone;
  });
  usher_.admit(walkers_, turn);
  for (Walker& walker : walkers_) walker.before = walker.now;
  for (int count = 0; count < turns; ++count, ++turn.number, turn.time += turn.seconds) take_turn(turn);
  travel_ = {travel_.y, travel_.y + static_cast<double>(plan_.belt.speed * tick.seconds)};
  return deeds;
}

// The one that the cue names, or else the nearest to its place.
void Procession::lift(const Action& action) {
  const float place = action.x ? plan_.belt.way() * (*action.x - plan_.belt.center.x) : 0;
  const auto pin = static_cast<int32_t>(index_of(plan_.characters, action.name));
  Walker* chosen = nullptr;
  for (Walker& walker : walkers_) {
    const Heritage& heritage = walker.guest.heritage;
    if (walker.mode == Mode::lift || (action.id && walker.id != static_cast<uint32_t>(*action.id))) continue;
    if (!action.name.empty() && (heritage.pin != pin || heritage.drift != Heritage().drift)) continue;
    if (chosen == nullptr || std::abs(walker.position().x - place) < std::abs(chosen->position().x - place))
      chosen = &walker;
  }
  if (chosen == nullptr) return;
  chosen->mode = Mode::lift;
  events_.push_back({"lift", chosen->id, plan_.belt.to_scene(chosen->position())});
}

void Procession::act(const Action& action) {
  if (action.kind == "lift") return lift(action);
  usher_.invite(plan_, action, walkers_);
}

void Procession::save(ByteWriter& out) const {
  usher_.save(out);
  out.put(travel_);
  out.put_list<Walker>(walkers_);
}

void Procession::load(ByteReader& in) {
  usher_.load(in);
  travel_ = in.get<glm::dvec2>();
  walkers_ = in.get_list<Walker>();
  events_.clear();
}

}  // namespace throng::sim
