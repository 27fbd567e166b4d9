#include <nlohmann/json.hpp>

#include "base/text.h"
#include "support/runs.h"

namespace throng::job {

TEST_CASE("simulate reports dives, splashes, catches, bubbles and lunges, in order, whatever checkpoints there are") {
  const test::Folder folder;
  folder.write("take.yaml", R"(
set: {warm_up: 3, populations.pilchard.count: 3000, populations.anchovy.count: 0, populations.mackerel.count: 0}
cues: [{at: 5, do: lunge, who: whale}])");
  const std::string job = "simulate boil-up --seed take.yaml --seconds 45 --checkpoints c --json --events ";
  const auto result = nlohmann::json::parse(test::done(folder, job + "a.jsonl").out);
  CHECK(result["populations"]["whale"]["modes"].size() == 1);
  const std::string text = folder.read("a.jsonl");
  std::map<std::string, int> counts;
  double latest = 0;
  for (const std::string_view line : split(trim(text), '\n')) {
    const auto event = nlohmann::json::parse(line);
    ++counts[fmt::format("{} {}", event["population"].get<std::string>(), event["event"].get<std::string>())];
    REQUIRE(event["time"] >= std::exchange(latest, event["time"]));
    REQUIRE(event["id"].is_number_unsigned());
    if (event["event"] == "splash") REQUIRE(event["position"][1] == Approx(0).margin(0.05));
    if (event["event"] == "catch") REQUIRE((event["prey"] == "pilchard" && event["count"] >= 1));
  }
  for (const char* kind :
       {"gannets dive", "gannets splash", "gannets bubbles", "dolphins bubbles", "whale lunge", "whale catch"}) {
    CAPTURE(kind);
    CHECK(counts[kind] > 0);
  }
  test::done(folder, job + "b.jsonl");
  CHECK((folder.read("b.jsonl") == text));
  test::check_refused(folder, job + "a.jsonl --set seed=3", "is from another job: seed");
  test::check_refused(folder, job + "take.yaml", "must end in .jsonl");
}

}  // namespace throng::job
