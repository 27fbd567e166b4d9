#include "job/player.h"

#include "base/phases.h"
#include "job/progress.h"

namespace throng::job {
namespace {

void warn_of(const sim::Event& event, std::FILE* messages) {
  if (event.kind == "unreachable")
    note(messages, fmt::format("at {:.2f} s, {} cannot reach its goal, and will wait at [{:.2f}, {:.2f}, {:.2f}]",
                               event.time, event.population, event.position.x, event.position.y, event.position.z));
  if (event.kind == "absent")
    note(messages,
         fmt::format("at {:.2f} s, {} has no id {}, so its path is dropped", event.time, event.population, event.id));
}

}  // namespace

Player::Player(const Take& take, Checkpoints* checkpoints)
    : take_(take), checkpoints_(checkpoints), world_(take.scene().world), rig_(take.scene()) {
  rig_.watch(world_);
}

void Player::advance_to(double time, const Report& report) {
  const InPhase phase(Phase::simulation);
  const int64_t end = world_.step_at(time);
  const std::optional<Pin>& pin = take_.pin();
  if (const int64_t pinned = pin ? world_.step_at(pin->at) : 0;
      pin && !pin_held_ && world_.next_step() <= pinned && pinned <= end) {
    step_to(pinned, end, report);
    if (const std::string hash = hash_text(world_.hash()); hash != pin->hash)
      throw BrokenPin(
          "{}: the take no longer plays as it did: its hash at {} s is {}, not {}. Undo what has changed "
          "its motion, or pin the new hash",
          pin->place.text(), pin->at, hash, pin->hash);
    pin_held_ = true;
  }
  step_to(end, end, report);
}

void Player::step_to(int64_t stop, int64_t goal, const Report& report) {
  if (const auto state = checkpoints_ != nullptr
                             ? checkpoints_->find(world_.next_step(), std::min(stop, goal - rig_.steps_needed()))
                             : std::nullopt)
    load(*state);
  const int64_t first = world_.next_step();
  for (int64_t step = first; step < stop; ++step) {
    const double now = world_.time_of(step);
    if (take_.changes_between(tuned_at_, now)) {
      world_.retune(take_.scene_at(now).world);
      tuned_at_ = now;
    }
    const std::vector<Cue>& acts = take_.acts();
    auto due = std::ranges::partition_point(acts, [&](const Cue& cue) { return world_.step_at(cue.at) < step; });
    for (; due != acts.end() && world_.step_at(due->at) == step; ++due) world_.act(due->who, due->act);
    const auto began = std::chrono::steady_clock::now();
    world_.step();
    step_seconds_ += seconds_since(began);
    for (const auto& population : world_.populations()) agent_steps_ += static_cast<int64_t>(population.value->count());
    for (const sim::Event& event : world_.events()) warn_of(event, warnings_);
    rig_.watch(world_);
    if (checkpoints_ != nullptr) checkpoints_->offer(world_);
    if (report) report(static_cast<double>(step + 1 - first) / static_cast<double>(goal - first));
  }
}

void Player::seek(double time, std::FILE* messages) {
  warn_on(messages);
  Progress progress(messages, "Simulating");
  advance_to(time, [&](double share) { progress.update(share); });
}

std::vector<std::vector<sim::Agent>> Player::agents_at(double time, const Report& report) {
  advance_to(time, report);
  return world_.agents_at(time);
}

void Player::load(std::string_view state) {
  world_.load(state);
  tuned_at_ = world_.time_of(world_.next_step() - 1);
  world_.retune(take_.scene_at(tuned_at_).world);
  rig_.forget();
  rig_.watch(world_);
}

void Player::load(std::string_view state, const Rig& rig) {
  load(state);
  rig_ = rig;
}

void check_pin_ahead(const Take& take, Checkpoints* checkpoints, double time, std::FILE* messages) {
  if (take.pin() && take.pin()->at > time) Player(take, checkpoints).seek(take.pin()->at, messages);
}

}  // namespace throng::job
