#include "job/render_job.h"

#include <future>
#include <set>

#include "job/options.h"
#include "job/output.h"
#include "job/progress.h"
#include "job/stager.h"
#include "render/renderer.h"

namespace throng::job {
namespace {

Rect parse_crop(const std::optional<std::string>& text, Int2 size) {
  const Rect whole{{0, 0}, size};
  if (!text) return whole;
  const std::string lower = lowercase(*text);
  std::vector<std::string_view> parts = split(lower, '+');
  const std::vector<std::string_view> sides = split(parts[0], 'x');
  if (parts.size() != 3 || sides.size() != 2)
    throw InputError("--crop {}: expected WxH+X+Y, such as 800x400+2000+200", *text);
  const auto number = [](std::string_view part, int least) {
    return static_cast<int>(integer_option("each part of --crop", std::string(part), least, 1 << 20));
  };
  const Rect crop{{number(parts[1], 0), number(parts[2], 0)}, {number(sides[0], 1), number(sides[1], 1)}};
  if (crop.within(whole) != crop)
    throw InputError("--crop {} reaches outside the {}x{} picture", *text, size.x, size.y);
  return crop;
}

std::vector<std::unique_ptr<Output>> open_outputs(const std::vector<std::string>& paths, const Output::Plan& plan) {
  std::set<Path> seen;
  std::vector<std::unique_ptr<Output>> outputs;
  for (const std::string& path : paths) {
    outputs.push_back(Output::open(path, plan));
    if (!seen.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path))).second)
      throw InputError("-o {} is given twice", path);
  }
  return outputs;
}

// A ramp may pass through a state that is refused, though both of its ends are sound.
void check_every_frame(const Take& take, const Frames& frames) {
  double before = -1;
  for (const int64_t frame : frames) {
    const double now = take.scene().fps.time_of(frame);
    if (take.changes_between(std::exchange(before, now), now)) take.scene_at(now);
  }
}

}  // namespace

void render(const RenderOptions& options, std::FILE* messages) {
  const auto began = std::chrono::steady_clock::now();
  const Take take(options.take);
  const Rate fps = take.scene().fps;
  const auto quality = static_cast<render::Quality>(
      choice_option("--quality", options.quality.value_or("final"), render::quality_names()));
  const Frames frames = parse_frames(options.frames, fps, take.scene().duration);
  const layout::Screen screen =
      take.scene().layout->build(number_option("--scale", options.scale.value_or("1"), 0.001, 100));
  const Rect crop = parse_crop(options.crop, screen.window.size);
  check_every_frame(take, frames);
  const Stager stager(take);
  const std::vector<std::unique_ptr<Output>> outputs =
      open_outputs(options.outputs, {frames, crop.size, fps, options.overwrite});

  Player player(take);
  {
    Progress progress(messages, "Simulating");
    player.advance_to(fps.time_of(frames.front()), [&](double share) { progress.update(share); });
  }
  {
    render::Renderer renderer(quality, take.scene().render);
    Progress progress(messages, "Progress");
    // Each frame is written while the next is traced.
    std::future<void> writing;
    for (size_t index = 0; index < frames.size(); ++index) {
      const Scene scene = take.scene_at(fps.time_of(frames[index]));
      const auto report = [&](double share) {
        progress.update((static_cast<double>(index) + 0.99 * share) / static_cast<double>(frames.size()));
      };
      Picture picture(frames[index],
                      renderer.render(stager.snapshot(scene, frames[index], player), screen, crop, report),
                      scene.grade);
      if (writing.valid()) writing.get();
      writing = std::async(std::launch::async, [&outputs, picture = std::move(picture)]() mutable {
        for (const auto& output : outputs) output->write(picture);
      });
    }
    writing.get();
    progress.update(1);
  }
  if (messages == nullptr) return;
  fmt::print(messages, "Rendered {} frame{} of {}x{} in {:.1f} s\n", frames.size(), frames.size() == 1 ? "" : "s",
             crop.size.x, crop.size.y, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
}

}  // namespace throng::job
