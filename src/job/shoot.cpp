#include "job/shoot.h"

#include "job/options.h"

namespace throng::job {
namespace {

// A ramp may pass through a state that is refused, though both of its ends are sound.
void check_every_frame(const Take& take, const Frames& frames) {
  double before = -1;
  for (const int64_t frame : frames) {
    const double now = take.scene().fps.time_of(frame);
    if (take.changes_between(std::exchange(before, now), now)) take.scene_at(now);
  }
}

}  // namespace

// It starts at 1 and eases out, so the join is no more abrupt than any frame.
float Shoot::Loop::share_of_sequel(int64_t frame) const {
  const auto at = static_cast<double>(frame);
  return at < blend ? 1 - smoothstep(0, 1, static_cast<float>(at / blend)) : 0;
}

Shoot::Shoot(const RenderOptions& options, std::FILE* messages)
    : messages_(messages),
      take_(options.take),
      quality_(static_cast<render::Quality>(
          choice_option("--quality", options.quality.value_or("final"), render::quality_names()))),
      scale_(options.output.scale_factor()),
      frames_(parse_frames(options.output.frames, take_.scene().fps, take_.scene().duration)),
      loop_(parse_loop(options.loop_blend)),
      layout_(take_.scene().layout->build(scale_)),
      framing_(layout_, options.output.screen, options.output.crop, take_.scene().render.clear()),
      stager_(take_),
      checkpoints_(open_checkpoints(options.checkpoints, take_, messages)),
      renderer_(quality_, layout_),
      piece_(take_, checkpoints_.get()) {
  check_every_frame(take_, frames_);
  check_every_frame(take_, sequels());
}

Shoot::Loop Shoot::parse_loop(const std::optional<std::string>& text) const {
  if (!text) return {};
  const Scene& scene = take_.scene();
  const Loop loop{
      std::max<int64_t>(1, scene.fps.frames_in(scene.duration)),
      number_option("--loop-blend, in seconds of the duration,", *text, 0, scene.duration) * scene.fps.value()};
  if (frames_.back() >= loop.length)
    throw InputError("with --loop-blend the piece ends at frame {}, so there is no frame {}; set a longer duration",
                     loop.length - 1, frames_.back());
  return loop;
}

Frames Shoot::sequels() const {
  Frames later;
  for (const int64_t frame : frames_)
    if (loop_.share_of_sequel(frame) > 0) later.push_back(frame + loop_.length);
  return later;
}

Order Shoot::order() const {
  Recipe recipe = take_.inputs(Take::Concern::all);
  take_.add_cues(recipe, Take::Concern::all);
  stager_.add_models(take_.scene(), recipe);
  // Unless the piece loops, a longer one has the same frames.
  if (loop_.blend == 0) recipe.values.erase("duration");
  if (loop_.blend > 0) recipe.put("--loop-blend", fmt::format("{} frames", loop_.blend));
  recipe.put("--quality", render::quality_names()[static_cast<size_t>(quality_)]);
  recipe.put("--scale", fmt::format("{}", scale_));
  return {recipe, framing_.picture(), frames_, take_.scene().fps};
}

double Shoot::last_time() const {
  return std::max(take_.scene().fps.time_of(united(frames_, sequels()).back()), take_.pin() ? take_.pin()->at : 0);
}

void Shoot::start_at(int64_t frame) {
  const double time = take_.scene().fps.time_of(frame);
  check_pin_ahead(take_, checkpoints_.get(), time, messages_);
  piece_.seek(time, messages_);
}

uint64_t Shoot::hash_at(int64_t frame) {
  piece_.seek(take_.scene().fps.time_of(frame), messages_);
  return piece_.world().hash();
}

media::Grade Shoot::add(Player& player, int64_t frame, float weight, std::span<media::Image> images,
                        const render::Report& report) {
  const double time = take_.scene().fps.time_of(frame);
  const Scene scene = take_.scene_at(time);
  if (weight == 0) return scene.grade;
  player.seek(time, messages_);
  renderer_.render(stager_.snapshot(scene, frame, player), scene.render, framing_.targets(images), weight, report);
  return scene.grade;
}

media::Grade Shoot::paint(int64_t frame, std::span<media::Image> images, const Shipment::Report& report) {
  const float share = loop_.share_of_sequel(frame);
  if (share == 0) return add(piece_, frame, 1, images, report);
  if (!sequel_) sequel_.emplace(take_, checkpoints_.get());
  media::Grade grade = add(piece_, frame, 1 - share, images, [&](double done) { report(done / 2); });
  const media::Grade later =
      add(*sequel_, frame + loop_.length, share, images, [&](double done) { report(0.5 + done / 2); });
  grade.exposure = glm::mix(grade.exposure, later.exposure, share);
  return grade;
}

}  // namespace throng::job
