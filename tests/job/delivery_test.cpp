#include <nlohmann/json.hpp>

#include "job/shipped.h"
#include "media/image_file.h"
#include "render/testcard.h"
#include "support/catch.h"
#include "support/hap.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng::job {
namespace {

using Json = nlohmann::json;

struct Promise {
  std::string delivery;
  std::string file;
  std::string codec;
  std::string pixel_format;
  std::string tag;
  Int2 multiple;
};

const std::vector<Promise> promises{
    {"h264", "a.mp4", "h264", "yuv420p", "avc1", {2, 2}},
    {"h264-level-5", "a.mp4", "h264", "yuv420p", "avc1", {2, 2}},
    {"hevc", "a.mp4", "hevc", "yuv420p10le", "hvc1", {2, 2}},
    {"hevc-level-5", "a.mov", "hevc", "yuv420p10le", "hvc1", {2, 2}},
    {"prores-422", "a.mov", "prores", "yuv422p10le", "apch", {2, 1}},
    {"prores-4444", "a.mov", "prores", "yuva444p12le", "ap4h", {2, 1}},
    {"hap", "a.mov", "hap", "rgb0", "Hap1", {4, 4}},
    {"hap-q", "a.mov", "hap", "rgb0", "HapY", {4, 4}},
    {"hap-alpha", "a.mov", "hap", "rgba", "Hap5", {4, 4}},
    {"ffv1", "a.mkv", "ffv1", "gbrap10le", "FFV1", {1, 1}},
    {"png", "a#.png", "png", "rgb24", "", {1, 1}},
    {"png-16", "a#.png", "png", "rgb48be", "", {1, 1}},
    {"tiff", "a#.tif", "tiff", "rgb48le", "", {1, 1}},
    {"jpeg", "a#.jpg", "mjpeg", "yuvj444p", "", {1, 1}},
    {"dpx", "a#.dpx", "dpx", "gbrp10le", "", {1, 1}},
    {"exr", "a#.exr", "exr", "gbrpf32le", "", {1, 1}},
    {"exr-float", "a#.exr", "exr", "gbrpf32le", "", {1, 1}},
    {"exr-acescg", "a#.exr", "exr", "gbrpf32le", "", {1, 1}},
};

std::vector<Promise> keepable_promises() {
  std::vector<Promise> some = promises;
  std::erase_if(some, [](const Promise& promise) { return promise.codec == "hap" && !test::has_hap(); });
  return some;
}

Json probe(const test::Folder& folder, const std::string& file) {
  return Json::parse(folder
                         .run({"ffprobe", "-v", "error", "-count_packets", "-show_streams", "-show_format",
                               "-show_frames", "-of", "json", file})
                         .out);
}

// Three bytes a pixel, or with `format` rgba four.
std::string decode(const test::Folder& folder, const std::string& file, const std::string& filter = "null",
                   const std::string& format = "rgb24", const std::string& layer = "") {
  std::vector<std::string> command{
      "ffmpeg", "-v",       "error",    "-i",   file, "-vf", filter, "-sws_flags", "accurate_rnd+full_chroma_int",
      "-f",     "rawvideo", "-pix_fmt", format, "-"};
  if (file.ends_with(".exr")) command.insert(command.begin() + 1, {"-apply_trc", "iec61966_2_1", "-layer", layer});
  const test::Ran ran = folder.run(command);
  CHECK(ran.err.empty());
  return ran.out;
}

// FFmpeg pays no heed to an EXR file's primaries.
std::string readable(const test::Folder& folder, const Promise& promise, const std::string& file) {
  if (promise.delivery != "exr-acescg") return file;
  test::done(folder, fmt::format("assemble {0} -o 709-{0} --fps 30", file));
  return "709-" + file;
}

double level(const std::string& bytes, size_t index) { return static_cast<uint8_t>(bytes.at(index)); }

// The worst error of a bar's mean, in the last frame.
double worst_bar_error(const test::Folder& folder, const std::string& file, Int2 size) {
  const Rect bars = render::testcard_bar_area(size);
  const size_t count = render::testcard_bars.size();
  const std::string all =
      decode(folder, file,
             fmt::format("crop={}:16:{}:{}", bars.size.x / 2 * 2, bars.origin.x, bars.origin.y + bars.size.y / 2 - 8));
  const Rect strip{{0, 0}, {bars.size.x / 2 * 2, 16}};
  const std::string bytes = all.substr(all.size() - 3 * strip.area());
  double worst = 0;
  for (size_t bar = 0; bar < count; ++bar) {
    const auto middle = static_cast<int>((2 * bar + 1) * bars.size.x / (2 * count));
    for (size_t channel = 0; channel < 3; ++channel) {
      double sum = 0;
      for (int pixel = 0; pixel < 256; ++pixel)
        sum += level(bytes, 3 * strip.index({middle - 8 + pixel % 16, pixel / 16}) + channel);
      worst = std::max(worst, std::abs(sum / 256 - (render::testcard_bars[bar] >> (16 - 8 * channel) & 255U)));
    }
  }
  return worst;
}

void check_stream_tags(const Promise& promise, const Json& probed) {
  const Json& stream = probed["streams"][0];
  CHECK(stream["nb_read_packets"] == "3");
  CHECK(stream["r_frame_rate"] == "30000/1001");
  CHECK(stream["codec_tag_string"] == promise.tag);
  CHECK(stream["color_primaries"] == "bt709");
  CHECK(stream["color_transfer"] == "bt709");
  if (promise.pixel_format.starts_with("yuv")) {
    CHECK(stream["color_space"] == "bt709");
    for (const size_t frame : {0U, 1U, 2U}) CHECK(probed["frames"].at(frame).at("color_range") == "tv");
  }
  CHECK((promise.file.ends_with(".mkv") ? probed["format"]["tags"]["TIMECODE"] : stream["tags"]["timecode"]) ==
        "01:00:01;28");
}

void check_delivery(const Promise& promise, Int2 size) {
  CAPTURE(promise.delivery, size.x);
  const test::Folder folder;
  // Frames 58 to 60 span two segments.
  const test::Ran ran =
      folder.throng(fmt::format("testcard hd --set size=[{},{}] --fps 29.97 --frames 58-60 --timecode 01:00:00;00 "
                                "--start-number 1001 --delivery {} -o {}",
                                size.x, size.y, promise.delivery, promise.file));
  if (size.x > 8688 && promise.delivery.ends_with("level-5")) {
    CHECK_THAT(ran.err, has_text("Ways out"));
    return;
  }
  REQUIRE(ran.status == 0);
  const bool video = !promise.tag.empty();
  const std::string file = video ? promise.file : "a1061" + promise.file.substr(2);
  CHECK(folder.files().size() == (video ? 1 : 3));
  const Json probed = probe(folder, file);
  const Json& stream = probed["streams"][0];
  const Int2 padded = (size + promise.multiple - 1) / promise.multiple * promise.multiple;
  CHECK(stream["codec_name"] == promise.codec);
  CHECK(stream["pix_fmt"] == promise.pixel_format);
  CHECK(stream["width"] == padded.x);
  CHECK(stream["height"] == padded.y);
  CHECK((ran.err.contains("is padded")) == (padded != size));
  if (video) check_stream_tags(promise, probed);
  if (promise.delivery == "dpx")
    CHECK_THAT(folder.run({"ffprobe", "-v", "error", "-show_frames", file}).out, has_text("01:00:02;00"));
  CHECK(worst_bar_error(folder, readable(folder, promise, file), size) <= 2);
}

// A flat color behind, and five more in squares over it; or else the sky, with no tone curve.
void check_brand_colors(const Promise& promise) {
  const std::array<uint32_t, 6> colors{0x0a2a6e, 0x0055cc, 0xff8800, 0xe4002b, 0xffffff, 0x00a651};
  const test::Folder folder;
  folder.write("dot.ppm", "P3 1 1 255 0 0 0\n");
  const auto job = [&](const std::string& name, const std::string& yaml) {
    folder.write("scene.yaml", "layout: {type: perspective, size: [384, 64]}\n" + yaml);
    const std::string file = name + promise.file.substr(promise.file.find('.'));
    test::done(folder, fmt::format("render scene.yaml --frames 0 --delivery {} -o {}", promise.delivery, file));
    return readable(folder, promise, file);
  };
  std::string branded =
      fmt::format("grade: {{exposure: 2}}\noverlays:\n  a: {{color: '#{:06x}', behind: true}}\n", colors[0]);
  for (size_t index = 1; index < colors.size(); ++index)
    branded += fmt::format("  a{}: {{image: dot.ppm, color: '#{:06x}', width: 0.1667, center: [{}, 0.5]}}\n", index,
                           colors[index], (static_cast<double>(index) + 0.5) / 6);
  const std::string file = job("brand", branded);
  const auto check = [&](const std::string& name, size_t index, const std::string& layer) {
    const std::string bytes = decode(folder, name, fmt::format("crop=16:16:{}:24", 64 * index + 24), "rgb24", layer);
    for (size_t channel = 0; channel < 3; ++channel) {
      double sum = 0;
      for (size_t pixel = 0; pixel < 256; ++pixel) sum += level(bytes, 3 * pixel + channel);
      CAPTURE(promise.delivery, name, index, channel);
      CHECK(std::abs(sum / 256 - (colors[index] >> (16 - 8 * channel) & 255U)) <= 2);
    }
  };
  for (size_t index = 0; index < colors.size(); ++index) check(file, index, index == 0 ? "backdrop" : "overlay");
  check(job("sky", fmt::format("grade: {{tone: none}}\nenvironment: {{sky: {{color: '#{:06x}'}}}}", colors[1])), 1, "");
}

const std::string few_fish =
    "render bait-ball --set warm_up=0.5 --set populations.pilchard.count=3000 --quality draft ";

double mean_change(const media::Image& a, const media::Image& b) {
  double sum = 0;
  for (size_t pixel = 0; pixel < a.pixels.size(); ++pixel) sum += glm::length(a.pixels[pixel] - b.pixels[pixel]);
  return sum / static_cast<double>(a.pixels.size());
}

}  // namespace

