#include "job/author/doubts.h"

namespace throng::job {
namespace {

// The camera and the grade have keys, which take the place of their plain values.
bool has_keys(const config::Settings& settings, const std::string& key) {
  const size_t dot = key.find('.');
  if (dot == std::string::npos) return false;
  for (size_t index = 0;; ++index) {
    const std::string item = fmt::format("{}.keys.{}", key.substr(0, dot), index);
    if (!settings.contains(item + ".at")) return false;
    if (const auto found = settings.find(item + key.substr(dot));
        found != settings.end() && !found->second.text.empty())
      return true;
  }
}

}  // namespace

std::vector<std::string> idle_cues(const Take& take, double last) {
  std::vector<std::string> lines;
  const double end = std::max(last, take.scene().duration);
  const auto consider = [&](double at, const config::Place& place) {
    if (at > end) lines.push_back(fmt::format("{}: this cue comes after the end, at {:g} s", place.text(), end));
  };
  for (const Cue& cue : take.acts()) consider(cue.at, cue.place);
  for (const config::Timeline::Ramp& ramp : take.timeline().ramps()) {
    const config::Change& change = ramp.change;
    consider(change.at, change.place);
    if (has_keys(take.timeline().settings(), change.key))
      lines.push_back(fmt::format("{}: this cue does nothing, since {} has keys", change.place.text(), change.key));
  }
  return lines;
}

}  // namespace throng::job
