#include "job/shoot.h"
#include "support/catch.h"
#include "support/runs.h"

namespace throng::render {
namespace {

class Passes {
 public:
  Passes(const std::string& scene, std::vector<std::string> sets, int64_t frame = 0,
         const std::string& quality = "final") {
    sets.emplace_back("render.passes=[depth, position, normal, motion, mattes, light]");
    job::RenderOptions options;
    options.take.scene = scene;
    options.take.sets = sets;
    options.quality = quality;
    job::Shoot shoot(options, nullptr);
    shoot.add_passes();
    std::vector<media::Image> images = shoot.order().picture.blank_images(true);
    shoot.paint(frame, images, [](double /*share*/) {});
    image = images.at(0);
  }

  float at(const std::string& channel, Int2 pixel) const {
    for (const media::Pass& pass : image.passes)
      if (const auto found = std::ranges::find(pass.channels, channel); found != pass.channels.end())
        return pass.values[image.bounds().index(pixel)][static_cast<int>(found - pass.channels.begin())];
    throw WorkError("there is no channel {}", channel);
  }
  Vec3 point(const std::string& layer, Int2 pixel) const {
    return {at(layer + ".X", pixel), at(layer + ".Y", pixel), at(layer + ".Z", pixel)};
  }
  double mean(const std::string& channel) const {
    double sum = 0;
    each([&](Int2 pixel) { sum += at(channel, pixel); });
    return sum / static_cast<double>(image.pixels.size());
  }
  Vec4 sum(media::Pass::Kind kind, Int2 pixel) const {
    Vec4 all(0);
    for (const media::Pass& pass : image.passes)
      if (pass.kind == kind) all += pass.values[image.bounds().index(pixel)];
    return all;
  }
  void each(const std::function<void(Int2)>& visit) const {
    for (int y = 0; y < image.size.y; ++y)
      for (int x = 0; x < image.size.x; ++x) visit({x, y});
  }

  media::Image image;
};

void check_sums(const Passes& passes) {
  Vec2 worst(0);
  passes.each([&](Int2 pixel) {
    const Rgb light = passes.image[pixel];
    const float alpha = passes.image.alpha[passes.image.bounds().index(pixel)];
    worst =
        glm::max(worst, {largest(glm::abs(Rgb(passes.sum(media::Pass::Kind::light, pixel)) - light) / (light + 1.0F)),
                         std::abs(glm::dot(passes.sum(media::Pass::Kind::cover, pixel), Vec4(1)) - alpha)});
  });
  CHECK(worst.x < 1e-5F);
  CHECK(worst.y < 1e-5F);
}

// It wraps round from side to side.
Rgb between_pixels(const media::Image& image, Vec2 at) {
  const Int2 first = glm::floor(at);
  const Vec2 share = at - Vec2(first);
  const auto read = [&](int right, int down) {
    return image[{(first.x + right + image.size.x) % image.size.x, std::clamp(first.y + down, 0, image.size.y - 1)}];
  };
  return glm::mix(glm::mix(read(0, 0), read(1, 0), share.x), glm::mix(read(0, 1), read(1, 1), share.x), share.y);
}

// Over the pixels that are chosen: the mean error of the next frame as the motion finds it, over that with no motion.
double warp_error(const Passes& now, const media::Image& next, const std::function<bool(Int2, Vec2)>& chosen) {
  glm::dvec3 sums(0);
  now.each([&](Int2 pixel) {
    const Vec2 motion(now.at("forward.u", pixel), -now.at("forward.v", pixel));
    if (!chosen(pixel, Vec2(pixel) + motion)) return;
    sums += glm::dvec3(glm::length(between_pixels(next, Vec2(pixel) + motion) - now.image[pixel]),
                       glm::length(next[pixel] - now.image[pixel]), 1);
  });
  CHECK(sums.z > 300);
  return sums.x / sums.y;
}

// Fish that swim round the eye, within a patterned hall that turns, while the camera travels and pans.
const std::string carousel = R"(
fps: 15
camera: {shutter: 0, keys: [{at: 0, position: [0, 0, 0], look_at: [0, 0, -1]}, {at: 2, position: [1, 0, 0], look_at: [-1, 0.3, -1]}]}
environment: {sun: {irradiance: 0}, sky: {color: [1, 1, 1]}}
render: {bounces: 0, filter: tent}
props:
  hall: {shape: {type: sphere, size: [16, 16, 16]}, material: {type: matte, glow: 1, texture: spots.ppm, tile: 6}}
populations:
  fish:
    type: flock
    count: 30
    body: {length: 1.2, markings: {bars: 5}}
    material: {type: matte, glow: 1, color: [1, 0.4, 0.1]}
    start: {type: belt, radii: &radii [2.5, 4], thickness: 4}
    behaviors: [{type: orbit, radii: *radii, thickness: 4}]
cues: [{at: 0, do: set, key: props.hall.rotation, value: [60, 0, 0], over: 2}]
)";

}  // namespace

TEST_CASE("light passes sum to the picture, and mattes to alpha") {
  const std::string background = "render.background=" + std::string(GENERATE("environment", "transparent"));
  const std::string quality = GENERATE("final", "reference");
  const std::vector<std::string> both{background, "warm_up=0", "render.reference_samples=4",
                                      "render.glow={strength: 0.2, radius: 4}",
                                      "layout={type: perspective, size: [160, 90]}"};
  CAPTURE(background, quality);
  std::vector<std::string> few = both;
  few.insert(few.end(), {"populations.pilchard.count=900", "populations.anchovy.count=300"});
  const Passes sea("boil-up", few, 0, quality);
  const Passes tank("aquarium", both, 0, quality);
  for (const Passes* passes : {&sea, &tank}) {
    check_sums(*passes);
    for (const std::string layer : {"base", "water", "glow"}) CHECK(passes->mean(layer + ".B") > 1e-5);
  }
  CHECK(sea.mean("matte.pilchard") > 0.002);
  CHECK(tank.mean("matte.tangs") > 0.002);
  CHECK(tank.mean("scenery.props") > 0.1);
}

