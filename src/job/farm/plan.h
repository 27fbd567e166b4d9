#pragma once

#include "base/files.h"

namespace throng::job {

using Words = std::vector<std::string>;

// A job as a farm runs it: three stages, one after another. Each command is the arguments of throng.
struct FarmPlan {
  Path program;
  // Where the commands run.
  Path directory;
  int64_t shards = 1;
  // Saves checkpoints.
  Words simulate;
  // Takes --shard I/N after these.
  Words shard;
  // Renders whatever is missing, and joins the videos.
  Words finish;
  std::vector<Words> verifies;
};

struct Script {
  std::string name;
  std::string text;
};

// The last submits the others. `folder` is absolute, and is where they and their logs go.
std::vector<Script> slurm_scripts(const FarmPlan& plan, const Path& folder, const Words& sbatch_options);

Script openjd_template(const FarmPlan& plan);

}  // namespace throng::job
