#include "job/testcard_job.h"

#include "job/deliveries.h"
#include "job/shipped.h"
#include "job/take.h"
#include "layout/drawings.h"
#include "render/testcard.h"

namespace throng::job {
namespace {

constexpr double usual_seconds = 4;

// One file of an image format can only be a still.
bool wants_a_still(const OutputOptions& options) {
  const std::vector<DeliveryPtr> deliveries = match_deliveries(options.paths, options.deliveries);
  for (size_t index = 0; index < deliveries.size(); ++index)
    if (dynamic_cast<const media::SequenceDelivery*>(deliveries[index].get()) != nullptr &&
        !FramePath(options.paths[index]).numbered())
      return true;
  return false;
}

}  // namespace

void testcard(TestcardOptions options, std::FILE* messages) {
  OutputOptions& output = options.output;
  config::Node tree = load_named(layout_shelf, options.layout, {"LAYOUT"});
  for (const std::string& set : options.sets) apply_set(tree, set);
  const layout::Layout layout =
      config::read<std::shared_ptr<const layout::LayoutPlan>>(tree, {}, layout::layout_kinds())
          ->build(output.scale_factor());
  const std::optional<Rate> fps = Rate::parse(options.fps.value_or("30"));
  if (!fps)
    throw InputError("--fps must be a rate from 0.01 to 1000, such as 25, 29.97 or 30000/1001, not '{}'", *options.fps);
  const bool bare = output.paths.empty() && !options.plan && !options.csv;
  if (bare) {
    const std::string stem = Path(options.layout).stem().string();
    output.paths = {stem + "-testcard.png"};
    options.plan = stem + "-plan.svg";
    options.csv = stem + "-slices.csv";
  }
  if (options.plan && extension_of(*options.plan) != ".svg")
    throw InputError("--plan {}: the name must end in .svg", *options.plan);
  if (options.csv && extension_of(*options.csv) != ".csv")
    throw InputError("--csv {}: the name must end in .csv", *options.csv);
  for (const std::optional<std::string>& path : {options.plan, options.csv})
    if (path) prepare_output(*path, output.overwrite);

  const Frames frames = parse_frames(output.frames, *fps, wants_a_still(output) ? 0 : usual_seconds);
  const Framing framing(layout, output.screen, output.crop);
  Shipment shipment(output, framing, frames, *fps, false);
  if (options.plan) write_file(*options.plan, layout::plan_drawing(layout));
  if (options.csv) write_file(*options.csv, layout::slice_table(layout));
  const auto paint = [&](int64_t frame, std::vector<media::Image>& images, const Shipment::Report& report) {
    for (size_t part = 0; part < images.size(); ++part)
      render::draw_testcard({framing.parts()[part].screen, framing.parts()[part].area, &images[part]}, frame,
                            fps->time_of(frame));
    report(1);
    return media::Grade{0, media::Tone::none};
  };
  if (!output.paths.empty()) shipment.run(paint, messages);
  if (bare && messages != nullptr)
    fmt::print(messages, "Wrote {}, {} and {}\n", output.paths[0], *options.plan, *options.csv);
}

}  // namespace throng::job
