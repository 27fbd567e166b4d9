#include "job/memory.h"

#include "base/process.h"

namespace throng::job {
namespace {

// Each is a little under what has been measured, so that no job is refused that would fit.
constexpr double agent_bytes = 200;
constexpr double body_bytes = 400;
constexpr double pixel_bytes = 15;

// The names of a section's entries, each with the most that a key of its comes to.
std::map<std::string, double> greatest(const config::Timeline& timeline, std::string_view section,
                                       std::string_view tail) {
  std::map<std::string, double> counts;
  const auto note = [&](std::string_view key, const config::Setting& setting) {
    if (!key.starts_with(section)) return;
    key.remove_prefix(section.size());
    const std::string name(key.substr(0, key.find('.')));
    if (key.substr(name.size()) == tail) counts[name] = std::max(counts[name], setting.numbers.at(0));
  };
  for (const auto& [key, setting] : timeline.settings()) note(key, setting);
  for (const config::Timeline::Ramp& ramp : timeline.ramps()) note(ramp.change.key, ramp.to);
  return counts;
}

}  // namespace

double most_agents(const config::Timeline& timeline) {
  double sum = 0;
  for (const auto& entry : greatest(timeline, "populations.", ".count")) sum += entry.second;
  return sum;
}

double prop_copies(const config::Timeline& timeline, Props which) {
  const std::map<std::string, double> scattered = greatest(timeline, "props.", ".scatter.count");
  double sum = 0;
  for (const auto& [name, row] : greatest(timeline, "props.", ".copies"))
    if (which == Props::all || timeline.settings().at(fmt::format("props.{}.solid", name)).text == "true")
      sum += row * (scattered.contains(name) ? scattered.at(name) : 1);
  return sum;
}

void require_memory(const Load& load) {
  const double crowd = load.agents * agent_bytes + load.bodies * body_bytes;
  const double picture = load.pixels * pixel_bytes;
  if (crowd + picture < 1e8) return;
  const auto usable = static_cast<double>(usable_memory());
  if (crowd + picture <= usable) return;
  throw InputError(
      "this job needs over {:.1f} GB of memory, and there is {:.1f} GB; {}", (crowd + picture) / 1e9, usable / 1e9,
      crowd > picture ? fmt::format("lower its count of {:.0f}", std::max(load.agents, load.bodies))
                      : fmt::format("make its {:.0f} pixels fewer with --scale, --screen or --crop", load.pixels));
}

}  // namespace throng::job
