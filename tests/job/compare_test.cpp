#include <nlohmann/json.hpp>

#include "job/check/compare_job.h"
#include "job/deliveries.h"
#include "media/image_file.h"
#include "render/testcard.h"
#include "support/hap.h"
#include "support/runs.h"

namespace throng::job {
namespace {

using test::done;

// 20x10 and gray, but that the first pixels have more red.
std::string gray_png(size_t changed, uint8_t by) {
  media::Pixels pixels{{{20, 10}, media::Depth::byte, false}, std::vector<uint8_t>(600, 100)};
  for (size_t pixel = 0; pixel < changed; ++pixel) pixels.bytes[3 * pixel] += by;
  return png_of(pixels);
}

// White, but for one channel of one pixel.
std::string white_exr(uint16_t half) {
  std::vector<uint16_t> halves(12, 0x3c00);
  halves[4] = half;
  const auto* bytes = reinterpret_cast<const uint8_t*>(halves.data());
  return media::encode_image("a.exr", {{{2, 2}, media::Depth::half, false}, {bytes, bytes + 24}},
                             dynamic_cast<const media::SequenceDelivery&>(*load_delivery("exr")));
}

}  // namespace

TEST_CASE("compare gives the PSNR, the share over a threshold and a heat map") {
  const test::Folder folder;
  folder.write("a.png", gray_png(0, 0));
  folder.write("b.png", gray_png(50, 10));
  CHECK_THAT(done(folder, "compare a.png a.png").out, has_text("They match"));
  const test::Ran ran = folder.throng("compare a.png b.png --json --threshold 9 --heat-map heat.png");
  CHECK(ran.status == 1);
  const auto result = nlohmann::json::parse(ran.out);
  CHECK(result["psnr"] == Approx(10 * std::log10(255.0 * 255 / (100.0 * 50 / 600))));
  CHECK(result["share"] == 0.25);
  CHECK(result["largest"] == Approx(10));
  const media::Still heat = media::read_image(folder / "heat.png");
  CHECK(heat.pixels[49].r == 1);
  CHECK(heat.pixels[50].r < 0.2);

  for (const std::string loose : {"--threshold 10", "--share 0.25", "--psnr 38.9"})
    done(folder, "compare a.png b.png --heat-map heat.png " + loose);
  for (const std::string tight : {"", "--share 0.24", "--psnr 39"})
    CHECK(folder.throng("compare a.png b.png " + tight).status == 1);
  test::check_refused(folder, "compare a.png b.png --heat-map b.png", "'b.png' already exists");
}

TEST_CASE("a NaN, a brighter highlight, another size and a missing frame are all differences") {
  const test::Folder folder;
  folder.write("white.exr", white_exr(0x3c00));
  folder.write("bright.exr", white_exr(0x4400));
  folder.write("nan.exr", white_exr(0x7e00));
  for (const std::string name : {"a.1.png", "a.2.png", "a.3.png", "b.1.png", "b.3.png", "b.4.png"})
    folder.write(name, gray_png(0, 0));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"nan.exr nan.exr --share 1", "NaN or infinity in 1"},
      {"white.exr bright.exr --threshold 50", "25% of the pixels"},
      {"white.exr a.1.png", "'white.exr' is 2x2, and 'a.1.png' is 20x10"},
      {"a.#.png b.#.png", "'a.#.png' lacks frame 4\n'b.#.png' lacks frame 2"},
      {"a.1.png b.#.png", "'a.1.png' has 1 frame, and 'b.#.png' has 3"},
  };
  for (const auto& entry : cases) {
    const test::Ran ran = folder.throng("compare " + entry.first);
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, has_text(entry.second));
  }
  done(folder, "compare a.#.png b.#.png --frames 1,3");
}

TEST_CASE("every kind of video reads back as the frames that it was made from") {
  const test::Folder folder;
  const std::string job = "testcard uhd --frames 58-61 --crop 144x64+";
  const Rect bars = render::testcard_bar_area({3840, 2160});
  for (const int bar : {0, 1, 5}) {
    const std::string corner = fmt::format(
        "{}+{}", bars.origin.x + bars.size.x * (2 * bar + 1) / static_cast<int>(2 * render::testcard_bars.size()) - 72,
        bars.origin.y + bars.size.y / 2 - 32);
    done(folder, job + corner +
                     " --overwrite -o f.##.tif -o a.mp4 -o b.mp4 -o c.mov -o d.mov -o e.mov -o f.mkv --delivery h264 "
                     "--delivery hevc --delivery prores-422 --delivery prores-4444 --delivery " +
                     test::hap_or_prores("hap-q"));
    for (const std::string video : {"a.mp4", "b.mp4", "c.mov", "d.mov", "e.mov", "f.mkv"})
      done(folder, "compare f.##.tif --threshold 3 --psnr 44 " + video);
  }
}

TEST_CASE("a video is compared without the padding that its codec needed") {
  const test::Folder folder;
  done(folder, "testcard hd --frames 0-1 --crop 301x201+0+0 -o f.#.png -o v.mov --delivery prores-422");
  done(folder, "compare f.#.png v.mov --psnr 25");
  std::filesystem::copy_file(folder / "v.mov", folder / "copy.mov");
  CHECK_THAT(folder.throng("compare f.#.png copy.mov --psnr 25").out, has_text("is 301x201, and 'copy.mov' is 302x"));
}

}  // namespace throng::job
