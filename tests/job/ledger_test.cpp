#include <nlohmann/json.hpp>

#include "job/ledger/ledger.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;
using test::check_refused;
using test::done;

const std::string quick = "render quick.yaml --quality draft ";

std::string flipped(std::string bytes) {
  bytes[bytes.size() * 3 / 4] ^= 1;
  return bytes;
}

}  // namespace

TEST_CASE("verify tells of a screen that is left from another job") {
  const test::Studio folder;
  const std::string job = quick + "--layout lobby-l --scale 0.01 --frames 0 --overwrite -o {screen}.png";
  done(folder, job);
  CHECK_THAT(done(folder, "verify {screen}.png").err, !has_text("another job"));
  done(folder, job + " --screen short --seed 8");
  CHECK_THAT(done(folder, "verify {screen}.png").err,
             has_text("'short.png' is from another job than 'long.png': seed is 8"));
}

TEST_CASE("verify lists what a rerun then mends, and nothing else is rendered") {
  const test::Studio folder;
  const std::string job = quick + "--start-number 1001 -o f.####.png --frames ";
  done(folder, job + "0-11");
  CHECK(done(folder, "verify f.####.png").out.empty());
  const std::string fifth = folder.read("f.1006.png");
  const auto untouched = fs::last_write_time(folder / "f.1001.png");
  fs::remove(folder / "f.1004.png");
  fs::remove(folder / "f.1012.png");
  folder.write("f.1006.png", flipped(fifth));
  folder.write("f.1007.png", folder.read("f.1007.png").substr(0, 300));
  folder.write("f.1008.png", "");
  folder.write(".throng/files/f.1009.png", "{");

  const test::Ran listed = folder.throng("verify f.####.png");
  CHECK(listed.status == 1);
  CHECK(listed.out == "3,5-8,11\n");
  CHECK(listed.err == "f.####.png: frames 3,11 missing; frames 5-8 damaged\n");
  CHECK_THAT(done(folder, job + "3,5").err, has_text("Rendered 2 frames"));
  CHECK_THAT(done(folder, job + "0-11").err, has_text("Rendered 4 frames") && has_text("8 already done"));
  done(folder, "verify f.####.png");
  CHECK((folder.read("f.1006.png") == fifth));
  CHECK((fs::last_write_time(folder / "f.1001.png") == untouched));
  CHECK((folder.read(fmt::format(".throng/damaged/{}/f.1006.png", hash_text(hash_bytes(flipped(fifth))))) ==
         flipped(fifth)));
}

TEST_CASE("verify knows of shards and tasks that never began") {
  const test::Studio folder;
  done(folder, quick + "-o a.#.png --frames 0-16:2 --shard 2/3");
  CHECK(folder.throng("verify a.#.png").out == "0,2,4,12,14,16\n");
  done(folder, quick + "-o b.#.png --frames 0-1");
  done(folder, quick + "-o b.#.png --frames 4-5");
  CHECK(folder.throng("verify b.#.png").out == "2-3\n");
  CHECK(folder.throng("verify b.#.png --frames 4-7").out == "6-7\n");
  check_refused(folder, "verify b.##.png", "did you mean 'b.#.png'?");
}

TEST_CASE("another job's frames are never overwritten or mixed in, and the message says what differs") {
  const test::Studio folder;
  folder.write("rock.obj", test::cube_model());
  folder.write("cue.yaml", "cues: [{at: 3, do: set, key: grade.exposure, value: 1}]");
  const std::string job = "render quick.yaml --set props.rock.model=rock.obj -o f.##.png --frames 0-1 ";
  done(folder, job);
  const std::vector<std::pair<std::string, std::string>> changes{
      {"--seed 2", "'f.00.png' is from another job: seed is 1 there, and 2 here"},
      {"--seed 2 --frames 5", "'f.00.png' is from another job: seed"},
      {"--seed cue.yaml", "cue 1 is not given there, and grade.exposure to 1 at 3 s over 0 s here"},
      {"--set populations.fish.body.markings.back=#102030", "populations.fish.body.markings.back is"},
      {"--set populations.fish.behaviors.school.repel=0.11", "populations.fish.behaviors.0.repel is"},
      {"--set environment.water={surface:\t9}", "environment.water is not given there"},
      {"--quality draft", "--quality is final there, and draft here"},
      {"--scale 2", "--scale is 1 there, and 2 here"},
      {"--crop 64x64+0+0 --fps 25", "job: fps is 30 there, and 25 here; give"},
      {"--crop 32x32+1+0", "32x32+1+0"},
      {"--layout hd", "layout."},
      {"--delivery png-16", "delivery.bits is 8 there, and 16 here"},
      {"--loop-blend 1", "--loop-blend"},
      {"--timecode 01:00:00:00", "--timecode"},
      {"--start-number 1", "--start-number"},
  };
  for (const auto& change : changes) check_refused(folder, job + change.first, change.second);
  folder.write("rock.obj", test::ball_model());
  check_refused(folder, job, "props.rock.model is file");
}