TEST_CASE("FFmpeg's own programs confirm every delivery") {
  REQUIRE(promises.size() == shipped_names(delivery_shelf).size());
  for (const Promise& promise : keepable_promises()) check_delivery(promise, {641, 203});
}

TEST_CASE("FFmpeg's own programs confirm every delivery on a real venue's canvas", "[.][soak]") {
  for (const Promise& promise : keepable_promises()) check_delivery(promise, {9974, 1929});
}

TEST_CASE("overlays and unlit backgrounds keep their hex colors in every delivery") {
  for (const Promise& promise : keepable_promises()) check_brand_colors(promise);
}

TEST_CASE("so do any colors at all, in every video") {
  constexpr size_t across = 24;
  const auto color = [](size_t patch, size_t channel) { return Key(patch).with(channel).bits() % 256; };
  const test::Folder folder;
  std::string chart = fmt::format("P6 {0} {0} 255\n", 32 * across);
  const auto patch_of = [](size_t pixel) { return pixel % (32 * across) / 32 + pixel / (32 * across) / 32 * across; };
  for (size_t value = 0; value < size_t{3} * 32 * 32 * across * across; ++value)
    chart += static_cast<char>(color(patch_of(value / 3), value % 3));
  folder.write("chart.ppm", chart);
  folder.write("scene.yaml",
               fmt::format("layout: {{type: perspective, size: [{0}, {0}]}}\noverlays: {{a: {{image: chart.ppm}}}}",
                           32 * across));
  for (const Promise& promise : keepable_promises()) {
    if (promise.tag.empty()) continue;
    test::done(folder, fmt::format("render scene.yaml --frames 0 --overwrite --delivery {} -o {}", promise.delivery,
                                   promise.file));
    const std::string bytes = decode(folder, promise.file);
    std::vector<double> sums(size_t{3} * across * across);
    for (size_t value = 0; value < bytes.size(); ++value)
      if (const size_t pixel = value / 3; (pixel + 8) % 32 >= 16 && (pixel / (32 * across) + 8) % 32 >= 16)
        sums.at(3 * patch_of(pixel) + value % 3) += level(bytes, value) / 256;
    double worst = 0;
    for (size_t sum = 0; sum < sums.size(); ++sum)
      worst = std::max(worst, std::abs(sums[sum] - color(sum / 3, sum % 3)));
    CAPTURE(promise.delivery);
    CHECK(worst <= 2);
  }
}

