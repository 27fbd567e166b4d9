#include "base/bytes.h"
#include "media/image_file.h"
#include "support/catch.h"
#include "support/logo.h"
#include "support/runs.h"

namespace throng::job {
namespace {

using test::check_refused;
using test::done;

const std::string note = R"(
set:
  grade:
    temperature: 8500
    tint: -0.2
    saturation: 1.4
    fade_out: 2
    keys: [{at: 0, exposure: 1.5}, {at: 3, exposure: -1}]
  overlays:
    ground: {color: "#102a60", behind: true}
    logo: {image: logo.png, width: 0.3, center: [0.7, 0.4], from: 1, fade: 3, screens: [long]}
cues: [{at: 1, do: set, key: grade.saturation, value: 0.3, over: 3}]
)";

Rgb level_at(const test::Folder& folder, const std::string& file, Int2 pixel) {
  return 255.0F * media::read_image(folder / file)[pixel];
}

// Of the first channel, at 48 kHz.
std::vector<float> sound_of(const test::Folder& folder, const std::string& file) {
  const std::string bytes =
      folder.run({"ffmpeg", "-v", "error", "-i", file, "-af", "pan=mono|c0=c0", "-f", "f32le", "-"}).out;
  std::vector<float> samples(bytes.size() / sizeof(float));
  ByteReader(bytes).get_all<float>(samples);
  return samples;
}

double first_noise(const std::vector<float>& samples) {
  const auto loud = std::ranges::find_if(samples, [](float each) { return std::abs(each) > 0.2F; });
  return static_cast<double>(loud - samples.begin()) / 48000;
}

// Three seconds at 44.1 kHz, silent until 2.5 s.
void write_beep(const test::Folder& folder, const std::string& file, int channels = 2) {
  const std::vector<std::string> tones(channels, "0.5*cos(2*PI*440*t)*gte(t\\,2.5)");
  REQUIRE(folder.run({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "aevalsrc=" + join(tones, "|") + ":d=3", file})
              .status == 0);
}

}  // namespace

TEST_CASE("a grade and overlays in assemble match those in render within a level") {
  const test::Studio folder;
  test::write_logo(folder, 0xff8800);
  folder.write("note.yaml", note);
  const std::string job = "render quick.yaml --layout lobby-l --scale 0.05 --frames 0,50,100 --loop-blend 2 ";
  done(folder, job + "--seed note.yaml -o direct/###.png -o noted/###.exr");
  done(folder, job + "--set render.background=transparent -o plain/###.exr");
  done(folder, "assemble noted/###.exr -o recorded/###.png");
  CHECK_THAT(
      done(folder, "assemble plain/###.exr -o fresh/###.png --scene quick.yaml --seed note.yaml --layout lobby-l").err,
      !has_text("Note"));
  for (const std::string way : {"recorded", "fresh"})
    done(folder, "compare direct/###.png " + way + "/###.png --threshold 1");
  done(folder, "assemble plain/###.exr -o unnoted/###.png");
  CHECK(folder.throng("compare direct/###.png unnoted/###.png --threshold 1").status == 1);
}

TEST_CASE("so does one given with --set, from any kind of EXR") {
  const test::Studio folder;
  const std::string grade = GENERATE("--set grade.temperature=4000 --set grade.exposure=1 --set grade.fade_in=1",
                                     "--set grade.ocio.display=sRGB");
  const std::string job =
      "render quick.yaml --frames 10,40 --set grade.saturation=0.7 --set render.passes=[light,depth] ";
  done(folder, job + grade + " -o direct/##.png");
  done(folder, job +
                   "-o exr/##.exr -o exr-acescg/##.exr -o exr-float/##.exr --delivery exr --delivery exr-acescg "
                   "--delivery exr-float");
  CHECK(folder.read("exr/10.exr") != folder.read("exr-acescg/10.exr"));
  for (const std::string kind : {"exr", "exr-acescg", "exr-float"}) {
    done(folder, fmt::format("assemble {0}/##.exr -o {0}/##.png {1}", kind, grade));
    done(folder, fmt::format("compare direct/##.png {}/##.png --threshold 1", kind));
  }
}

TEST_CASE("assemble says what only a render can change") {
  const test::Studio folder;
  done(folder, "render quick.yaml --frames 0 -o a.exr -o a.png");
  check_refused(folder, "assemble a.exr -o b.png --set populations.fish.count=3", "can change only the grade");
  check_refused(folder, "assemble a.exr -o b.png --set grade.exposur=3", "did you mean 'exposure'");
  check_refused(folder, "assemble a.exr -o b.png --seed 3", "need the --scene");
  check_refused(folder, "assemble a.png -o b.png --scene quick.yaml", "needs EXR frames");
  check_refused(
      folder, "assemble a.exr -o b.png --scene quick.yaml --set overlays.a.color=#ffffff --set overlays.a.behind=true",
      "have no alpha");
  CHECK_THAT(done(folder, "assemble a.exr -o b.png --scene quick.yaml --set populations.fish.thin.share=0.5").err,
             has_text("needs a new render: populations.fish.thin.share"));
  check_refused(folder, "assemble a.exr -o b.png --set grade.exposure=1", "is from another job");
}

