#include "cli/command.h"
#include "job/farm/farm_job.h"
#include "job/options.h"

namespace throng::cli {
namespace {

// What an option holds: nothing if it was not given.
struct Values {
  job::Words operator()(const std::string* text) const { return {*text}; }
  job::Words operator()(const std::optional<std::string>* text) const {
    return *text ? job::Words{**text} : job::Words();
  }
  job::Words operator()(const job::Words* list) const { return *list; }
  job::Words operator()(const bool* flag) const { return job::Words(*flag ? 1 : 0); }
};

// The arguments that would give the options the values that they have.
job::Words words_of(const Options& options) {
  job::Words words;
  for (const Command::Option& option : options) {
    const std::string name(split(option.names, ',').back());
    for (const std::string& value : std::visit(Values{}, option.target)) {
      if (name.starts_with('-')) words.push_back(name);
      if (!std::holds_alternative<bool*>(option.target)) words.push_back(value);
    }
  }
  return words;
}

struct Typed {
  job::FarmOptions farm;
  std::optional<std::string> threads;
  std::array<std::optional<std::string>, 5> slurm;
  job::Words sbatch;
};

}  // namespace

Command farm_command() {
  const auto typed = std::make_shared<Typed>();
  job::FarmOptions& farm = typed->farm;
  const Options threads{{"--threads", "N", "For each task; by default every core that it is given", &typed->threads}};
  Options render = joined({render_options(farm.render), threads});
  std::erase_if(render, [](const Command::Option& option) { return option.names == "--shard"; });
  // The last of each one's names is sbatch's.
  const Options slurm{
      {"--partition", "NAME", "Slurm's partition", &typed->slurm.at(0)},
      {"--account", "NAME", "Slurm's account", &typed->slurm.at(1)},
      {"--time", "TIME", "Slurm's time limit for each task, such as 2:00:00", &typed->slurm.at(2)},
      {"--memory,--mem", "SIZE", "Slurm's memory for each task, such as 8G", &typed->slurm.at(3)},
      {"--cores,--cpus-per-task", "N", "Slurm's cores for each task; its default is 1", &typed->slurm.at(4)},
  };
  return {"farm", "Write a render as jobs for Slurm, or as an Open Job Description template",
          "throng farm slurm boil-up -o output/show.mov --shards 50 --cores 16 --time 2:00:00 --submit",
          joined({
              {{"ENGINE", "", "slurm or openjd", &farm.engine, true}},
              render,
              {
                  {"--shards", "N", "How many tasks share the frames", &farm.shards, true},
                  {"--folder", "FOLDER", "For the scripts, logs and checkpoints; by default one in throng-farm",
                   &farm.folder},
                  {"--submit", "", "Give the jobs to Slurm, and print their ids", &farm.submit},
              },
              slurm,
              {{"--sbatch", "OPTION", "Any other option for sbatch, as in --sbatch=--qos=low; may be repeated",
                &typed->sbatch}},
          }),
          [typed, threads, render, slurm] {
            job::FarmOptions& options = typed->farm;
            if (typed->threads) job::thread_option(*typed->threads);
            options.take_words = words_of(joined({take_options(options.render.take), threads}));
            options.render_words = words_of(render);
            options.sbatch_words = words_of(slurm);
            options.sbatch_words.insert(options.sbatch_words.end(), typed->sbatch.begin(), typed->sbatch.end());
            job::farm(options, stdout, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
