#include <thread>

#include "base/random.h"
#include "job/progress.h"
#include "support/runs.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;
using test::done;

const std::string night =
    "render quick.yaml --quality draft --threads 1 --frames 45-200 -o o/f.####.exr -o o/v.mp4 -o o/v.mov";

// What is there under a final name is whole, at any moment.
void check_nothing_is_bad(const test::Folder& folder, const test::Folder& undisturbed) {
  for (const std::string& name : folder.files())
    if (fs::exists(undisturbed / name)) REQUIRE((folder.read(name) == undisturbed.read(name)));
}

// Each life is cut short, by turns early or late, until the job gets to its end. Then it starts again in a new folder.
void check_kills(int kills) {
  const test::Studio undisturbed;
  const auto began = std::chrono::steady_clock::now();
  done(undisturbed, night);
  const double whole_run = seconds_since(began);
  uint64_t life = 0;
  for (int killed = 0; killed < kills;) {
    const test::Studio folder;
    while (killed < kills) {
      const test::Process process(folder, test::throng_command(night));
      std::this_thread::sleep_for(
          std::chrono::duration<double>(whole_run * (0.1 + 0.5 * Key(7).with(++life).uniform())));
      process.kill();
      const test::Ran ran = process.wait();
      CAPTURE(life, ran.err);
      REQUIRE(ran.status <= 0);
      check_nothing_is_bad(folder, undisturbed);
      if (ran.status == 0) break;
      ++killed;
    }
    done(folder, night);
    test::check_same_files(folder, undisturbed);
  }
}

void check_twins(int rounds) {
  const test::Studio undisturbed;
  done(undisturbed, night);
  for (int round = 0; round < rounds; ++round) {
    const test::Studio folder;
    const std::string extra = round % 3 == 2 ? " --overwrite" : "";
    for (const std::string& shard :
         round % 2 == 0 ? std::vector<std::string>{" --shard 2/2", " --shard 1/2"} : std::vector<std::string>{""}) {
      const test::Process one(folder, test::throng_command(fmt::format("{}{}{}", night, shard, extra)));
      const test::Process other(folder, test::throng_command(fmt::format("{}{}{}", night, shard, extra)));
      for (const test::Ran& ran : {one.wait(), other.wait()}) {
        CAPTURE(round, ran.err);
        CHECK(ran.status == 0);
      }
    }
    if (round % 2 == 0) CHECK_THAT(done(folder, night).err, has_text("Rendered 0 frames"));
    test::check_same_files(folder, undisturbed);
  }
}

}  // namespace

TEST_CASE("a render that is killed and rerun ends as an undisturbed one") { check_kills(6); }
TEST_CASE("so does one that is killed fifty times", "[.soak]") { check_kills(50); }

TEST_CASE("two processes given the same work at once end as one") { check_twins(2); }
TEST_CASE("so they do every time", "[.soak]") { check_twins(18); }

TEST_CASE("a write that fails gives a clear error, and leaves no bad frame") {
  for (const std::string output : {"f.#.exr", "f.#.png", "v.mov", "v.mp4", "v.mkv"}) {
    const std::string job = "testcard hd --scale 0.3 --frames 59-61 -o " + output;
    CAPTURE(job);
    const test::Folder folder;
    std::vector<std::string> command = test::throng_command(job);
    command.insert(command.begin(), {"prlimit", "--fsize=3000"});
    const test::Ran ran = folder.run(command);
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, has_text("cannot write '") && has_text("File too large"));
    CHECK(folder.files().empty());
    CHECK(folder.throng("verify " + output).out == "59-61\n");
  }
}

TEST_CASE("a disk that fills at any point gives a clear error, and the job ends whole once there is room", "[.soak]") {
  const test::Studio undisturbed;
  done(undisturbed, night);
  int failures = 0;
  for (const int kilobytes : {4, 12, 20, 300, 900, 1500, 2100, 2400, 2700, 2900, 3100, 3300}) {
    const test::Studio folder;
    // The small disk exists only in a namespace of this script's own.
    const std::string script = fmt::format(
        R"(mkdir o && mount -t tmpfs -o size={}k none o && {{ "$@"; echo $? >status; cp -a o full; umount o; rmdir o; mv full o; }})",
        kilobytes);
    std::vector<std::string> command = test::throng_command(night);
    command.insert(command.begin(), {"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"});
    const test::Ran ran = folder.run(command);
    CAPTURE(kilobytes, ran.err);
    REQUIRE(ran.status == 0);
    if (folder.read("status") != "0\n") {
      ++failures;
      CHECK(folder.read("status") == "1\n");
      CHECK_THAT(ran.err, has_text("cannot write '") && has_text("No space left on device"));
    }
    fs::remove(folder / "status");
    check_nothing_is_bad(folder, undisturbed);
    done(folder, night);
    test::check_same_files(folder, undisturbed);
  }
  CHECK(failures > 5);
}

}  // namespace throng::job
