#include "job/author/estimate.h"

#include "base/scratch.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;

// Each trial has four times the pixels of the last, and none follows one whose frames took this long.
constexpr double enough_seconds = 1;
constexpr double fewest_pixels = 1e5;
constexpr double longest_warm_up = 10;

struct Trial {
  // Of the job's pixels.
  double share;
  double frame_seconds;
  std::vector<double> frame_bytes;
};

double bytes_in(const Path& folder) {
  double bytes = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename() == ".throng") entry.disable_recursion_pending();
    if (entry->is_regular_file()) bytes += static_cast<double>(entry->file_size());
  }
  return bytes;
}

// Of wall-clock time for each second of the scene, from a moment of it.
double simulation_pace(TakeOptions options) {
  options.sets.emplace_back("warm_up=0");
  const Take take(options);
  Player player(take);
  double time = 0;
  while (player.step_seconds() < 0.3 && time < 10)
    player.advance_to(time += 1 / static_cast<double>(take.scene().world.step_rate));
  return player.step_seconds() / time;
}

Trial run_trial(RenderOptions options, double share) {
  constexpr int frames = 3;
  const ScratchFolder scratch;
  options.loop_blend.reset();
  options.output.audio.reset();
  std::vector<std::string>& paths = options.output.paths;
  for (size_t output = 0; output < paths.size(); ++output)
    paths[output] = scratch / std::to_string(output) / replaced(paths[output], "/", "_");
  options.output.scale = fmt::format("{}", options.output.scale_factor() * std::sqrt(share));
  options.output.frames = fmt::format("0-{}", frames - 1);
  const Timing::Seconds frame = render(options, nullptr).later_frame.value();
  const double stepping = frame[static_cast<size_t>(Phase::simulation)];
  Trial trial{share, Timing::sum(frame) - stepping, {}};
  for (size_t output = 0; output < paths.size(); ++output)
    trial.frame_bytes.push_back(bytes_in(scratch / std::to_string(output)) / frames);
  return trial;
}

// A frame has a fixed cost and one for each pixel.
double at_full_size(double smaller, double larger, double share) {
  return larger + std::max(0.0, larger - smaller) / (0.75 * share) * (1 - share);
}

}  // namespace

Estimate estimate(const RenderOptions& options, const Order& order, double warm_up) {
  const ScratchFolder states;
  RenderOptions trial = options;
  trial.take.pinned = false;
  trial.checkpoints = states.path();
  const double pace = simulation_pace(trial.take);
  if (pace * warm_up > longest_warm_up) trial.take.sets.push_back(fmt::format("warm_up={}", longest_warm_up / pace));

  const auto pixels = static_cast<double>(Rect{{0, 0}, order.picture.size}.area());
  const double least =
      options.quality && lowercase(*options.quality) == "reference" ? fewest_pixels / 64 : fewest_pixels;
  double share = 1;
  while (pixels * share / 4 >= least && options.output.scale_factor() * std::sqrt(share / 4) >= 0.001) share /= 4;
  Trial last = run_trial(trial, share);
  std::optional<Trial> before;
  while (last.share < 1 && (!before || last.frame_seconds < enough_seconds))
    before = std::exchange(last, run_trial(trial, 4 * last.share));

  const Trial& smaller = before ? *before : last;
  const auto count = static_cast<double>(order.frames.size());
  const double span = order.fps.time_of(order.frames.back() - order.frames.front());
  Estimate result{pace * (warm_up + order.fps.time_of(order.frames.front())),
                  at_full_size(smaller.frame_seconds, last.frame_seconds, last.share) + pace * span / count,
                  {}};
  for (size_t output = 0; output < last.frame_bytes.size(); ++output)
    result.bytes.push_back(count * at_full_size(smaller.frame_bytes[output], last.frame_bytes[output], last.share));
  return result;
}

}  // namespace throng::job
