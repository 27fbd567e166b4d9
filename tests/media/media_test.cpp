#include <numeric>

#include "base/pending.h"
#include "job/deliveries.h"
#include "media/image_file.h"
#include "media/video.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::media {
namespace {

Image flat(Int2 size, Rgb color) {
  Image image(size);
  std::ranges::fill(image.pixels, color);
  return image;
}

Pixels developed(const Image& image, const Grade& grade, Depth depth) {
  return develop(std::array{Layer{&image}}, grade, {image.size, depth, !image.alpha.empty()});
}

double mean_level(Rgb color, float exposure = 0, Tone tone = Tone::filmic) {
  const std::vector<uint8_t> bytes = developed(flat({128, 128}, color), {exposure, tone}, Depth::byte).bytes;
  return std::accumulate(bytes.begin(), bytes.end(), 0.0) / static_cast<double>(bytes.size());
}

template <typename Kind>
std::shared_ptr<const Kind> shipped(const std::string& name) {
  return std::dynamic_pointer_cast<const Kind>(job::load_delivery(name));
}

}  // namespace

TEST_CASE("the filmic curve keeps black and middle gray, and rolls off toward white") {
  CHECK(mean_level(Rgb(0)) == 0);
  CHECK(mean_level(Rgb(0.18F)) == Approx(255 * srgb_from_linear(0.18F)).margin(0.05));
  CHECK(mean_level(Rgb(0.045F), 2) == Approx(mean_level(Rgb(0.18F))));
  CHECK(mean_level(hex_color(0xc8c8c8), 0, Tone::none) == Approx(200).margin(0.05));
  CHECK(mean_level(Rgb(2)) < mean_level(Rgb(4)) - 3);
  CHECK(mean_level(Rgb(1e6F)) == Approx(255).margin(0.01));
}

TEST_CASE("dither carries steps far finer than one level") {
  for (float light = 0.01F; light < 0.012F; light *= 1.01F) {
    const double step = mean_level(Rgb(light * 1.01F)) - mean_level(Rgb(light));
    CHECK(step == Approx(0.12).margin(0.06));
  }
}

TEST_CASE("pictures come back from their files, with alpha premultiplied in EXR and straight elsewhere") {
  const test::Folder folder;
  // OpenImageIO 2.4 misreads the end of a 10-bit DPX row that does not fill its last word.
  Image image({6, 5}, true);
  for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
    image.alpha[pixel] = Key(pixel).between(0.2F, 1);
    image.pixels[pixel] = Key(pixel).in_cube() * image.alpha[pixel];
  }
  for (const std::string name : {"exr", "png", "png-16", "tiff", "dpx"}) {
    const auto delivery = shipped<SequenceDelivery>(name);
    const Path file = folder / ("a." + delivery->extensions[0]);
    write_file(file,
               encode_image(file, developed(image, {0, Tone::none}, delivery->pixel_format(image.size, true).depth),
                            *delivery));
    const Image read = read_image(file);
    CAPTURE(name);
    REQUIRE(read.alpha.size() == image.alpha.size());
    for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
      const float stored =
          name == "exr" ? image.pixels[pixel].g : srgb_from_linear(image.pixels[pixel].g / image.alpha[pixel]);
      CHECK(read.pixels[pixel].g == Approx(stored).margin(name == "png" ? 0.006 : 0.0011));
      CHECK(read.alpha[pixel] == Approx(image.alpha[pixel]).margin(0.002));
    }
  }
}

TEST_CASE("two projectors' ramps add up to the unblended picture in the light that they give") {
  const Image image = flat({1, 1}, Rgb(2));
  const auto light = [&](float share) {
    const std::array ramp{share};
    const Pixels pixels = develop(std::array{Layer{&image, {0, 0}, 0, {0, 0}, ramp}}, {}, {{1, 1}, Depth::word, false});
    return linear_from_srgb(static_cast<float>(pixels.bytes[0] + 256 * pixels.bytes[1]) / 65535);
  };
  CHECK(light(0.3F) + light(0.7F) == Approx(light(1)).epsilon(1e-3));
}

TEST_CASE("timecode counts frames, and drops numbers only when asked") {
  CHECK(Timecode("01:00:00:00", {25, 1}).later_by(1526).text() == "01:01:01:01");
  CHECK(Timecode("00;00;59;29", {30000, 1001}).later_by(1).text() == "00:01:00;02");
  CHECK(Timecode("00:00:59:29", {30000, 1001}).later_by(1).text() == "00:01:00:00");
  CHECK(Timecode("10:20:30:04", {24, 1}).packed() == 0x10203004);
  CHECK_THROWS_AS(Timecode("00:01:00;00", {30000, 1001}), InputError);
}

TEST_CASE("joined segments decode in order, evenly timed, in the right colors") {
  const test::Folder folder;
  const VideoFormat format{shipped<VideoDelivery>("h264"), {{64, 32}, Depth::byte, false}, {30000, 1001}};
  std::vector<Path> segments;
  int total = 0;
  for (const int length : {1, 14, 2, 9}) {
    segments.push_back(folder / fmt::format("{}.mp4", total));
    PendingFile file(segments.back());
    SegmentWriter writer(file, format);
    for (const int end = total + length; total < end; ++total) {
      std::vector<uint8_t> rgb;
      for (int pixel = 0; pixel < 64 * 32; ++pixel) rgb.insert(rgb.end(), {200, static_cast<uint8_t>(9 * total), 30});
      writer.add({format.pixels, rgb});
    }
    writer.finish();
    file.commit();
  }
  PendingFile joined(folder / "a:b.mp4");
  join_segments(segments, joined, format.rate, {}, [](double /*share*/) {});
  joined.commit();

  const auto probe = [&](const std::string& entries) {
    return folder.run({"ffprobe", "-v", "error", "-show_entries", entries, "-of", "default=nw=1:nk=1", "./a:b.mp4"})
        .out;
  };
  CHECK(probe("stream=codec_name,width,height,color_range,color_space,color_transfer,color_primaries,avg_frame_rate,nb_"
              "frames") == "h264\n64\n32\ntv\nbt709\nbt709\nbt709\n30000/1001\n26\n");
  std::string times;
  for (int frame = 0; frame < total; ++frame) times += fmt::format("{}\n", frame * 1001);
  CHECK(probe("frame=pts") == times);
  const test::Ran decoded = folder.run({"ffmpeg", "-v", "error", "-i", "./a:b.mp4", "-sws_flags",
                                        "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"});
  CHECK(decoded.err.empty());
  REQUIRE(decoded.out.size() == size_t{26} * 64 * 32 * 3);
  for (size_t frame = 0; frame < 26; ++frame) {
    const auto level = [&](size_t channel) {
      return static_cast<uint8_t>(decoded.out[(frame * 64 * 32 + 1000) * 3 + channel]);
    };
    CHECK(level(0) == Approx(200).margin(3));
    CHECK(level(1) == Approx(9 * frame).margin(3));
  }
}

}  // namespace throng::media
