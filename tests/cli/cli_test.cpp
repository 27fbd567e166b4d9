#include <nlohmann/json.hpp>
#include <numeric>

#include "media/image_file.h"
#include "shape/ply.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng {
namespace {

using test::check_refused;

const std::string small = "bait-ball --set warm_up=0.5 --set populations.pilchard.count=800 ";

}  // namespace

TEST_CASE("one render feeds several outputs, and a frame alone has the same bytes as in a range") {
  const test::Folder folder;
  const std::string job = "render " + small + "--scale 0.05 ";
  const test::Ran range = folder.throng(job + "--frames 38-61 --threads 2 -o a/b.mp4 -o a/f.####.png -o a/f.####.exr");
  REQUIRE(range.status == 0);
  CHECK(range.out.empty());
  CHECK(folder.files().size() == 49);
  CHECK(folder
            .run({"ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=width,height,nb_read_frames",
                  "-of", "csv=p=0", "a/b.mp4"})
            .out == "258,40,24\n");
  CHECK(folder.throng("verify a").err ==
        "throng: 'a' is a folder; give the path of one of its outputs: b.mp4, f.####.exr, f.####.png\n");

  REQUIRE(folder.throng(job + "--frames 0040 --threads 1 -o one.png -o one.exr").status == 0);
  CHECK((folder.read("one.png") == folder.read("a/f.0040.png")));
  CHECK((folder.read("one.exr") == folder.read("a/f.0040.exr")));
  CHECK((folder.read("one.exr") != folder.read("a/f.0041.exr")));
}

TEST_CASE("a render's stats split its time among its phases") {
  const test::Ran ran = test::Folder().throng("render " + small + "--scale 0.1 --frames 0-1 --stats -o f.#.png");
  REQUIRE(ran.status == 0);
  const std::vector<std::string_view> lines = split(ran.out, '\n');
  REQUIRE(lines.size() >= 8);
  std::vector<double> seconds;
  for (const std::string_view phase : {"setup", "simulation", "build", "tracing", "encoding", "all"}) {
    const std::string_view line = lines[seconds.size() + 1];
    REQUIRE(line.starts_with(phase));
    seconds.push_back(std::stod(std::string(line.substr(phase.size()))));
    CHECK(seconds.back() > 0);
  }
  CHECK(std::accumulate(seconds.begin(), seconds.end() - 1, 0.0) == Approx(seconds.back()).margin(0.004));
  CHECK(lines[7].starts_with("peak memory "));
}

TEST_CASE("the frame rate picks the moments, and a crop picks the window") {
  const test::Folder folder;
  const std::string job =
      "render " + small + "--set camera.shutter=0 --quality draft --scale 0.1 --crop 100x30+200+20 ";
  REQUIRE(folder.throng(job + "--fps 60 --frames 12 -o a.exr").status == 0);
  REQUIRE(folder.throng(job + "--fps 25 --frames 5 -o b.exr").status == 0);
  CHECK((folder.read("a.exr") == folder.read("b.exr")));
  CHECK(media::read_image(folder / "a.exr").size == Int2(100, 30));
}

TEST_CASE("simulate reports as JSON, and exports what props can place") {
  const test::Folder folder;
  const test::Ran ran =
      folder.throng("simulate " + small + "--seconds 1 --json --frames 29-30 --export e/{population}.####.ply");
  REQUIRE(ran.status == 0);
  const auto result = nlohmann::json::parse(ran.out);
  const job::Take take = test::shipped_take("bait-ball", {"warm_up=0.5", "populations.pilchard.count=800"});
  CHECK(result["steps"] == 45);
  CHECK(result["agent_steps"] == 45 * 800);
  CHECK(result["step_seconds"] > 0);
  CHECK(result["hash"] == fmt::format("{:016x}", test::hash_at(take, 1)));
  CHECK(result["populations"]["pilchard"]["count"] == 800);
  CHECK(result["populations"]["pilchard"]["rotation"] > 0.5);
  CHECK(folder.files() ==
        std::vector<std::string>{"e/camera.29-30.chan", "e/pilchard.0029.ply", "e/pilchard.0030.ply"});
  CHECK(shape::read_placements(folder / "e/pilchard.0030.ply").at(17).position ==
        test::agents_at(take, 0.5)[17].pose.placement.position);
}

