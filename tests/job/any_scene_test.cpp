#include "base/random.h"
#include "job/author/file_kinds.h"
#include "media/image_file.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng {
namespace {

using config::Form;
using config::Parameter;

// These only say how much work there is, so they are kept small.
const std::map<std::string, double> ceilings{{"count", 12}, {"copies", 3}, {"warm_up", 0.2},        {"crowd", 6},
                                             {"most", 20},  {"at", 0.2},   {"reference_samples", 2}};

// Grows a scene an override at a time, from the parameter tables, and leaves out each that is refused.
class Drawing {
 public:
  Drawing(const Path& base, uint64_t seed) : options_{base, {}, {}, {}, {}}, key_(seed) {
    job::with_format(job::FileKind::scene, [&](const Parameter& format) {
      format.visit([&](const config::Branch& /*branch*/, const config::Table& table) {
        // Populations need the water and the room, and the camera and cues need populations.
        std::for_each(table.parameters().rbegin(), table.parameters().rend(), [&](const Parameter& parameter) {
          if (parameter.name != "duration" && parameter.name != "fps") add(parameter, parameter.name, 0.7);
        });
        for (const Parameter& parameter : table.parameters())
          if (parameter.name == "populations" || parameter.name == "camera" || parameter.name == "cues")
            add(parameter, parameter.name, 1);
      });
    });
  }

  const job::TakeOptions& options() const { return options_; }

 private:
  double uniform() { return key_.with(draws_++).uniform(); }
  size_t below(size_t count) { return static_cast<size_t>(uniform() * static_cast<double>(count)); }

  std::string number(const Parameter& parameter) {
    const double low = parameter.lowest.value_or(-100);
    const auto ceiling = ceilings.find(parameter.name);
    const double high =
        std::max(low, std::min(parameter.highest.value_or(100), ceiling != ceilings.end() ? ceiling->second : 1e300));
    const double modest = std::clamp(4 * uniform() - 1, low, high);
    const double value =
        std::array{low, high, low + (high - low) * uniform(), std::clamp(0.0, low, high), modest, modest}[below(6)];
    return parameter.whole ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
  }

  static std::string several(size_t count, const std::function<std::string()>& item) {
    std::vector<std::string> items(count);
    std::ranges::generate(items, item);
    return fmt::format("[{}]", join(items));
  }

  // Empty for one that the table cannot tell.
  std::string value(const Parameter& parameter) {
    const auto numbers = [&](size_t count) { return several(count, [&] { return number(parameter); }); };
    switch (parameter.form) {
      case Form::number:
        return number(parameter);
      case Form::numbers:
      case Form::color:
        return numbers(parameter.numbers().size());
      case Form::pairs:
        return several(below(4), [&] { return numbers(2); });
      case Form::colors:
        return several(below(3), [&] { return several(3, [&] { return std::to_string(below(2)); }); });
      case Form::flag:
        return below(2) == 0 ? "true" : "false";
      case Form::choice:
        return parameter.choices[below(parameter.choices.size())];
      case Form::text:
      case Form::texts:
        return name();
      default:
        return "";
    }
  }

  std::string name() { return below(2) == 0 ? "a" : "b"; }

  // Calls `use` with one of the parameter's tables, and the least that a map of it must hold.
  void with_a_table(const Parameter& parameter,
                    const std::function<void(const config::Table&, const std::string&)>& use) {
    size_t count = 0;
    parameter.visit([&](const config::Branch& /*branch*/, const config::Table& /*table*/) { ++count; });
    size_t left = below(count);
    parameter.visit([&](const config::Branch& branch, const config::Table& table) {
      if (left-- != 0) return;
      std::vector<std::string> entries;
      if (!branch.kind.empty()) entries.push_back(fmt::format("type: {}", branch.kind));
      for (const Parameter& inner : table.parameters()) {
        if (inner.visit && (inner.is_required || (inner.name == "shape" && inner.form == Form::map)))
          with_a_table(inner, [&](const config::Table& /*table*/, const std::string& least) {
            entries.push_back(fmt::format("{}: {}", inner.name, least));
          });
        else if (inner.is_required || inner.name == "count")
          entries.push_back(fmt::format("{}: {}", inner.name, value(inner)));
      }
      use(table, fmt::format("{{{}}}", join(entries)));
    });
  }

  bool offer(const std::string& key, const std::string& text) {
    options_.sets.push_back(fmt::format("{}={}", key, text));
    try {
      job::Take(options_).scene().layout->build(1);
      return true;
    } catch (const InputError& error) {
      // It begins with its place.
      const std::string_view message = error.what();
      if (!message.starts_with("--set ") && !message.starts_with(options_.scene)) FAIL_CHECK(message);
      options_.sets.pop_back();
      return false;
    }
  }

