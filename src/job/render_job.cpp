#include "job/render_job.h"

namespace throng::job {

Timing render(const RenderOptions& options, std::FILE* messages) {
  using Seconds = Timing::Seconds;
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
  const auto between = [](const Seconds& from, Seconds to, size_t frames) {
    for (size_t phase = 0; phase < to.size(); ++phase)
      to[phase] = (to[phase] - from[phase]) / static_cast<double>(frames);
    return to;
  };
  Timing timing{between(start, seconds_by_phase(), 1), {}};
  if (first && shipment.work().size() > 1) timing.later_frame = between(*first, last, shipment.work().size() - 1);
  return timing;
}

}  // namespace throng::job
