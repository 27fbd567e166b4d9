#include "cli/command.h"
#include "cli/json.h"
#include "job/locate_job.h"

namespace throng::cli {
namespace {

Json rounded(Vec3 point) {
  const glm::dvec3 metres = glm::round(glm::dvec3(point) * 1e3) / 1e3 + 0.0;
  return {metres.x, metres.y, metres.z};
}

// As it would be written in a seed file.
std::string text_of(Vec3 point) { return replaced(rounded(point).dump(), ",", ", "); }

void print_place(Vec3 place, bool json) {
  if (json) return print_json({{"position", rounded(place)}});
  fmt::print("{}\n", text_of(place));
}

void print_sightings(const std::vector<job::Sighting>& sightings, bool json) {
  Json all = Json::array();
  for (const job::Sighting& each : sightings) {
    const Int2 pixel(each.pixel);
    all.push_back({{"time", each.time},
                   {"frame", each.frame},
                   {"event", each.event},
                   {"screen", each.screen},
                   {"pixel", {pixel.x, pixel.y}},
                   {"position", rounded(each.position)}});
    if (!json)
      fmt::print("{:8.2f} s  frame {:<6} {:<6} {} at pixel {},{}, position {}\n", each.time, each.frame, each.event,
                 each.screen, pixel.x, pixel.y, text_of(each.position));
  }
  if (json) print_json(all);
  if (sightings.empty()) fmt::print(stderr, "It never comes into view.\n");
}

}  // namespace

Command locate_command() {
  const auto job = std::make_shared<job::LocateOptions>();
  const auto json = std::make_shared<bool>();
  return {
      "locate", "Find the place in a scene that a pixel shows, or when a creature crosses each screen",
      "throng locate boil-up --pixel 1300,400 --distance 12 --at 42",
      joined({
          take_options(job->take),
          {
              {"--screen", "NAME", "Which screen of the layout", &job->screen},
              {"--pixel", "X,Y", "From that screen's top left; by default its middle", &job->pixel},
              {"--distance", "METRES", "From the eye, along that line of sight", &job->distance},
              {"--at", "SECONDS", "When, since the camera may move; by default 0", &job->at},
              {"--who", "POPULATION", "List instead when its center enters, halves and leaves each screen", &job->who},
              {"--id", "N", "Follow this one of them", &job->id},
              {"--seconds", "S", "For how long; by default the duration", &job->seconds},
              {"--json", "", "Print the result as JSON", json.get()},
              checkpoints_option(job->checkpoints),
          },
      }),
      [job, json] {
        if (job->who)
          print_sightings(job::locate_creature(*job, stderr), *json);
        else
          print_place(job::locate_place(*job, stderr), *json);
        return 0;
      }};
}

}  // namespace throng::cli
