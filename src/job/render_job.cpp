#include "job/render_job.h"

namespace throng::job {

void render(const RenderOptions& options, std::FILE* messages) {
  Shoot shoot(options, messages);
  Shipment shipment(options.output, shoot.order(), messages);
  if (shipment.keeps_passes()) shoot.add_passes();
  if (!shipment.work().empty()) shoot.start_at(shipment.work().front());
  shipment.run(std::bind_front(&Shoot::paint, &shoot), "Rendered");
}

}  // namespace throng::job
