#include "job/render_job.h"

#include <numeric>

#include "base/phases.h"
#include "base/process.h"

namespace throng::job {
namespace {

using Seconds = std::array<double, phase_names.size()>;

// The first frame also builds what the later ones keep, so those are what a long job costs.
void print_stats(std::FILE* stream, const Seconds& all, const Seconds& later, size_t later_frames) {
  const auto sum = [](const Seconds& seconds) { return std::accumulate(seconds.begin(), seconds.end(), 0.0); };
  const auto line = [&](std::string_view name, double seconds, double of_later) {
    fmt::print(stream, "{:<12}{:>9.3f}{:>6.0f}%{:>15}\n", name, seconds, 100 * seconds / sum(all),
               later_frames > 0 ? fmt::format("{:.3f}", of_later / static_cast<double>(later_frames)) : "-");
  };
  fmt::print(stream, "{:<12}{:>9}{:>7}{:>15}\n", "phase", "seconds", "share", "a later frame");
  for (size_t phase = 0; phase < all.size(); ++phase) line(phase_names[phase], all[phase], later[phase]);
  line("all", sum(all), sum(later));
  fmt::print(stream, "peak memory {} MB\n", peak_memory() >> 20U);
}

}  // namespace

void render(const RenderOptions& options, std::FILE* messages, std::FILE* stats) {
  const Seconds start = seconds_by_phase();
  Shoot shoot(options, messages);
  Shipment shipment(options.output, shoot.order(), messages);
  if (shipment.keeps_passes()) shoot.add_passes();
  if (!shipment.work().empty()) shoot.start_at(shipment.work().front());
  std::optional<Seconds> first;
  Seconds last{};
  shipment.run(
      [&](int64_t frame, std::span<media::Image> images, const Shipment::Report& report) {
        media::Grade grade = shoot.paint(frame, images, report);
        last = seconds_by_phase();
        if (!first) first = last;
        return grade;
      },
      "Rendered");
  if (stats == nullptr) return;
  const auto between = [](const Seconds& from, Seconds to) {
    std::transform(to.begin(), to.end(), from.begin(), to.begin(), std::minus());
    return to;
  };
  print_stats(stats, between(start, seconds_by_phase()), between(first.value_or(last), last),
              std::max<size_t>(shipment.work().size(), 1) - 1);
}

}  // namespace throng::job
