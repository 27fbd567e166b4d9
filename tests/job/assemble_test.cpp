#include "support/hap.h"
#include "support/runs.h"

namespace throng::job {

using test::check_refused;
using test::done;

TEST_CASE("EXR frames assemble to the pictures of a direct render: grade, blends, screens and all") {
  const test::Studio folder;
  folder.write("fade.yaml",
               "set: {grade.exposure: -1}\ncues: [{at: 0, do: set, key: grade.exposure, value: 2, over: 0.1}]");
  const std::string job =
      "render quick.yaml --seed fade.yaml --layout cylinder-270-projectors --set "
      "layout.screens.projector.slices.blend=true --scale 0.04 --fps 25 --frames 0-3 "
      "--timecode 02:00:00:00 --start-number 10 ";
  done(folder, job + "-o f.##.exr -o direct/f.##.png -o direct/{screen}.##.tif");
  done(folder, "assemble f.##.exr -o again/f.##.png -o again/{screen}.##.tif -o show.mov");
  for (const std::string& name : folder.files())
    if (name.starts_with("direct/") && name.contains(".12."))
      done(folder, fmt::format("compare {} again/{} --threshold 1 --psnr 55", name, name.substr(7)));
  done(folder, "compare direct/f.##.png again/f.##.png --threshold 1");
  CHECK(test::probed(folder, "show.mov", "stream=r_frame_rate,nb_read_frames:stream_tags=timecode") ==
        "25/1,4,02:00:00:00\n");
  CHECK_THAT(done(folder, "assemble f.##.exr -o show.mov").err, has_text("Encoded 0 frames"));

  done(folder, job + "-o f.##.exr --set seed=2 --overwrite");
  check_refused(folder, "assemble f.##.exr -o show.mov", "source.seed is 1 there, and 2 here");
  check_refused(folder, "assemble f.##.exr -o ./f.##.exr --overwrite", "is what is being read");
  check_refused(folder, "assemble f.##.exr", "give -o");
}

TEST_CASE("display frames pass through assemble unchanged, with their alpha") {
  const test::Studio folder;
  done(folder,
       "render quick.yaml --frames 0-1 --set render.background=transparent --set layout.size=[67,45] "
       "-o a.#.png -o a.#.tif -o a.#.dpx -o a.mkv");
  done(folder, "assemble a.#.png -o b.#.png");
  done(folder, "compare a.#.png b.#.png");
  done(folder, "assemble a.#.tif -o b.#.tif");
  done(folder, "compare a.#.tif b.#.tif --threshold 0.01");
  for (const std::string tens : {"a.#.dpx", "a.mkv"}) {
    done(folder, fmt::format("assemble {} -o c.#.tif --overwrite", tens));
    done(folder, "compare a.#.tif c.#.tif --threshold 0.6");
  }
}

TEST_CASE("a video is joined under another name or in part, and encoded again only if asked") {
  const test::Folder folder;
  done(folder,
       "testcard hd --set size=[130,70] --frames 55-125 -o v.mov --shard 1/1 --delivery " + test::hap_or_prores("hap"));
  done(folder, "assemble v.mov -o part.mov --frames 55-119");
  CHECK(test::probed(folder, "part.mov", "stream=codec_name,nb_read_frames") ==
        (test::has_hap() ? "hap,65\n" : "prores,65\n"));
  check_refused(folder, "assemble v.mov -o cut.mov --frames 58-62", "cuts into a segment");
  done(folder, "assemble v.mov -o cut.mov --frames 58-62 --delivery prores-422");
  CHECK(test::probed(folder, "cut.mov", "stream=codec_name,width,height,nb_read_frames") == "prores,130,70,5\n");
  done(folder, "assemble v.mov");
  done(folder, "assemble v.mov -o copy.mov");
  CHECK(test::frame_hashes(folder, "copy.mov") == test::frame_hashes(folder, "v.mov"));
}

TEST_CASE("frames from elsewhere assemble too, given a rate and no gaps") {
  const test::Folder folder;
  folder.run({"ffmpeg", "-f", "lavfi", "-i", "testsrc=s=80x60:d=0.2", "-pix_fmt", "gray", "g.%04d.png"});
  check_refused(folder, "assemble g.####.png -o g.mkv", "give its frame rate with --fps");
  done(folder, "assemble g.####.png -o g.mkv --fps 24");
  done(folder, "compare g.####.png g.mkv --threshold 0.6");
  std::filesystem::remove(folder / "g.0003.png");
  const test::Ran ran = folder.throng("assemble g.####.png -o h.mkv --fps 24");
  CHECK(ran.status == 1);
  CHECK_THAT(ran.err, has_text("frame 3 missing"));
}

}  // namespace throng::job
