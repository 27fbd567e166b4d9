#include "live/news.h"

namespace throng::live {
namespace {

// The times of the cues, but none within a quarter of a second of the one before.
template <typename Cues, typename Time>
void add_ticks(Json& ticks, const Cues& cues, const Time& time_of) {
  for (auto cue = cues.begin(); cue != cues.end();) {
    const double time = time_of(*cue);
    ticks.push_back(std::round(time * 100) / 100);
    cue = std::partition_point(cue, cues.end(), [&](const auto& later) { return time_of(later) < time + 0.25; });
  }
}

}  // namespace

Json news_of_take(const Production& production) {
  const Performance& performance = production.performance();
  const std::vector<Played>& played = performance.script().played;
  Json ticks = Json::array();
  add_ticks(ticks, played, [](const Played& cue) { return cue.at; });
  Json news{{"cues", played.size()},
            {"last_cue", played.empty() ? "" : played.back().line},
            {"ticks", ticks},
            {"take", production.notebook().file().filename().string()},
            {"takes", production.notebook().takes()},
            {"kept", nullptr}};
  if (const auto& kept = production.kept())
    news["kept"] = {
        {"file", kept->file.string()}, {"seconds", kept->pin.at}, {"hash", kept->pin.hash}, {"command", kept->command}};
  return news;
}

Json written_ticks(const Performance& performance) {
  std::set<std::string> played;
  for (const Played& cue : performance.script().played) played.insert(cue.place().source);
  std::set<double> times;
  for (const job::Cue& cue : performance.take().acts())
    if (!played.contains(cue.place.source)) times.insert(cue.at);
  for (const config::Timeline::Ramp& ramp : performance.take().timeline().ramps())
    if (!played.contains(ramp.change.place.source)) times.insert(ramp.change.at);
  Json ticks = Json::array();
  add_ticks(ticks, std::vector(times.begin(), times.end()), [](double time) { return time; });
  return ticks;
}

Json news_of_moment(const Production& production, bool with_hash) {
  const Performance& performance = production.performance();
  const sim::World& world = performance.world();
  Json values = Json::object();
  for (const auto& [key, setting] : performance.changed()) values[key] = value_in(setting);
  const std::optional<double> progress = production.progress();
  return {{"step", performance.step()},
          {"time", performance.time()},
          {"goal", world.time_of(production.goal())},
          {"length", world.time_of(performance.length())},
          {"behind", performance.step() < performance.furthest()},
          {"progress", progress ? Json(*progress) : Json()},
          {"hash", with_hash && !progress ? hash_text(world.hash()) : ""},
          {"agents", performance.agents()},
          {"values", values}};
}

}  // namespace throng::live
