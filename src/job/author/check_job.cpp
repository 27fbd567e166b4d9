#include "job/author/check_job.h"

#include "base/parallel.h"
#include "config/faults.h"
#include "job/author/doubts.h"
#include "job/author/estimate.h"
#include "job/author/file_kinds.h"
#include "job/check/suite.h"
#include "job/memory.h"

namespace throng::job {
namespace {

using Choices = std::vector<std::optional<std::string>>;

std::string in_units(double amount, std::initializer_list<std::pair<double, const char*>> units) {
  std::pair<double, const char*> unit = *units.begin();
  for (const auto& larger : units)
    if (amount >= 2 * larger.first) unit = larger;
  const double number = amount / unit.first;
  return fmt::format("{:.{}f} {}", number, number < 0.095 ? 2 : static_cast<int>(number < 9.95), unit.second);
}

std::string time_text(double seconds) {
  return in_units(seconds, {{1, "s"}, {60, "minutes"}, {3600, "hours"}, {86400, "days"}});
}
std::string bytes_text(double bytes) { return in_units(bytes, {{1e3, "kB"}, {1e6, "MB"}, {1e9, "GB"}, {1e12, "TB"}}); }

// ", 4.00 by 2.00 m at 2.5 mm", in which a slip of units shows.
std::string measures_text(const layout::Screen& screen) {
  const std::optional<layout::Pixel> metres = screen.metres();
  if (!metres) return "";
  const layout::Pixel pitch = 1000.0 * *metres / layout::Pixel(screen.size);
  const bool square = std::abs(pitch.x / pitch.y - 1) < 0.02;
  return fmt::format(", {:.2f} by {:.2f} m at {:.3g}{} mm", metres->x, metres->y, pitch.x,
                     square ? "" : fmt::format(" by {:.3g}", pitch.y));
}

// Returns what it is, in a few words.
std::string check_alone(FileKind kind, const std::string& name) {
  const config::Place place{"FILE"};
  if (kind == FileKind::delivery) return "a sound delivery, for ." + join(load_delivery(name)->extensions, " and .");
  if (kind == FileKind::seed) {
    config::read<SeedFile>(load_named(seed_shelf, name, place));
    return "a seed file of sound form; give its scene too, to check its keys and cues";
  }
  if (kind == FileKind::layout) {
    const layout::Layout layout = config::read<std::shared_ptr<const layout::LayoutPlan>>(
                                      load_named(layout_shelf, name, place), {}, layout::layout_kinds())
                                      ->build(1);
    std::string text = fmt::format("a sound layout of {}x{}", layout.canvas.x, layout.canvas.y);
    for (const layout::Screen& screen : layout.screens)
      text += fmt::format("\n  {}: {}x{} at {},{}{}", screen.name, screen.size.x, screen.size.y,
                          screen.on_canvas().origin.x, screen.on_canvas().origin.y, measures_text(screen));
    return text;
  }
  const Suite suite = Suite::load(name);
  config::Faults faults;
  for (const auto& each : suite.cases) faults.attempt([&] { const Shoot shoot(each.value.options(), nullptr); });
  faults.raise();
  return "a sound suite of " + counted(suite.cases.size(), "case");
}

// With no -o, each delivery gets a file a screen.
void name_outputs(OutputOptions& output) {
  if (!output.paths.empty()) return;
  if (output.deliveries.empty()) output.deliveries = {"exr"};
  for (const std::string& name : output.deliveries) {
    const DeliveryPtr delivery = load_delivery(name);
    const bool video = dynamic_cast<const media::VideoDelivery*>(delivery.get()) != nullptr;
    output.paths.push_back(fmt::format("{}/{}{}.{}", Path(name).stem().string(), screen_token, video ? "" : ".####",
                                       split(delivery->extensions.at(0), '.').back()));
  }
}

struct SoundJob {
  RenderOptions options;
  Order order;
  double agents;
  double warm_up;
  std::vector<std::string> doubts;
};

SoundJob check_job(RenderOptions options) {
  config::Faults faults;
  std::optional<Shoot> shoot;
  faults.attempt([&] { shoot.emplace(options, nullptr); });
  faults.attempt([&] { name_outputs(options.output); });
  faults.raise();
  const Take& take = shoot.value().take();
  SoundJob job{options, shoot->order(), most_agents(take.timeline()), take.scene().world.warm_up,
               idle_cues(take, shoot->last_time())};
  plan_outputs(options.output, job.order);
  return job;
}

void report(const SoundJob& job, bool quick, std::FILE* results) {
  const TakeOptions& take = job.options.take;
  const Order& order = job.order;
  const auto frames = static_cast<double>(order.frames.size());
  fmt::print(results, "{}{}{}: a sound job\n", take.scene, take.seed ? ", seed " + *take.seed : "",
             take.layout ? ", layout " + *take.layout : "");
  fmt::print(results, "  size    {}x{} on {}{}\n", order.picture.size.x, order.picture.size.y,
             counted(order.picture.parts.size(), "screen"),
             job.agents > 0 ? fmt::format(", with {:.0f} agents", job.agents) : "");
  fmt::print(results, "  frames  {} at {} a second, which last {}\n", frames, order.fps.text(),
             time_text(frames / order.fps.value()));
  for (const std::string& doubt : job.doubts) fmt::print(results, "  note    {}\n", doubt);
  if (quick) return;
  std::fflush(results);
  const Estimate cost = estimate(job.options, order, job.warm_up);
  fmt::print(results, "  time    about {} on {}, at {} a frame\n",
             time_text(cost.start_seconds + frames * cost.frame_seconds), counted(thread_count(), "thread"),
             time_text(cost.frame_seconds));
  for (size_t output = 0; output < cost.bytes.size(); ++output)
    fmt::print(results, "  disk    about {} for {}\n", bytes_text(cost.bytes[output]),
               job.options.output.paths[output]);
}

// The files of each kind, with those that options name.
struct Sorted {
  std::vector<std::string> scenes;
  Choices seeds;
  Choices layouts;
  std::vector<std::string> deliveries;

