#include "job/render_job.h"

#include "job/options.h"
#include "job/progress.h"
#include "job/stager.h"
#include "render/renderer.h"

namespace throng::job {
namespace {

// Makes a piece loop: its opening frames dissolve from what follows its end.
struct Loop {
  int64_t length = 0;
  // In frames.
  double blend = 0;

  // The share of frame + length in a frame. It starts at 1 and eases out, so the join is no more abrupt than any frame.
  float share_of_sequel(int64_t frame) const {
    return static_cast<double>(frame) < blend
               ? 1 - smoothstep(0, 1, static_cast<float>(static_cast<double>(frame) / blend))
               : 0;
  }
};

Loop parse_loop(const std::optional<std::string>& text, const Scene& scene, const Frames& frames) {
  if (!text) return {};
  const Loop loop{
      std::max<int64_t>(1, scene.fps.frames_in(scene.duration)),
      number_option("--loop-blend, in seconds of the duration,", *text, 0, scene.duration) * scene.fps.value()};
  if (frames.back() >= loop.length)
    throw InputError("with --loop-blend the piece ends at frame {}, so there is no frame {}; set a longer duration",
                     loop.length - 1, frames.back());
  return loop;
}

// A ramp may pass through a state that is refused, though both of its ends are sound.
void check_every_frame(const Take& take, const Frames& frames) {
  double before = -1;
  for (const int64_t frame : frames) {
    const double now = take.scene().fps.time_of(frame);
    if (take.changes_between(std::exchange(before, now), now)) take.scene_at(now);
  }
}

// Renders a take's frames into a framing's images.
class Camerawork {
 public:
  Camerawork(const Take& take, const Stager& stager, const Framing& framing, render::Renderer& renderer)
      : take_(take), stager_(stager), framing_(framing), renderer_(renderer), player_(take) {}

  // Simulates up to the first frame.
  void start_at(int64_t frame, std::FILE* messages) {
    Progress progress(messages, "Simulating");
    player_.advance_to(take_.scene().fps.time_of(frame), [&](double share) { progress.update(share); });
  }

  media::Grade add(int64_t frame, float weight, std::vector<media::Image>& images, const render::Report& report) {
    const Scene scene = take_.scene_at(take_.scene().fps.time_of(frame));
    std::vector<render::Target> targets;
    for (size_t part = 0; part < images.size(); ++part)
      targets.push_back({framing_.parts()[part].screen, framing_.parts()[part].area, &images[part]});
    if (weight > 0) renderer_.render(stager_.snapshot(scene, frame, player_), scene.render, targets, weight, report);
    return scene.grade;
  }

 private:
  const Take& take_;
  const Stager& stager_;
  const Framing& framing_;
  render::Renderer& renderer_;
  Player player_;
};

}  // namespace

void render(const RenderOptions& options, std::FILE* messages) {
  const auto began = std::chrono::steady_clock::now();
  const Take take(options.take);
  const Scene& scene = take.scene();
  const auto quality = static_cast<render::Quality>(
      choice_option("--quality", options.quality.value_or("final"), render::quality_names()));
  const Frames frames = parse_frames(options.output.frames, scene.fps, scene.duration);
  const Loop loop = parse_loop(options.loop_blend, scene, frames);
  Frames sequels;
  for (const int64_t frame : frames)
    if (loop.share_of_sequel(frame) > 0) sequels.push_back(frame + loop.length);
  check_every_frame(take, frames);
  check_every_frame(take, sequels);
  const layout::Layout layout = scene.layout->build(options.output.scale_factor());
  const Framing framing(layout, options.output.screen, options.output.crop);
  const Stager stager(take);
  Shipment shipment(options.output, framing, frames, scene.fps, scene.render.clear());

  render::Renderer renderer(quality, layout);
  Camerawork piece(take, stager, framing, renderer);
  piece.start_at(frames.front(), messages);
  std::optional<Camerawork> sequel;
  if (!sequels.empty()) sequel.emplace(take, stager, framing, renderer).start_at(sequels.front(), messages);
  const auto paint = [&](int64_t frame, std::vector<media::Image>& images, const Shipment::Report& report) {
    const float share = loop.share_of_sequel(frame);
    if (share == 0) return piece.add(frame, 1, images, report);
    media::Grade grade = piece.add(frame, 1 - share, images, [&](double done) { report(done / 2); });
    const media::Grade later =
        sequel->add(frame + loop.length, share, images, [&](double done) { report(0.5 + done / 2); });
    grade.exposure = glm::mix(grade.exposure, later.exposure, share);
    return grade;
  };
  shipment.run(paint, messages);

  if (messages == nullptr) return;
  fmt::print(messages, "Rendered {} frame{} of {}x{} in {:.1f} s\n", frames.size(), frames.size() == 1 ? "" : "s",
             framing.size().x, framing.size().y,
             std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
}

}  // namespace throng::job