TEST_CASE("a stereo panorama says so in the containers that can") {
  const test::Folder folder;
  const std::string job = "testcard equirect-360-stereo --scale 0.0625 --frames 0-1 ";
  CHECK_THAT(folder.throng(job + "-o a.mp4 -o a.mkv -o a.mov").err, has_text("'a.mov' has no 360 or stereo tags"));
  for (const char* file : {"a.mp4", "a.mkv"}) {
    const std::string tags = probe(folder, file)["streams"][0]["side_data_list"].dump();
    CHECK_THAT(tags, has_text("top and bottom"));
    CHECK_THAT(tags, has_text(R"("projection":"equirectangular")"));
  }
  REQUIRE(folder.throng(job + "--crop 128x128+0+0 -o part.mp4").status == 0);
  CHECK_FALSE(probe(folder, "part.mp4")["streams"][0].contains("side_data_list"));
}

TEST_CASE("alpha reaches every video that has it") {
  const test::Folder folder;
  folder.write("a.yaml",
               "layout: {size: [64, 32]}\nrender: {background: transparent}\nprops: {wall: {shape: {size: [9, 9, 1]}, "
               "position: [4.5, 0, -3]}}");
  REQUIRE(folder
              .throng("render a.yaml --frames 0 -o p.mov -o h.mov -o f.mkv --delivery prores-4444 --delivery " +
                      test::hap_or_prores("hap-alpha"))
              .status == 0);
  for (const char* file : {"p.mov", "h.mov", "f.mkv"}) {
    const std::string rgba = decode(folder, file, "null", "rgba");
    CHECK(level(rgba, 4 * (16 * 64 + 10) + 3) == 0);
    CHECK(level(rgba, 4 * (16 * 64 + 50) + 3) == 255);
  }
}

