#include "base/process.h"
#include "cli/command.h"
#include "job/render_job.h"

namespace throng::cli {
namespace {

void print_stats(const job::Timing& timing) {
  using job::Timing;
  const Timing::Seconds later = timing.later_frame.value_or(Timing::Seconds{});
  const auto line = [&](std::string_view name, double seconds, double of_later) {
    fmt::print("{:<12}{:>9.3f}{:>6.0f}%{:>15}\n", name, seconds, 100 * seconds / Timing::sum(timing.all),
               timing.later_frame ? fmt::format("{:.3f}", of_later) : "-");
  };
  fmt::print("{:<12}{:>9}{:>7}{:>15}\n", "phase", "seconds", "share", "a later frame");
  for (size_t phase = 0; phase < later.size(); ++phase) line(phase_names[phase], timing.all[phase], later[phase]);
  line("all", Timing::sum(timing.all), Timing::sum(later));
  fmt::print("peak memory {} MB\n", peak_memory() >> 20U);
}

}  // namespace

Command render_command() {
  const auto job = std::make_shared<job::RenderOptions>();
  const auto stats = std::make_shared<bool>();
  return {
      "render", "Render a scene to frames or video",
      "throng render boil-up --frames 0-59 -o output/b.mp4 -o 'output/b.####.png'",
      joined({render_options(*job), {{"--stats", "", "Print where the time went, and the peak memory", stats.get()}}}),
      [job, stats] {
        const job::Timing timing = job::render(*job, stderr);
        if (*stats) print_stats(timing);
        return 0;
      }};
}

}  // namespace throng::cli