  void add(const Parameter& parameter, const std::string& key, double chance) {
    if (uniform() >= chance) return;
    if (!parameter.visit) {
      if (const std::string text = value(parameter); !text.empty()) offer(key, text);
      return;
    }
    for (size_t items = parameter.form == Form::map ? 1 : 1 + below(3); items > 0; --items) {
      const std::string item = parameter.form == Form::list ? fmt::format("+n{}", draws_) : name();
      const std::string inner_key = parameter.form == Form::map ? key : fmt::format("{}.{}", key, item);
      with_a_table(parameter, [&](const config::Table& table, const std::string& least) {
        if (!offer(inner_key, least)) return;
        for (const Parameter& inner : table.parameters())
          add(inner, fmt::format("{}.{}", inner_key, inner.name), inner.visit ? 0.6 : 0.25);
      });
    }
  }

  job::TakeOptions options_;
  Key key_;
  uint64_t draws_ = 0;
};

// Returns false if it is refused.
bool runs_soundly(const test::Folder& folder, const job::TakeOptions& take, const std::string& quality) {
  const auto run = [&](const std::string& arguments) {
    std::vector<std::string> command = test::throng_command(arguments);
    // Far beyond any of these runs, so only a hang meets it.
    command.insert(command.begin(), {"timeout", "600"});
    command.push_back(take.scene);
    for (const std::string& set : take.sets) command.insert(command.end(), {"--set", set});
    const test::Ran ran = folder.run(command);
    std::ranges::transform(command, command.begin(), shell_word);
    INFO(join(command, " ") << "\n" << ran.err);
    CHECK((ran.status == 0 || (ran.status == 2 && ran.err.contains("throng: "))));
    if (ran.status == 0 && arguments.starts_with("simulate")) CHECK_THAT(ran.out, !has_text("null"));
    if (ran.status == 0 && arguments.starts_with("render")) {
      const media::Still still = media::read_image(folder / "a.exr");
      CHECK(std::ranges::none_of(still.pixels, [](Rgb light) { return std::isnan(light.r + light.g + light.b); }));
    }
    return ran.status == 0;
  };
  const Int2 canvas = job::Take(take).scene().layout->build(1).canvas;
  const double scale = std::clamp(40.0 / std::sqrt(static_cast<double>(canvas.x) * canvas.y), 0.001, 1.0);
  return run("simulate --json --seconds 1") &&
         run(fmt::format("render --fps 10 --frames 3 --overwrite -o a.exr --quality {} --scale {}", quality, scale));
}

void try_scenes(uint64_t first, uint64_t end) {
  const test::Folder folder;
  const Path base = folder.write("base.yaml", "{warm_up: 0, camera: {position: [0, 0, 3]}}");
  uint64_t ran = 0;
  for (uint64_t seed = first; seed < end; ++seed) {
    CAPTURE(seed);
    job::TakeOptions take = Drawing(base, seed).options();
    take.sets.emplace_back("render.reference_samples=2");
    ran += runs_soundly(folder, take, std::array{"final", "draft", "reference"}[seed % 3]) ? 1 : 0;
  }
  CHECK(2 * ran > end - first);
}

}  // namespace

TEST_CASE("scenes drawn from the parameters' ranges run soundly or are refused") { try_scenes(0, 20); }

TEST_CASE("many more scenes drawn from the parameters' ranges run soundly or are refused", "[.][soak]") {
  try_scenes(20, 200);
}

TEST_CASE("each shipped scene runs with no agents, with one, and with all at one point") {
  const test::Folder folder;
  for (const std::string& scene : job::shipped_names(job::scene_shelf)) {
    const job::Take shipped = test::shipped_take(scene);
    for (const int count : {0, 1, 30}) {
      job::TakeOptions take{scene, {}, {}, {}, {"warm_up=0", "cues=[]"}};
      for (const auto& population : shipped.scene().world.populations) {
        const std::string key = "populations." + population.name;
        if (shipped.timeline().settings().contains(key + ".count"))
          take.sets.push_back(fmt::format("{}.count={}", key, count));
        if (shipped.timeline().settings().contains(key + ".start.type"))
          take.sets.push_back(key + ".start={type: ball, radius: 0}");
      }
      CAPTURE(scene, count);
      if (take.sets.size() > 2) CHECK(runs_soundly(folder, take, "draft"));
    }
  }
}

}  // namespace throng