TEST_CASE("the canvas, a file a screen, one screen alone and a crop all hold the same pixels") {
  const test::Folder folder;
  folder.write("venue.yaml", R"(
screens:
  wide: {center: [0, 0, -3], width: 2, height: 1, pitch: 20, at: [60, 7]}
  turned: {center: [2, 0, -3], width: 1.6, height: 1, pitch: 20, at: [3, 0], quarter_turns: 1}
)");
  const std::string job = few_fish + "--layout venue.yaml --frames 0 ";
  REQUIRE(folder.throng(job + "-o all.png -o {screen}.png").status == 0);
  REQUIRE(folder.throng(job + "--screen turned -o alone.png").status == 0);
  REQUIRE(folder.throng(job + "--crop 70x30+20+15 -o crop.png").status == 0);
  CHECK((folder.read("alone.png") == folder.read("turned.png")));
  CHECK((decode(folder, "all.png", "crop=100:50:60:7") == decode(folder, "wide.png")));
  CHECK((decode(folder, "all.png", "crop=50:80:3:0") == decode(folder, "turned.png", "transpose=clock")));
  CHECK((decode(folder, "all.png", "crop=70:30:20:15") == decode(folder, "crop.png")));
  CHECK(decode(folder, "all.png", "crop=7:80:53:0") == std::string(size_t{7} * 80 * 3, '\0'));
}

TEST_CASE("a dark gradient of water has no bands in 8 bits") {
  const test::Folder folder;
  folder.write("deep.yaml", R"(
layout: {size: [512, 1024], fov: 6}
camera: {look_at: [0, -1, -2]}
environment: {sun: {irradiance: 0}, water: {specks: 0, surface: 3}}
grade: {exposure: 2.5}
)");
  REQUIRE(folder.throng("render deep.yaml --frames 0-3 -o a.mp4 -o a#.png -o fine#.tif").status == 0);
  const media::Image fine = media::read_image(folder / "fine3.tif");
  REQUIRE(255 * (fine[{256, 0}].g - fine[{256, 1023}].g) == Approx(10).margin(8));
  // The eye averages along a band, so a band shows as rows whose mean keeps to a whole level, not to the true one.
  const auto banding = [&](const std::function<double(Int2)>& green) {
    std::vector<double> errors;
    for (int y = 0; y < 1024; y += 8) {
      double sum = 0;
      for (int pixel = 0; pixel < 8 * 256; ++pixel) {
        const Int2 at(128 + pixel % 256, y + pixel / 256);
        sum += green(at) - 255 * fine[at].g;
      }
      errors.push_back(sum / (8 * 256));
    }
    double step = 0;
    for (size_t row = 1; row < errors.size(); ++row) step = std::max(step, std::abs(errors[row] - errors[row - 1]));
    return step;
  };
  const auto of_file = [&](const std::string& file) {
    const std::string bytes = decode(folder, file);
    return banding(
        [&](Int2 at) { return level(bytes, bytes.size() - 3 * fine.pixels.size() + 3 * fine.bounds().index(at) + 1); });
  };
  CHECK(banding([&](Int2 at) { return std::round(255 * fine[at].g); }) > 0.6);
  CHECK(of_file("a3.png") < 0.1);
  CHECK(of_file("a.mp4") < 0.4);
}

