#include "base/text.h"
#include "job/frames.h"
#include "support/hap.h"
#include "support/runs.h"

namespace throng::job {
namespace {

using test::done;

void run_seven_shards(const test::Folder& folder, const std::string& job) {
  for (const int shard : {5, 2, 7, 1, 4, 6, 3})
    done(folder, fmt::format("{} --shard {}/7 --threads {}", job, shard, 1 + shard % 3));
}

void check_even_times(const test::Folder& folder, const std::string& file, int64_t frames, int64_t tick) {
  CAPTURE(file);
  CHECK(test::probed(folder, file, "stream=nb_read_frames") == fmt::format("{}\n", frames));
  const std::string packets = test::probed(folder, file, "packet=pts,dts");
  std::vector<int64_t> shown;
  std::vector<int64_t> decoded;
  for (const std::string_view line : split(trim(packets), '\n')) {
    shown.push_back(parse_integer(split(line, ',').at(0)).value());
    decoded.push_back(parse_integer(split(line, ',').at(1)).value());
  }
  std::ranges::sort(shown);
  for (int64_t index = 0; index < frames; ++index) {
    REQUIRE(shown.at(index) == index * tick);
    REQUIRE(decoded.at(index) == decoded[0] + index * tick);
  }
}

}  // namespace

TEST_CASE("seven shards in any order give the sequences of one run") {
  const std::string job =
      "render bait-ball --set warm_up=0.5 --set populations.pilchard.count=400 --scale 0.03 --frames 3,50-72:2 "
      "--start-number 1001 -o f.####.png -o f.####.exr -o f.####.dpx -o f.####.tif -o f.####.jpg";
  const test::Folder whole;
  const test::Folder sharded;
  done(whole, job);
  run_seven_shards(sharded, job);
  CHECK(whole.files().size() == 65);
  test::check_same_files(whole, sharded);
}

// With this variable, glibc fills fresh memory with a byte.
TEST_CASE("a video's bytes do not depend on what was left in memory") {
  const test::Studio folder;
  for (const std::string fill : {"1", "77", "200"}) {
    std::vector<std::string> command = test::throng_command(fmt::format(
        "render quick.yaml --quality draft --frames 60-119 -o {0}.mp4 -o hevc-{0}.mp4 --delivery h264 --delivery hevc",
        fill));
    command.insert(command.begin(), {"env", "MALLOC_PERTURB_=" + fill});
    REQUIRE(folder.run(command).status == 0);
    CHECK((folder.read(fill + ".mp4") == folder.read("1.mp4")));
    CHECK((folder.read("hevc-" + fill + ".mp4") == folder.read("hevc-1.mp4")));
  }
}

TEST_CASE("seven shards join to the videos of one run, with even timestamps") {
  const std::string job =
      "render quick.yaml --quality draft --fps 29.97 --frames 30-430 --timecode 01:00:00:00 -o prores.mov -o hap.mov "
      "-o ffv1.mkv -o h264.mp4 -o hevc.mp4 --delivery prores-422 --delivery " +
      test::hap_or_prores("hap-q") + " --delivery h264 --delivery hevc";
  const test::Studio whole;
  const test::Studio sharded;
  done(whole, job);
  run_seven_shards(sharded, job);
  CHECK(sharded.files().size() == 1 + 5 * 8);
  CHECK_THAT(done(sharded, "verify hap.mov").err, has_text("ready for throng assemble"));
  for (const std::string file : {"prores.mov", "hap.mov", "ffv1.mkv", "h264.mp4", "hevc.mp4"}) {
    CAPTURE(file);
    done(sharded, "assemble " + file);
    CHECK(test::frame_hashes(sharded, file) == test::frame_hashes(whole, file));
    if (!file.ends_with(".mkv")) check_even_times(sharded, file, 401, 1001);
  }
  CHECK(sharded.all_files() == whole.all_files());
  CHECK(test::probed(sharded, "hap.mov", "stream_tags=timecode") == "01:00:01:00\n");
  // A task that is run again, late, finds nothing to do.
  CHECK_THAT(done(sharded, job + " --shard 2/7").err, has_text("Rendered 0 frames"));
  CHECK(sharded.all_files() == whole.all_files());
}

TEST_CASE("segments of one, two and three frames join evenly too") {
  for (const int64_t frames : {1, 2, 3}) {
    const test::Folder folder;
    done(folder,
         fmt::format("testcard hd --scale 0.1 --fps 29.97 --frames {}-{} -o a.mp4 -o b.mp4 -o c.mkv --delivery h264 "
                     "--delivery hevc --delivery hevc",
                     60 - frames, 59 + frames));
    check_even_times(folder, "a.mp4", 2 * frames, 1001);
    check_even_times(folder, "b.mp4", 2 * frames, 1001);
    done(folder, "compare b.mp4 c.mkv");
    CHECK(test::probed(folder, "c.mkv", "frame=pts").starts_with("0"));
  }
}

TEST_CASE("a joined video keeps its 360 and stereo tags, and each screen has its own") {
  const test::Folder folder;
  for (const std::string shard : {"2/2", "1/2"}) {
    done(folder, "testcard equirect-360-stereo --scale 0.02 --frames 58-61 -o s.mp4 --shard " + shard);
    done(folder, "testcard lobby-l --scale 0.02 --frames 58-61 -o {screen}/w.mov -o all/w.mov --shard " + shard);
  }
  done(folder, "assemble s.mp4");
  const std::string tags = test::probed(folder, "s.mp4", "stream_side_data");
  CHECK_THAT(tags, has_text("equirectangular") && has_text("top and bottom"));

  const std::string joined = done(folder, "assemble {screen}/w.mov").err;
  CHECK(std::ranges::count(joined, '\n') > 1);
  CHECK_THAT(done(folder, "verify {screen}/w.mov").err, !has_text("segments") && !has_text("all/"));
}

TEST_CASE("a task takes no more threads than its farm manager gives it, and tells OpenJD its progress") {
  const test::Studio folder;
  const auto threads_started = [&](const std::string& setting) {
    std::vector<std::string> command{"env", "OMP_NUM_THREADS=5", "OMP_DISPLAY_AFFINITY=true",
                                     "OMP_AFFINITY_FORMAT=team of %N", setting};
    for (const std::string& word :
         test::throng_command("simulate quick.yaml --seconds 0.1 --set populations.fish.count=9000"))
      command.push_back(word);
    const test::Ran ran = folder.run(command);
    return ran.out + ran.err;
  };
  CHECK_THAT(threads_started("SLURM_CPUS_PER_TASK=3"), has_text("team of 3"));
  CHECK_THAT(threads_started("CUE_THREADS=2"), has_text("team of 2"));
  CHECK_THAT(threads_started("CUE_THREADS=64"), has_text("team of 5"));
  CHECK_THAT(threads_started("THRONG_PROGRESS=openjd"), has_text("openjd_progress: 100.0\n"));
}

}  // namespace throng::job
