#include "cli/command.h"
#include "cli/json.h"
#include "job/simulate_job.h"

namespace throng::cli {
namespace {

void print_as_json(const job::Simulated& result) {
  Json populations = Json::object();
  for (const auto& [name, measures] : result.populations) {
    populations[name] = {
        {"count", measures.count},       {"center", {measures.center.x, measures.center.y, measures.center.z}},
        {"radius", measures.radius},     {"polarization", measures.polarization},
        {"rotation", measures.rotation}, {"modes", Json::object()}};
    for (size_t mode = 0; mode < measures.modes.size(); ++mode)
      if (measures.modes[mode] > 0)
        populations[name]["modes"][std::string(sim::mode_names[mode])] = measures.modes[mode];
  }
  const Json all{{"steps", result.steps}, {"agent_steps", result.agent_steps}, {"step_seconds", result.step_seconds},
                 {"time", result.time},   {"hash", hash_text(result.hash)},    {"populations", populations}};
  print_json(all);
}

void print_dna(const job::Simulated& result) {
  if (result.dna.empty()) throw WorkError("there is no character on a belt at {} s", result.time);
  fmt::print("characters:\n{}", result.dna);
}

void print_text(const job::Simulated& result) {
  fmt::print("{} steps to {:.3f} s took {:.2f} s; hash {}\n", result.steps, result.time, result.step_seconds,
             hash_text(result.hash));
  for (const auto& [name, measures] : result.populations)
    fmt::print(
        "{}: {} agents, center ({:.2f}, {:.2f}, {:.2f}), radius {:.2f} m, polarization {:.2f}, rotation {:.2f}\n", name,
        measures.count, measures.center.x, measures.center.y, measures.center.z, measures.radius, measures.polarization,
        measures.rotation);
}

}  // namespace

Command simulate_command() {
  const auto job = std::make_shared<job::SimulateOptions>();
  const auto json = std::make_shared<bool>();
  const auto dna = std::make_shared<bool>();
  return {
      "simulate", "Run a scene's simulation, without pictures",
      "throng simulate boil-up --seconds 2 --json --export 'output/{population}.####.ply'",
      joined({
          take_options(job->take),
          {
              {"--seconds", "S", "Time to run after the warm-up; by default the duration", &job->seconds},
              {"--json", "", "Print the result as JSON", json.get()},
              {"--dna", "", "Print instead the DNA of every character at the end, as YAML for a seed file", dna.get()},
              {"--export", "PATH",
               "Write a PLY a frame, and the camera beside them; #### and {population} are filled in",
               &job->export_path},
              {"--events", "FILE.jsonl", "Write a line for each dive, splash, catch, lunge and so on", &job->events},
              {"--frames", "RANGE", "The frames to export; by default all", &job->frames},
              {"--overwrite", "", "Export every frame afresh, over whatever is there", &job->overwrite},
              checkpoints_option(job->checkpoints),
          },
      }),
      [job, json, dna] {
        if (*json && *dna) throw InputError("give --json or --dna, not both");
        const auto print = *json ? print_as_json : print_text;
        (*dna ? print_dna : print)(job::simulate(*job, stderr));
        return 0;
      }};
}

}  // namespace throng::cli
