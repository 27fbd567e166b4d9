#include "job/testcard_job.h"

#include "job/framing.h"
#include "job/ledger/reports.h"
#include "job/options.h"
#include "job/shipped.h"
#include "job/take.h"
#include "layout/drawings.h"
#include "render/testcard.h"

namespace throng::job {
namespace {

constexpr double usual_seconds = 4;

// One file of an image format can only be a still.
bool wants_a_still(const OutputOptions& options) {
  return std::ranges::any_of(options.paths, [](const std::string& path) {
    return !media::names_a_video(path) && !FramePath(path).numbered();
  });
}

// A drawing of this same layout may be there already, but not one of another.
void prepare_drawing(const Path& path, const std::string& text, bool overwrite) {
  prepare_report(path, true);
  if (!overwrite && std::filesystem::exists(path) && read_file(path) != text)
    throw InputError("'{}' already exists, and is not of this layout; give --overwrite to replace it", path.string());
}

}  // namespace

void testcard(TestcardOptions options, std::FILE* messages) {
  OutputOptions& output = options.output;
  config::Node tree = load_named(layout_shelf, options.layout, {"LAYOUT"});
  for (const std::string& set : options.sets) apply_set(tree, set);
  config::Settings settings;
  const layout::Layout layout =
      config::read<std::shared_ptr<const layout::LayoutPlan>>(tree, {"", &settings}, layout::layout_kinds())
          ->build(output.scale_factor());
  const Rate fps = rate_option("--fps", options.fps.value_or("30"));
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
  std::vector<std::pair<Path, std::string>> drawings;
  if (options.plan) drawings.emplace_back(*options.plan, layout::plan_drawing(layout));
  if (options.csv) drawings.emplace_back(*options.csv, layout::slice_table(layout));
  for (const auto& [path, text] : drawings) prepare_drawing(path, text, output.overwrite);

  const Framing framing(layout, output.screen, output.crop, false);
  Order order{{}, framing.picture(), parse_frames(output.frames, fps, wants_a_still(output) ? 0 : usual_seconds), fps};
  for (const auto& [key, setting] : settings) order.recipe.put("testcard." + key, setting);
  order.recipe.put("--scale", fmt::format("{}", output.scale_factor()));
  Shipment shipment(output, order, messages);
  for (const auto& [path, text] : drawings) write_file(path, text);
  const auto paint = [&](int64_t frame, std::span<media::Image> images, const Shipment::Report& report) {
    for (const render::Target& target : framing.targets(images))
      render::draw_testcard(target, frame, fps.time_of(frame));
    report(1);
    return media::Grade{0, media::Tone::none};
  };
  if (!output.paths.empty()) shipment.run(paint, "Drew");
  if (bare && messages != nullptr)
    fmt::print(messages, "Wrote {}, {} and {}\n", output.paths[0], *options.plan, *options.csv);
}

}  // namespace throng::job