TEST_CASE("a loop joins with no more change than any other frame, and each of its frames stands alone") {
  const test::Folder folder;
  const std::string job = few_fish + "--scale 0.06 --fps 30 --set duration=1 ";
  REQUIRE(folder.throng(job + "--loop-blend 0.4 -o loop.#.exr").status == 0);
  REQUIRE(folder.files().size() == 30);
  const auto frame = [&](int number) { return media::read_image(folder / fmt::format("loop.{}.exr", number)); };
  double greatest = 0;
  for (int number = 1; number < 30; ++number)
    greatest = std::max(greatest, mean_change(frame(number - 1), frame(number)));
  CHECK(mean_change(frame(29), frame(0)) <= greatest);

  REQUIRE(folder.throng(job + "--loop-blend 0.4 --frames 6 -o alone.exr").status == 0);
  CHECK((folder.read("alone.exr") == folder.read("loop.6.exr")));
  for (const char* number : {"0", "6", "36"})
    REQUIRE(folder.throng(job + "-o plain.#.exr --frames " + number).status == 0);
  CHECK(mean_change(frame(29), media::read_image(folder / "plain.0.exr")) > 1.2 * greatest);
  media::Image halves = media::read_image(folder / "plain.6.exr");
  const media::Image sequel = media::read_image(folder / "plain.36.exr");
  for (size_t pixel = 0; pixel < halves.pixels.size(); ++pixel)
    halves.pixels[pixel] = 0.5F * (halves.pixels[pixel] + sequel.pixels[pixel]);
  CHECK(mean_change(frame(6), halves) < 1e-4);
}

TEST_CASE("by itself, testcard writes a card, a plan and the slices, and its sweep and counter move") {
  const test::Folder folder;
  REQUIRE(folder.throng("testcard lobby-l --scale 0.125").status == 0);
  CHECK(folder.files() == std::vector<std::string>{"lobby-l-plan.svg", "lobby-l-slices.csv", "lobby-l-testcard.png"});
  CHECK_THAT(folder.read("lobby-l-slices.csv"), has_text("\nshort,480,0,288,192,0,288,192\n"));
  REQUIRE(folder.throng("testcard lobby-l --scale 0.125 --screen short --frames 30 -o later.png").status == 0);
  const media::Image later = media::read_image(folder / "later.png");
  CHECK(later[{144, 5}].r == 1);
  CHECK(later[{144, 5}].b == 0);
  CHECK((decode(folder, "later.png", "crop=60:12:150:155") !=
         decode(folder, "lobby-l-testcard.png", "crop=60:12:630:155")));
}

TEST_CASE("memory does not grow with the number of frames") {
  const test::Folder folder;
  const std::string job =
      few_fish + "--set populations.pilchard.count=200 --scale 0.1 --overwrite -o a.mp4 -o a.#.png --frames ";
  const test::Ran few = folder.throng(job + "0-69");
  const test::Ran many = folder.throng(job + "0-279");
  REQUIRE(many.status == 0);
  CHECK(many.peak_megabytes < few.peak_megabytes + 25);
}

TEST_CASE("frames of 16384x8192 render in under 4 GB", "[.][soak]") {
  const test::Ran ran = test::Folder().throng(few_fish + "--layout equirect-360 --scale 4 --frames 0-1 -o a.#.exr");
  CHECK(ran.status == 0);
  CHECK(ran.peak_megabytes < 4000);
}

}  // namespace throng::job