TEST_CASE("the same job is known however it is written, and wherever it lies") {
  const test::Studio folder;
  folder.write("rock.obj", test::cube_model());
  folder.write("elsewhere/stone.obj", test::cube_model());
  folder.write("elsewhere/copy.yaml",
               fmt::format("# A copy\nseed: 01\nprops: {{rock: {{model: stone.obj}}}}{}", test::quick_scene));
  done(folder, "render quick.yaml --set props.rock.model=rock.obj -o f.#.png --frames 0");
  CHECK_THAT(done(folder,
                  "render elsewhere/copy.yaml -o ./f.#.png --frames 0-1 --quality FINAL --scale 1.0 --threads 1 "
                  "--delivery png --set duration=9 --set populations.fish.speed=1.00 --checkpoints c")
                 .err,
             has_text("1 already done"));

  // Another build of the program is another job.
  folder.write("rebuilt", read_file(THRONG_PROGRAM) + "x");
  fs::permissions(folder / "rebuilt", fs::perms::owner_all);
  CHECK_THAT(folder.run({"./rebuilt", "render", "elsewhere/copy.yaml", "-o", "f.#.png"}).err,
             has_text("job: build is"));
  CHECK(folder.run({"./rebuilt", "verify", "f.#.png"}).status == 0);
}

TEST_CASE("a file that throng did not write is replaced only when asked") {
  const test::Studio folder;
  folder.write("f.0002.png", "a night's work");
  const std::string job = quick + "--frames 0-3 -o f.####.png";
  check_refused(folder, job, "'f.0002.png' already exists, and throng has no record of writing it");
  check_refused(folder, quick + "--frames 0 -o new/../f.0002.png", "already exists");
  check_refused(folder, quick + "--frames 8-9 -o f.####.png", "'f.0002.png' already exists");
  CHECK(folder.read("f.0002.png") == "a night's work");
  done(folder, job + " --overwrite");
  CHECK_THAT(done(folder, job + " --overwrite").err, has_text("Rendered 4 frames"));

  // A frame that has been retouched, and a video that has been given sound, are not damaged.
  done(folder, quick + "--frames 0-3 -o v.mov");
  folder.run({"ffmpeg", "-i", "f.0001.png", "-vf", "negate", "-y", "f.0002.png"});
  folder.run({"ffmpeg", "-i", "v.mov", "-f", "lavfi", "-i", "sine=d=0.1", "-c:v", "copy", "sound.mov"});
  fs::rename(folder / "sound.mov", folder / "v.mov");
  check_refused(folder, job, "'f.0002.png' has been replaced by another program");
  check_refused(folder, quick + "--frames 0-3 -o v.mov", "'v.mov' has been replaced by another program");
  const auto verdict = nlohmann::json::parse(folder.throng("verify f.####.png --json").out);
  CHECK(verdict["outputs"][0]["foreign"] == "2");
  CHECK(verdict["sound"] == false);
}

