#include "job/shoot.h"

#include "base/phases.h"
#include "job/memory.h"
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

// Returns the take, if there is the memory to stage and draw it.
const Take& fitting(const Take& take, const Picture& picture) {
  const double agents = most_agents(take.timeline());
  require_memory({agents, agents + prop_copies(take.timeline(), Props::all),
                  static_cast<double>(Rect{{0, 0}, picture.size}.area())});
  return take;  // NOLINT(bugprone-return-const-ref-from-parameter): it is never a temporary.
}

}  // namespace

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
      stager_(fitting(take_, framing_.picture())),
      finisher_(take_, layout_, scale_, loop_),
      checkpoints_(open_checkpoints(options.checkpoints, take_, messages)),
      renderer_(quality_, layout_) {
  started(piece_.now);
  check_every_frame(take_, frames_);
  check_every_frame(take_, sequels());
}

Loop Shoot::parse_loop(const std::optional<std::string>& text) const {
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
  Recipe recipe = take_.recipe(Take::Concern::all);
  stager_.add_models(take_.scene(), recipe);
  // Unless the piece loops or fades out, a longer one has the same frames.
  if (loop_.blend == 0 && take_.scene().grade.fade_out == 0) recipe.values.erase("duration");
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
  piece_.now->seek(time, messages_);
}

uint64_t Shoot::hash_at(int64_t frame) {
  piece_.now->seek(take_.scene().fps.time_of(frame), messages_);
  return piece_.now->world().hash();
}

Player& Shoot::started(std::optional<Player>& player) {
  return player ? *player : player.emplace(take_, checkpoints_.get());
}

stage::Snapshot Shoot::snapshot(std::optional<Player>& player, const Scene& scene, int64_t frame) {
  started(player).seek(scene.fps.time_of(frame), messages_);
  return stager_.snapshot(scene, frame, *player);
}

void Shoot::add(Run& run, int64_t frame, float weight, std::span<media::Image> images, const render::Report& report) {
  if (weight == 0) return;
  const InPhase phase(Phase::build);
  const Rate fps = take_.scene().fps;
  const Scene scene = take_.scene_at(fps.time_of(frame));
  render::Context context;
  for (const auto& population : scene.world.populations) context.populations.push_back(population.name);
  if (with_passes_ && scene.render.wants(render::Extra::motion) && weight >= 0.5F)
    context.next = snapshot(run.ahead, take_.scene_at(fps.time_of(frame + 1)), frame + 1);
  renderer_.render(snapshot(run.now, scene, frame), scene.render, framing_.targets(images), weight, report,
                   with_passes_ ? &context : nullptr);
}

media::Grade Shoot::paint(int64_t frame, std::span<media::Image> images, const Shipment::Report& report) {
  const float share = loop_.share_of_sequel(frame);
  const double first_part = share > 0 ? 0.5 : 1;
  add(piece_, frame, 1 - share, images, [&](double done) { report(done * first_part); });
  add(sequel_, frame + loop_.length, share, images, [&](double done) { report(0.5 + done / 2); });
  return finisher_.finish(frame, framing_.targets(images));
}

}  // namespace throng::job
