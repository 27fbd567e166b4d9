#include "job/event_log.h"

#include "job/json.h"

namespace throng::job {
namespace {

FramePath checked(const std::string& path) {
  if (extension_of(path) != ".jsonl" || FramePath(path).numbered())
    throw InputError("--events {}: the name must end in .jsonl, and takes no ####", path);
  return FramePath(path);
}

}  // namespace

EventLog::EventLog(const std::string& path, const Recipe& recipe, Replace replace, std::FILE* messages)
    : file_(checked(path), recipe, replace, messages) {}

void EventLog::add(std::span<const sim::Event> events) {
  using Json = nlohmann::ordered_json;
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
  for (const sim::Event& event : events) {
    if (!file_.wanted() || event.time < 0) continue;
    Json line{{"time", rounded(event.time)},
              {"event", event.kind},
              {"population", event.population},
              {"id", event.id},
              {"position", {rounded(event.position.x), rounded(event.position.y), rounded(event.position.z)}}};
    if (event.count > 0) line.update({{"prey", event.prey}, {"count", event.count}});
    if (event.other) line["other"] = *event.other;
    file_.append(json_text(line) + "\n");
  }
}

}  // namespace throng::job