  void add(FileKind kind, const std::string& name) {
    if (kind == FileKind::scene) scenes.push_back(name);
    if (kind == FileKind::seed) seeds.emplace_back(name);
    if (kind == FileKind::layout) layouts.emplace_back(name);
    if (kind == FileKind::delivery) deliveries.push_back(name);
  }

  std::vector<RenderOptions> jobs(RenderOptions options) {
    if (seeds.empty() || options.take.seed) seeds.push_back(options.take.seed);
    if (layouts.empty() || options.take.layout) layouts.push_back(options.take.layout);
    options.output.deliveries.insert(options.output.deliveries.end(), deliveries.begin(), deliveries.end());
    std::vector<RenderOptions> all;
    for (const std::string& scene : scenes)
      for (const std::optional<std::string>& seed : seeds)
        for (const std::optional<std::string>& layout : layouts) {
          TakeOptions& take = all.emplace_back(options).take;
          std::tie(take.scene, take.seed, take.layout) = std::tie(scene, seed, layout);
        }
    return all;
  }
};

}  // namespace

void check(const CheckOptions& options, std::FILE* results) {
  config::Faults faults;
  Sorted sorted;
  std::vector<std::pair<FileKind, std::string>> verdicts;
  for (const std::string& name : options.files) {
    faults.attempt([&] {
      const FileKind kind = kind_of_file(name, {"FILE"});
      sorted.add(kind, name);
      if (kind != FileKind::scene) verdicts.emplace_back(kind, fmt::format("{}: {}", name, check_alone(kind, name)));
    });
  }
  std::vector<SoundJob> jobs;
  for (const RenderOptions& job : sorted.jobs(options.render)) faults.attempt([&] { jobs.push_back(check_job(job)); });
  faults.raise();
  for (const auto& [kind, verdict] : verdicts)
    if (kind != FileKind::seed || jobs.empty()) fmt::print(results, "{}\n", verdict);
  for (const SoundJob& job : jobs) report(job, options.quick, results);
}

}  // namespace throng::job