TEST_CASE("an overlay has its place, its time and its fades, over a fade to black, and not in a cutout") {
  const test::Studio folder;
  test::write_logo(folder, 0xff8800);
  folder.write(
      "logo.yaml",
      "set: {grade.fade: 1, layout.size: [200, 100], overlays.logo: {image: logo.png, from: 1, until: 3, fade: 1}}");
  done(folder, "render quick.yaml --seed logo.yaml --frames 29,45,60,90 -o ##.png --delivery png-16");
  const Int2 corner = (Int2(200, 100) - test::logo_size) / 2;
  const media::Still held = media::read_image(folder / "60.png");
  size_t wrong = 0;
  for (int y = 0; y < 100; ++y)
    for (int x = 0; x < 200; ++x)
      wrong +=
          glm::round(255.0F * held[{x, y}]) != (test::in_logo(Int2(x, y) - corner) ? Rgb(255, 136, 0) : Rgb(0)) ? 1 : 0;
  CHECK(wrong == 0);
  CHECK(level_at(folder, "45.png", corner).r == Approx(127.5).margin(0.1));
  CHECK(level_at(folder, "29.png", corner).r + level_at(folder, "90.png", corner).r == 0);

  done(folder, "render quick.yaml --layout dome-4k --scale 0.02 --frames 0 --set overlays.a.color=#ffffff -o dome.png");
  CHECK(level_at(folder, "dome.png", {40, 40}) == Rgb(255));
  CHECK(level_at(folder, "dome.png", {2, 2}) == Rgb(0));
  check_refused(folder, "render quick.yaml --seed logo.yaml --set overlays.logo.screens=mian -o a.mp4",
                "did you mean 'main'");
}

TEST_CASE("a soundtrack is in step with the frames, and as long as they are") {
  const test::Studio folder;
  write_beep(folder, "beep.wav");
  const std::string job = "render quick.yaml --fps 29.97 --frames 50-109 --audio beep.wav ";
  CHECK_THAT(done(folder, job + "-o a.mp4 -o a.mov -o a.mkv").err, has_text("is silent after 3.00 s"));
  for (const std::string file : {"a.mp4", "a.mov", "a.mkv"}) {
    CAPTURE(file);
    const std::vector<float> samples = sound_of(folder, file);
    CHECK(first_noise(samples) == Approx(2.5 - 50 * 1.001 / 30).margin(0.001));
    // AAC decodes in whole frames of 1024.
    CHECK(static_cast<double>(samples.size()) == Approx(96096).margin(file == "a.mp4" ? 1024 : 0));
    CHECK(std::abs(samples.back()) < 1e-3F);
  }
  for (const std::string shard : {"2/2", "1/2"}) done(folder, fmt::format("{}-o shards/a.mp4 --shard {}", job, shard));
  done(folder, "assemble shards/a.mp4");
  CHECK((folder.read("shards/a.mp4") == folder.read("a.mp4")));
}

TEST_CASE("assemble adds or changes a soundtrack without touching the pictures, and keeps it when it encodes") {
  const test::Studio folder;
  write_beep(folder, "beep.flac", 6);
  write_beep(folder, "beep.mp3", 1);
  done(folder, "render quick.yaml --frames 0-89 --timecode 01:00:00:00 -o a.mov");
  done(folder, "assemble a.mov -o b.mov --audio beep.flac");
  done(folder, "assemble b.mov -o c.mov --audio beep.mp3");
  done(folder, "assemble b.mov -o b.mp4");
  const auto pictures = [&](const std::string& file) {
    return folder.run({"ffmpeg", "-v", "error", "-i", file, "-map", "0:v", "-f", "md5", "-"}).out;
  };
  CHECK(pictures("c.mov") == pictures("a.mov"));
  CHECK_THAT(folder.run({"ffprobe", "b.mp4"}).err, has_text("48000 Hz, 5.1"));
  for (const std::string file : {"b.mov", "c.mov", "b.mp4"})
    CHECK(first_noise(sound_of(folder, file)) == Approx(2.5).margin(0.001));

  write_beep(folder, "many.wav", 12);
  check_refused(folder, "render quick.yaml -o d.mp4 --audio many.wav", "cannot have the 12 channels");
  check_refused(folder, "render quick.yaml -o d.mp4 --audio none.wav", "none.wav");
  check_refused(folder, "render quick.yaml -o d.mp4 --audio a.mov", "has no sound");
  check_refused(folder, "render quick.yaml -o d.#.png --audio beep.mp3", "is for a video");
  check_refused(folder, "render quick.yaml -o d.mp4 --audio beep.mp3 --frames 0-9:2", "no gaps");
}

TEST_CASE("the exported camera is where the picture is seen from") {
  const test::Studio folder;
  done(folder,
       "simulate quick.yaml --frames 29-30 --export e/{population}.##.ply --set layout.size=[200,100] --set "
       "layout.fov=90 "
       "--set camera.keys=[{at:\t0,position:\t[0,0,4]},{at:\t1,position:\t[3,5,4]}]");
  const std::string text = folder.read("e/camera.29-30.chan");
  std::vector<double> numbers;
  for (const std::string_view word : split(split(text, '\n').at(1), '\t'))
    numbers.push_back(parse_number(word).value());
  const std::vector<double> expected{30, 3, 5, 4, -45, 36.8699, 0, 53.1301};
  REQUIRE(numbers.size() == expected.size());
  for (size_t index = 0; index < numbers.size(); ++index) CHECK(numbers[index] == Approx(expected[index]).margin(1e-3));
}

}  // namespace throng::job
