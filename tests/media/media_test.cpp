#include "media/display.h"
#include "media/image_file.h"
#include "media/video.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::media {
namespace {

Image flat(Int2 size, Rgb color) {
  Image image(size);
  std::fill(image.pixels.begin(), image.pixels.end(), color);
  return image;
}

double mean_level(Rgb color, float exposure = 0) {
  const std::vector<uint8_t> bytes = display_bytes(flat({128, 128}, color), {exposure});
  return std::accumulate(bytes.begin(), bytes.end(), 0.0) / static_cast<double>(bytes.size());
}

}  // namespace

TEST_CASE("the filmic curve keeps black and middle gray, and rolls off toward white") {
  CHECK(mean_level(Rgb(0)) == 0);
  CHECK(mean_level(Rgb(0.18F)) == Approx(255 * srgb_from_linear(0.18F)).margin(0.05));
  CHECK(mean_level(Rgb(0.045F), 2) == Approx(mean_level(Rgb(0.18F))));
  CHECK(mean_level(Rgb(2)) < mean_level(Rgb(4)) - 3);
  CHECK(mean_level(Rgb(1e6F)) == Approx(255).margin(0.01));
}

TEST_CASE("dither carries steps far finer than one level") {
  for (float light = 0.01F; light < 0.012F; light *= 1.01F) {
    const double step = mean_level(Rgb(light * 1.01F)) - mean_level(Rgb(light));
    CHECK(step == Approx(0.12).margin(0.06));
  }
}

TEST_CASE("pictures come back from their files") {
  const test::Folder folder;
  Image image({7, 5});
  for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) image.pixels[pixel] = 20.0F * Key(pixel).in_cube();
  write_exr(folder / "a.exr", image);
  const std::vector<uint8_t> bytes = display_bytes(image, {-4});
  write_png(folder / "a.png", image.size, bytes);
  const Image exr = read_image(folder / "a.exr");
  const Image png = read_image(folder / "a.png");
  REQUIRE(exr.size == image.size);
  for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
    CHECK(glm::length(exr.pixels[pixel] / image.pixels[pixel] - 1.0F) < 1e-3F);
    CHECK(255 * png.pixels[pixel].g == Approx(bytes[3 * pixel + 1]));
  }
}

TEST_CASE("joined segments decode in order, evenly timed, in the right colors") {
  const test::Folder folder;
  const VideoFormat format{{64, 32}, {30000, 1001}};
  std::vector<Path> segments;
  int total = 0;
  for (const int length : {1, 14, 2, 9}) {
    segments.push_back(folder / fmt::format("{}.mp4", total));
    SegmentWriter writer(segments.back(), format);
    for (const int end = total + length; total < end; ++total) {
      std::vector<uint8_t> rgb;
      for (int pixel = 0; pixel < 64 * 32; ++pixel) rgb.insert(rgb.end(), {200, static_cast<uint8_t>(9 * total), 30});
      writer.add(rgb);
    }
    writer.finish();
  }
  join_segments(segments, folder / "a:b.mp4", format.rate);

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
