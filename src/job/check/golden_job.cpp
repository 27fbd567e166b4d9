#include "job/check/golden_job.h"

#include "base/lists.h"
#include "job/check/compare_job.h"
#include "job/check/golden_store.h"
#include "job/check/junit.h"
#include "job/check/suite.h"
#include "job/ledger/reports.h"
#include "job/options.h"
#include "job/progress.h"

namespace throng::job {
namespace {

// One frame, as it comes out today.
struct Fresh {
  std::string hash;
  media::Pixels pixels;
  // Developing would hide these.
  size_t broken = 0;
};

Fresh shoot_frame(Shoot& shoot, const Picture& picture, int64_t frame, std::FILE* messages) {
  const uint64_t hash = shoot.hash_at(frame);
  std::vector<media::Image> images = picture.blank_images(picture.clear);
  Progress progress(messages, "Rendering");
  const media::Grade grade = shoot.paint(frame, images, [&](double share) { progress.update(share); });
  Fresh fresh{hash_text(hash),
              media::develop(picture.layers(images), grade, {picture.size, media::Depth::byte, picture.clear})};
  for (const media::Image& image : images) fresh.broken += media::count_broken(image);
  return fresh;
}

struct Finding {
  // Empty for a pass.
  std::string kind;
  std::string message;
  std::optional<media::Pixels> heat_map{};
};

Finding examine(const Fresh& fresh, const GoldenStore& store, int64_t frame, const media::Tolerance& tolerance) {
  if (fresh.broken > 0)
    return {"nan", fmt::format("the render has NaN or infinity in {}", counted(fresh.broken, "pixel"))};
  std::optional<GoldenStore::Golden> golden;
  try {
    golden = store.read(frame);
  } catch (const InputError& error) {
    return {"missing", error.what()};
  }
  const media::Still now = media::still_of(fresh.pixels);
  const media::Still& then = golden->still;
  if (now.size != then.size)
    return {"size", fmt::format("it is {}x{}, and was {}x{}", now.size.x, now.size.y, then.size.x, then.size.y)};
  const media::Difference difference = media::difference(then, now, tolerance.threshold);
  const std::string breach = tolerance.breach(difference);
  if (fresh.hash == golden->hash && breach.empty())
    return {"", difference.squared == 0 ? "the same" : fmt::format("{:.1f} dB", difference.decibels())};
  const media::Pixels map = media::heat_map(then, now, tolerance.threshold);
  if (fresh.hash != golden->hash)
    return {"motion", fmt::format("the motion has changed: its hash is {}, and was {}", fresh.hash, golden->hash), map};
  return {"picture", "the motion is the same, but the picture has changed: " + breach, map};
}

class Run {
 public:
  Run(const GoldenOptions& options, std::FILE* results, std::FILE* messages)
      : options_(options),
        updating_(choice_option("ACTION", options.action, {"check", "update"}) == 1),
        results_(results),
        messages_(messages) {}

  void play(const std::string& name, const Suite::Case& spec) {
    GoldenStore store(options_.suite, name);
    Shoot shoot(spec.options(), messages_);
    const Order order = shoot.order();
    for (const int64_t frame : order.frames) {
      const auto began = std::chrono::steady_clock::now();
      Finding finding;
      try {
        if (frame == order.frames.front()) shoot.start_at(frame);
        finding = settle(name, store, frame, shoot_frame(shoot, order.picture, frame, messages_), spec.tolerance);
      } catch (const BrokenPin& error) {
        return add(name, frame, began, {"motion", error.what()});
      }
      add(name, frame, began, finding);
    }
    if (updating_) store.keep_only(order.frames);
  }

  bool finish() const {
    if (options_.junit) write_report(*options_.junit, junit_xml(options_.suite, tests_), options_.overwrite);
    const auto failed = std::ranges::count_if(tests_, [](const TestResult& test) { return !test.failure.empty(); });
    fmt::print(results_, "{} of {} failed\n", failed, counted(tests_.size(), "frame"));
    return failed == 0;
  }

 private:
  Finding settle(const std::string& name, GoldenStore& store, int64_t frame, const Fresh& fresh,
                 const media::Tolerance& tolerance) const {
    Finding finding = examine(fresh, store, frame, tolerance);
    if (updating_ && fresh.broken == 0 && (options_.overwrite || !finding.kind.empty())) {
      store.write(frame, fresh.hash, png_of(fresh.pixels));
      return {"", finding.kind.empty() ? "written" : "written, since " + finding.message};
    }
    const Path stem = Path(options_.report.value_or("golden-report")) / fmt::format("{}.{:04}", name, frame);
    const Path now = stem.string() + ".new.png";
    const Path heat = stem.string() + ".heat.png";
    remove_report(now);
    remove_report(heat);
    if (finding.kind.empty()) return finding;
    write_report(now, png_of(fresh.pixels), options_.overwrite);
    if (finding.heat_map) write_report(heat, png_of(*finding.heat_map), options_.overwrite);
    finding.message += fmt::format("; see '{}'", (finding.heat_map ? heat : now).string());
    return finding;
  }

  void add(const std::string& name, int64_t frame, std::chrono::steady_clock::time_point began,
           const Finding& finding) {
    tests_.push_back({name, fmt::format("frame {}", frame), seconds_since(began), finding.kind, finding.message});
    fmt::print(results_, "{} {}, frame {}: {}\n", finding.kind.empty() ? "ok  " : "FAIL", name, frame, finding.message);
    std::fflush(results_);
  }

  const GoldenOptions& options_;
  bool updating_;
  std::FILE* results_;
  std::FILE* messages_;
  std::vector<TestResult> tests_;
};

void check_case(const Suite::Case& spec) {
  try {
    const Shoot trial(spec.options(), nullptr);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(spec.place.source)) throw;
    spec.place.fail(error.what());
  }
}

}  // namespace

bool golden(const GoldenOptions& options, std::FILE* results, std::FILE* messages) {
  Run run(options, results, messages);
  Suite suite = Suite::load(options.suite);
  const auto names = mapped(suite.cases, [](const auto& each) { return each.name; });
  for (const std::string& name : options.cases)
    if (!std::ranges::contains(names, name))
      throw InputError("--case: '{}' has no case '{}'; {}", options.suite, name, suggest(name, names));
  std::erase_if(suite.cases, [&](const auto& each) {
    return !options.cases.empty() && !std::ranges::contains(options.cases, each.name);
  });
  for (const auto& each : suite.cases) check_case(each.value);
  if (options.junit) prepare_report(*options.junit, options.overwrite);
  for (const auto& each : suite.cases) run.play(each.name, each.value);
  return run.finish();
}

}  // namespace throng::job
