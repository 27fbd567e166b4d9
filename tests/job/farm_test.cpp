#include <nlohmann/json.hpp>

#include "base/text.h"
#include "support/runs.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

const std::string odd = R"(it's "50%j" $HOME `touch ran` $(touch ran); {{Param.Throng}} *)";

// The program, the working folder, the scene, the scripts and the outputs all have that in their paths.
struct OddJob {
  test::Folder folder;
  std::string home = odd + " home";
  std::string video = odd + " out/" + odd + ".mov";
  std::string frames = odd + " out/f.####.png";

  OddJob() {
    folder.write(fmt::format("{}/{}.yaml", home, odd), test::quick_scene);
    fs::copy_file(THRONG_PROGRAM, folder / (odd + " throng"));
  }

  test::Ran farm(const std::string& engine, const Words& more) const {
    Words command{"env",
                  "PATH=" + (folder / "bin:/usr/bin:/bin").string(),
                  folder / (odd + " throng"),
                  "farm",
                  engine,
                  odd + ".yaml",
                  "-C",
                  home,
                  "-o",
                  video,
                  "-o",
                  frames,
                  "--frames",
                  "58-61,120",
                  "--shards",
                  "3",
                  "--folder",
                  odd + " farm",
                  "--set",
                  "populations.fish={type: flock, body: {length: 0.5}}"};
    command.insert(command.end(), more.begin(), more.end());
    return folder.run(command);
  }

  void check_finished() const {
    CHECK(test::probed(folder, "file:" + (Path(home) / video).string(), "stream=nb_read_frames") == "5\n");
    CHECK(folder.run({THRONG_PROGRAM, "verify", Path(home) / frames}).status == 0);
    for (const std::string& name : folder.files()) CHECK(Path(name).filename() != "ran");
  }
};

// As a scheduler does it: in one pass, from left to right.
std::string expanded(const std::string& format, const std::map<std::string, std::string>& values) {
  std::string text;
  size_t at = 0;
  for (size_t open = 0; (open = format.find("{{", at)) != std::string::npos; at = format.find("}}", open) + 2) {
    REQUIRE(format.find("}}", at) > open);
    text += format.substr(at, open - at) + values.at(format.substr(open + 2, format.find("}}", open) - open - 2));
  }
  REQUIRE(format.find("}}", at) == std::string::npos);
  return text + format.substr(at);
}

void write_program(const test::Folder& folder, const std::string& name, const std::string& body) {
  fs::permissions(
      folder.write("bin/" + name, fmt::format("#!/bin/sh\ncd {}\n{}", shell_word((folder / "").string()), body)),
      fs::perms::owner_all);
}

}  // namespace

TEST_CASE("the Slurm scripts pass options through, keep odd paths as text, and make up for a lost task") {
  const OddJob job;
  // It notes its arguments, and runs the script at once; of the array, only tasks 3 and 1.
  write_program(job.folder, "sbatch", R"(printf '%s\n' "$@" >>calls
for script; do :; done
case $script in *shards.sh) tasks='3 1' ;; *) tasks=0 ;; esac
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task "$script" >>log 2>&1 || exit; done
echo "$(grep -c '^--parsable' calls)00;cluster")");
  const test::Ran ran = job.farm("slurm", {"--submit", "--partition", odd, "--account", "art", "--time", "1:30:00",
                                           "--memory", "8G", "--cores", "2", "--sbatch=--qos=low"});
  CAPTURE(ran.err, job.folder.read("log"));
  CHECK(ran.out == "checkpoints 100\nshards 200\nfinish 300\n");
  const std::string calls = job.folder.read("calls");
  CHECK_THAT(calls,
             has_text(fmt::format(
                 "--partition\n{}\n--account\nart\n--time\n1:30:00\n--mem\n8G\n--cpus-per-task\n2\n--qos=low\n", odd)));
  CHECK_THAT(calls, has_text("--dependency=afterany:100\n--array=1-3\n") && has_text("--dependency=afterany:200\n"));
  CHECK_THAT(calls, has_text(replaced(odd, "%", "%%") + " farm/shards-%A_%a.log\n"));
  job.check_finished();
}

TEST_CASE("if Slurm refuses a job, those before it are cancelled") {
  const OddJob job;
  write_program(job.folder, "sbatch", R"(case $* in *finish.sh) exit 1 ;; *shards.sh) echo 8 ;; *) echo 7 ;; esac)");
  write_program(job.folder, "scancel", R"(echo "$@" >cancelled)");
  const test::Ran ran = job.farm("slurm", {"--submit"});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.err, has_text("Slurm did not take the job"));
  CHECK(job.folder.read("cancelled") == "7 8\n");
}

TEST_CASE("the OpenJD template's steps make the whole job, with odd paths as text") {
  const OddJob job;
  const test::Ran ran = job.farm("openjd", {});
  REQUIRE(ran.out == odd + " farm/template.json\n");
  const auto plan = nlohmann::json::parse(job.folder.read(Path(job.home) / trim(ran.out)));
  CHECK(plan["specificationVersion"] == "jobtemplate-2023-09");
  CHECK(plan["steps"][1]["parameterSpace"]["taskParameterDefinitions"][0]["range"] == "1-3");
  CHECK(plan["steps"][2]["dependencies"][0]["dependsOn"] == plan["steps"][1]["name"]);
  std::map<std::string, std::string> values;
  for (const auto& parameter : plan["parameterDefinitions"])
    values[fmt::format("Param.{}", parameter["name"].get<std::string>())] = parameter["default"];
  std::string log;
  for (const auto& step : plan["steps"]) {
    for (int task = 1; task <= (step.contains("parameterSpace") ? 3 : 1); ++task) {
      values["Task.Param.Shard"] = std::to_string(task);
      const auto& action = step["script"]["actions"]["onRun"];
      Words command{expanded(action["command"], values)};
      for (const auto& argument : action["args"]) command.push_back(expanded(argument, values));
      const test::Ran task_ran = test::Folder().run(command);
      log = task_ran.err;
      CAPTURE(log);
      REQUIRE(task_ran.status == 0);
    }
  }
  CHECK_THAT(log, has_text("Rendered 0 frames"));
  job.check_finished();
}

}  // namespace throng::job
