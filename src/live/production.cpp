#include "live/production.h"

#include "job/shipped.h"

namespace throng::live {
namespace {

config::Node load_scene(const std::string& scene) { return job::load_named(job::scene_shelf, scene, {"SCENE"}); }

// So that the command would not take it for an option.
std::string argument(const std::string& path) { return shell_word(path.starts_with('-') ? "./" + path : path); }

}  // namespace

Production::Production(const job::TakeOptions& options, const Path& takes_folder)
    : scene_(options.scene),
      scene_file_(load_scene(scene_).place.source),
      name_(scene_file_.stem()),
      performance_(std::make_unique<Performance>(scene_, Script::of(options))),
      desk_(std::make_unique<Desk>(*performance_, load_scene(scene_))),
      notebook_(takes_folder, name_) {
  seek(0);
}

void Production::seek(int64_t step) {
  goal_ = std::max<int64_t>(step, 0);
  keeping_ = false;
  performance_->bring_near(goal_);
  set_out_from_ = performance_->step();
}

void Production::stage(Script script, bool goes_on) {
  auto next = std::make_unique<Performance>(scene_, std::move(script));
  auto desk = std::make_unique<Desk>(*next, load_scene(scene_));
  const int64_t goal = goes_on ? next->world().step_at(performance_->world().time_of(goal_)) : 0;
  if (goes_on) {
    next->succeed(*performance_);
  } else {
    save();
    notebook_.turn_page();
  }
  performance_ = std::move(next);
  desk_ = std::move(desk);
  kept_.reset();
  seek(goal);
}

void Production::restart(int64_t seed) {
  Script script{performance_->script().base};
  script.reseed(seed);
  stage(std::move(script), false);
}

void Production::load(const std::string& take) {
  save();
  job::TakeOptions options;
  options.seed = notebook_.path_of(take);
  stage(Script::of(options), false);
}

void Production::reload() { stage(performance_->script(), true); }

void Production::keep(int64_t step) {
  // No scene may have a shorter duration.
  seek(std::max(step, performance_->world().step_at(0.001)));
  keeping_ = true;
  finish_keeping();
}

void Production::finish_keeping() {
  if (!keeping_ || progress()) return;
  keeping_ = false;
  job::Pin pin;
  pin.at = performance_->time();
  pin.hash = hash_text(performance_->world().hash());
  const Path file = notebook_.keep(*performance_, pin);
  kept_ = {file, pin,
           fmt::format("throng render {} --seed {} -o {}", argument(scene_), argument(file),
                       argument(Path("output") / file.filename().replace_extension(".mp4")))};
}

std::optional<double> Production::progress() const {
  if (performance_->step() >= goal_) return std::nullopt;
  return static_cast<double>(performance_->step() - set_out_from_) / static_cast<double>(goal_ - set_out_from_);
}

void Production::advance() {
  const int64_t step = performance_->step();
  try {
    performance_->advance();
  } catch (const std::exception&) {
    seek(step);
    // There is no good step to go back to, in the warm-up.
    goal_ = std::min(goal_, step);
    throw;
  }
  goal_ = std::max(goal_, step + 1);
  finish_keeping();
}

void Production::perform(const Wish& wish) {
  if (performance_->step() < 0) throw InputError("the scene has not finished its warm-up");
  const bool branches = performance_->step() < performance_->furthest();
  if (branches) save();
  performance_->perform(wish);
  if (branches) notebook_.turn_page();
  notebook_.note_change();
  kept_.reset();
}

}  // namespace throng::live