TEST_CASE("a matte is its population's own cover, and with no water there is no water pass to speak of") {
  const test::Studio folder;
  const Passes alone(folder / "quick.yaml", {"render.background=transparent"});
  const Passes before_wall(folder / "quick.yaml",
                           {"props.wall={shape: {type: box, size: [50, 50, 2]}, position: [0, 0, -4]}"});
  CHECK(before_wall.mean("matte.fish") == Approx(alone.mean("matte.fish")).epsilon(0.03));
  CHECK(before_wall.mean("scenery.environment") == 0);
  CHECK(before_wall.mean("water.G") == 0);
  const Vec3 corner = before_wall.point("P", {0, 0});
  CHECK(corner.z == Approx(-3));
  CHECK(before_wall.at("Z", {0, 0}) == Approx(glm::length(corner - Vec3(0, 0, 4))));
  CHECK(before_wall.point("N", {0, 0}).z == Approx(1));
  CHECK(alone.at("Z", {0, 0}) == 1e10F);
}

TEST_CASE("warping a frame by its motion vectors gives the next one, on a dome and across a panorama's wrap") {
  const std::string layout = GENERATE("{type: fisheye, size: [400, 400]}", "{type: equirectangular, size: [800, 400]}");
  const test::Folder folder;
  std::string spots = "P3 16 16 255\n";
  for (int value = 0; value < 16 * 16 * 3; ++value) spots += fmt::format("{} ", Key(value).bits() % 256);
  folder.write("spots.ppm", spots);
  const std::string scene = folder.write("scene.yaml", carousel);
  const Passes now(scene, {"layout=" + layout}, 15);
  const Passes next(scene, {"layout=" + layout}, 16);
  CAPTURE(layout);
  const auto inside = [&](Int2 pixel, Vec2 to) {
    return now.at("Z", pixel) > 0 && (now.image.size.x == 800 || glm::length(to - 200.0F) < 198);
  };
  CHECK(warp_error(now, next.image, inside) < 0.2);
  CHECK(warp_error(now, next.image,
                   [&](Int2 pixel, Vec2 to) { return inside(pixel, to) && now.at("matte.fish", pixel) == 1; }) < 0.2);
  if (now.image.size.x == 800)
    CHECK(warp_error(now, next.image, [](Int2 /*pixel*/, Vec2 to) { return to.x < -0.5F || to.x > 799.5F; }) < 0.2);
}

TEST_CASE("a soft character's motion vectors follow its flesh") {
  const std::vector<std::string> sets{"layout={type: orthographic, size: [400, 120], width: 11}", "camera.shutter=0",
                                      "fps=10"};
  const Passes now("procession", sets, 3);
  CHECK(warp_error(now, Passes("procession", sets, 4).image, [&](Int2 pixel, Vec2 to) {
          return now.at("matte.parade", pixel) == 1 && to.x > 0 && to.x < 399;
        }) < 0.25);
}

TEST_CASE("an EXR file holds the passes, in the types and compression that its delivery asks for") {
  const test::Studio folder;
  folder.write("piz.yaml", "{extensions: [exr], format: exr, bits: 32, compression: piz}");
  const std::string job = "render quick.yaml --frames 0 --set environment.water.glow=1 ";
  test::done(folder, job +
                         "--set render.passes=[light,depth,mattes] -o a.exr -o b.exr -o c.exr -o with.png "
                         "--delivery exr --delivery piz.yaml --delivery exr-acescg");
  test::done(folder, job + "-o plain.exr -o without.png");
  CHECK((folder.read("with.png") == folder.read("without.png")));
  test::done(folder, "compare a.exr plain.exr --threshold 0.2");
  // In the header, a name is followed by its type: for a channel, 1 is half and 2 is float.
  const auto states = [&](const std::string& file, const std::string& text) {
    return folder.read(file).contains(replaced(text, "|", std::string(1, '\0')));
  };
  CHECK((states("a.exr", "|Z|\2|") && states("a.exr", "|matte.fish|\1|") && states("a.exr", "|water.R|\1|")));
  CHECK((states("b.exr", "|water.R|\2|") && states("b.exr", "compression|\1|||\4")));
  const auto reddest = [&](const std::string& file) {
    const std::string bytes = folder.read(file);
    return ByteReader(std::string_view(bytes).substr(bytes.find("chromaticities") + 34)).get<float>();
  };
  CHECK(reddest("plain.exr") == 0.64F);
  CHECK(reddest("c.exr") == 0.713F);

  const auto layer = [&](const std::string& name) {
    const std::string bytes =
        folder.run({"ffmpeg", "-v", "error", "-layer", name, "-i", "b.exr", "-f", "rawvideo", "-"}).out;
    return ByteReader(bytes).get<float>();
  };
  CHECK(layer("water") > 0.001F);
  CHECK(layer("base") + layer("water") + layer("glow") == Approx(layer("")));
  test::check_refused(folder, job + "--set render.passes=[normals] -o d.exr", "did you mean 'normal'");
  folder.write("log.yaml", "{extensions: [exr], format: exr, bits: 16, ocio: {space: ACEScct}}");
  test::check_refused(folder, job + "-o d.exr --delivery log.yaml", "must be linear");
}

}  // namespace throng::render