TEST_CASE("an overwrite that stopped halfway shows as foreign frames, and can be resumed") {
  const test::Studio folder;
  const std::string job = quick + "--frames 0-5 -o f.#.png ";
  done(folder, job);
  done(folder, job + "--seed 2 --overwrite --shard 1/2");
  const test::Ran listed = folder.throng("verify f.#.png");
  CHECK(listed.out == "3-5\n");
  CHECK_THAT(listed.err, has_text("frames 3-5 foreign") && has_text("seed is 1 there, and 2 here"));
  CHECK(folder.throng("assemble f.#.png -o v.mov").status == 1);
  check_refused(folder, job + "--seed 2 --resume", "'f.3.png' is from another job");
  CHECK_THAT(done(folder, job + "--seed 2 --overwrite --resume").err, has_text("Rendered 3 frames"));
  done(folder, "verify f.#.png");
}

TEST_CASE("of two different jobs that start at once, the first stops") {
  const test::Folder folder;
  const auto ledger = [&](const std::string& seed) {
    return Ledger(FramePath(folder / "f.#.png"), {{{{"seed", seed}}}, {}, {}, 0, {}}, {0, 1});
  };
  ledger("1").claim();
  ledger("2").claim();
  PendingFile file(folder / "f.0.png");
  CHECK_THROWS_WITH(ledger("1").commit(file, {0}), has_text("another job has begun to write"));
  ledger("2").commit(file, {0});
  CHECK_THROWS_WITH(ledger("1").claim(), has_text("seed is 2 there, and 1 here"));
}

TEST_CASE("a video loses only the segments that are not whole, and verify's range fills them in") {
  const test::Studio folder;
  const std::string job = "testcard hd --scale 0.05 -o v.mov --frames ";
  done(folder, job + "50-249 --shard 1/1");
  fs::remove(folder / "v.mov.segments/00000060-00000119.mov");
  folder.write("v.mov.segments/00000240-00000249.mov", flipped(folder.read("v.mov.segments/00000240-00000249.mov")));
  CHECK(folder.throng("verify v.mov").out == "60-119,240-249\n");
  CHECK_THAT(folder.throng("assemble v.mov").err, has_text("frames 60-119 missing; frames 240-249 damaged"));
  check_refused(folder, job + "0-9 --fps 25", "is from another job: fps");

  CHECK_THAT(done(folder, job + "240-249").err, has_text("not joined yet: frames 60-119 missing"));
  CHECK_THAT(done(folder, job + "60-119").err, has_text("Drew 60 frames"));
  CHECK(folder.files() == std::vector<std::string>{"quick.yaml", "v.mov"});
  CHECK(test::probed(folder, "v.mov", "stream=nb_read_frames") == "200\n");
  check_refused(folder, job + "60-119", "'v.mov' holds frames 50-249, not frames 60-119");

  const std::string whole = folder.read("v.mov");
  folder.write("v.mov", flipped(whole));
  CHECK(folder.throng("verify v.mov").err == "v.mov: frames 50-249 damaged\n");
  done(folder, job + "50-249");
  CHECK((folder.read("v.mov") == whole));
}

TEST_CASE("exports and test cards are done once too") {
  const test::Studio folder;
  const std::string job = "simulate quick.yaml --frames 0-3 --export e/#.ply ";
  done(folder, job);
  const std::string kept = folder.read("e/2.ply");
  fs::remove(folder / "e/2.ply");
  done(folder, job + "--set grade.exposure=2");
  CHECK((folder.read("e/2.ply") == kept));
  check_refused(folder, job + "--seed 2", "seed is 1 there");

  done(folder, "testcard hd --scale 0.1");
  CHECK_THAT(done(folder, "testcard hd --scale 0.1").err, has_text("Drew 0 frames"));
  check_refused(folder, "testcard room --csv hd-slices.csv", "is not of this layout");
}

TEST_CASE("the records of format 1 still open") {
  const test::Folder folder;
  fs::copy(THRONG_ROOT "/tests/job/records-1", folder / "", fs::copy_options::recursive);
  CHECK(folder.throng("verify f.####.exr").out == "60\n");
  done(folder, "assemble v.mp4");
  CHECK(test::probed(folder, "v.mp4", "stream=nb_read_frames:stream_tags=timecode") == "2,01:00:02:09\n");
  done(folder, "assemble f.####.exr --frames 59 -o again.png");
  done(folder, "compare again.png graded.png --threshold 1");
}

}  // namespace throng::job