TEST_CASE("bad input gets one clear message and status 2, before anything is written") {
  const test::Folder folder;
  folder.write("broken.yaml", "camera: {position: [0, 0\n");
  folder.write("typo.yaml", "populations:\n  fish:\n    type: flock\n    cuont: 3\n");
  folder.write("lost.yaml", "props:\n  rock: {model: rock.obj}\n");
  folder.write("junk.yaml", "props:\n  rock: {model: typo.yaml}\n");
  folder.write("odd.yaml", "extensions: [mov]\nencoder: libx264\npixel_format: yuv420p\noptions: {crff: 3}\n");
  const std::string one = "render bait-ball --frames 0 ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"render broken.yaml -o a.mp4", "broken.yaml:2:1: bad YAML"},
      {"render typo.yaml -o a.mp4", "typo.yaml:4:5: unknown key 'cuont' in populations.fish; did you mean 'count'?"},
      {"render lost.yaml -o a.mp4", "lost.yaml:2:17: props.rock.model: there is no file 'rock.obj'"},
      {"render junk.yaml -o a.mp4", "typo.yaml: cannot read the model"},
      {"render nothing.yaml -o a.mp4", "there is no scene file 'nothing.yaml'"},
      {"render baitball -o a.mp4", "did you mean 'bait-ball'?"},
      {"render bait-ball -o a.png", "put #### in its name"},
      {one + "-o typo.yaml/a.png", "cannot write 'typo.yaml/a.png'"},
      {one + "-o /proc/a.png", "cannot write '/proc/a.png'"},
      {one + "-o a.gif", "its extension"},
      {one + "-o a.png -o ./a.png", "is given twice"},
      {one + "-o a.png -o a.mp4 --scale 4", "H.264 level 6.2 stops at 16384 pixels across"},
      {one + "-o a.mp4 --layout room --delivery h264-level-5",
       "Ways out: put {screen} in the name, for a file a screen; or give --scale 0.92"},
      {one + "-o a.mp4 --delivery hap", "--delivery hap writes .mov"},
      {one + "-o a.mov --delivery hapq", "did you mean 'hap-q'?"},
      {one + "-o a.mov --delivery odd.yaml", "odd.yaml:4:11: libx264 refuses crff: 3"},
      {one + "-o a.mov --timecode 01:00:61:00", "a time that exists"},
      {one + "-o a.mov --timecode 01:00:00;00", "drop-frame"},
      {one + "-o a.png --layout room --screen flor", "did you mean 'floor'?"},
      {"render bait-ball -o a.mp4 --loop-blend 1 --frames 3600", "the piece ends at frame 3599"},
      {one + "-o a.png --crop 100x100+5100+0", "reaches outside the 5160x800 picture"},
      {one + "-o a.png --quality fnal", "did you mean 'final'?"},
      {one + "-o a.png --fps 0", "--fps 0: fps must be a rate"},
      {one + "-o a.png --seed nope.yaml", "there is no seed file"},
      {one + "-o a.png --sacle 2", "did you mean '--scale'?"},
      {one + "-o a.png --threads 0", "--threads must be a whole number"},
      {"render bait-ball -o a.mp4 --frames 9-3", "ends before it begins"},
      {"render bait-ball -o a.mp4 --frames 0-9:0", "a step must be 1 or more"},
      {"render bait-ball -o a.mp4 --frames 1,,2", "expected numbers and ranges"},
      {"render bait-ball -o a.mp4 --shard 0/4", "I from 1 to N"},
      {"render bait-ball -o a.mp4 --checkpoints typo.yaml", "it must be a folder"},
      {"verify a.mp4", "there is no record of a render to 'a.mp4'"},
      {"assemble f.####.exr -o a.mp4", "there is no file like 'f.####.exr'"},
      {"compare typo.yaml typo.yaml", "cannot read 'typo.yaml'"},
      {"golden check typo.yaml", "typo.yaml:1:1: unknown key 'populations'"},
      {"farm slurm typo.yaml -o a.mp4 --shards 2", "did you mean 'count'?"},
      {"farm slrum bait-ball -o a.mp4 --shards 2", "did you mean 'slurm'?"},
      {"farm openjd bait-ball -o a.mp4 --shards 2 --submit", "--submit is for Slurm"},
      {"render bait-ball", "--output is required"},
      {"rendr bait-ball", "did you mean 'render'?"},
      {"simulate bait-ball --export a.txt", "must end in .ply"},
  };
  for (const auto& entry : cases) check_refused(folder, entry.first, entry.second);
}

TEST_CASE("a # before a digit is part of a name, and a ribbon is padded to what its codec needs") {
  const test::Folder folder;
  const test::Ran ran = folder.throng(
      "testcard hd --frames 7 --crop 192x8+0+0 -o take#2.png -o ##_take#3.png -o take#2.mp4 --delivery hevc");
  CHECK_THAT(ran.err, has_text("padded from 192x8 to 192x64"));
  CHECK(folder.files() == std::vector<std::string>{"07_take#3.png", "take#2.mp4", "take#2.png"});
}

}  // namespace throng
