#include "render/refraction.h"
#include "support/catch.h"
#include "support/models.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

// A gray floor from straight above, four metres across, in the dark.
constexpr const char* floor_scene = R"(
layout: {type: orthographic, size: [80, 80], width: 4}
camera: {position: [0, 0.5, 0], look_at: [0, 0, -0.00001], shutter: 0}
environment:
  sky: {color: [0, 0, 0]}
  sun: {irradiance: 0}
  lamps: {one: {position: [0, 2, 0], irradiance: 3, width: 0, cone: 360}}
props:
  floor: {shape: {type: plane, size: [9, 1, 9]}, material: {color: [0.5, 0.5, 0.5]}}
render: {bounces: 0, reference_samples: 64}
)";

// A clear tank with a white post in it, in even light.
constexpr const char* post_scene = R"(
layout: {type: perspective, size: [400, 20], fov: 90}
camera: {position: [0, 0, 2], look_at: [0, 0, 0], shutter: 0}
environment:
  sky: {color: [0, 0, 0]}
  sun: {irradiance: 0}
  tank: {center: [0, 0, 0], size: [2, 2, 2], absorption: [0, 0, 0], haze: 0, ambient: [1, 1, 1], backing: [0, 0, 0]}
props:
  post: {shape: {type: cylinder, size: [0.06, 1, 0.06]}, position: [0.7, 0, 0], material: {color: [1, 1, 1]}}
render: {bounces: 0, reference_samples: 32}
)";

Quality each_quality() { return GENERATE(Quality::final, Quality::reference); }

// The middle of the light in some columns of the middle row.
float middle_of_light(const media::Image& image, int from, int to) {
  Vec2 sum(0);
  for (int x = from; x < to; ++x) sum += Vec2(static_cast<float>(x) + 0.5F, 1) * image[{x, image.size.y / 2}].g;
  return sum.x / sum.y;
}

}  // namespace

TEST_CASE("a lamp's light falls off by the inverse square and the cosine, within its cone") {
  const Quality quality = each_quality();
  const media::Image image = test::render_frame(test::take_of(floor_scene), quality);
  CHECK(image[{40, 40}].g == Approx(0.5 * 3 / pi).epsilon(0.01));
  CHECK(image[{70, 40}].g == Approx(0.5 * 3 / pi * std::pow(2 / std::hypot(2, 1.525), 3)).epsilon(0.01));
  const media::Image spot = test::render_frame(test::take_of(floor_scene, {"environment.lamps.one.cone=60"}), quality);
  CHECK(spot[{40, 40}].g == Approx(image[{40, 40}].g));
  CHECK(spot[{65, 40}].g == 0);
}

TEST_CASE("wide lamps cast soft shadows, as the reference has them") {
  const std::vector<std::string> sets{"environment.lamps.one.width=0.6",
                                      "environment.lamps.two={position: [1, 2, 1], width: 0.3, color: [1, 0.5, 0]}",
                                      "props.plate={shape: {size: [1, 0.01, 9]}, position: [-0.5, 1, 0]}",
                                      "layout.size=[200, 40]", "render.reference_samples=512"};
  const job::Take take = test::take_of(floor_scene, sets);
  const media::Image image = test::render_frame(take, Quality::final);
  CHECK(test::decibels(image, test::render_frame(take, Quality::reference)) > 38);
  // The plate's edge halves the first lamp at x = 0, and its penumbra is as wide as the lamp.
  CHECK(image[{100, 20}].b == Approx(0.5 * image[{117, 20}].b).epsilon(0.2));
  CHECK(image[{83, 20}].b == 0);
}

TEST_CASE("a tank's front bends the view by Snell's law, and its side is a mirror") {
  const media::Image image = test::render_frame(test::take_of(post_scene), each_quality());
  const auto x_in_water = [](float column) {
    const float tangent = column / 200 - 1;
    return tangent + std::tan(std::asin(std::sin(std::atan(tangent)) / 1.333F));
  };
  const float post = middle_of_light(image, 200, 310);
  CHECK(x_in_water(post) == Approx(0.7).margin(0.005));
  CHECK(x_in_water(middle_of_light(image, 310, 400)) == Approx(1.3).margin(0.01));
  const Vec3 seems = apparent({Vec3(-1), Vec3(1)}, {0, 0, 2}, {0.7F, 0, 0});
  CHECK(200 + 200 * seems.x / (2 - seems.z) == Approx(post).margin(0.5));
}

TEST_CASE("a tank's surface is a mirror from below, and its water fades what is in it") {
  const Quality quality = each_quality();
  const auto seen = [&](const std::vector<std::string>& sets) {
    return test::render_frame(test::take_of(post_scene, sets), quality);
  };
  const media::Image upright =
      seen({"layout.size=[40, 400]", "layout.fov=11",
            "props.post={shape: {size: [1, 0.05, 0.05]}, position: [0, 0.8, 0], material: {color: [1, 0, 0]}}",
            "environment.tank.ripples=0", "environment.tank.tint=[0, 0, 0]"});
  int bars = 0;
  const auto red = [&](int y) { return upright[{20, y}].r - upright[{20, y}].g > 0.2F; };
  for (int y = 1; y < 400; ++y) bars += red(y) && !red(y - 1) ? 1 : 0;
  CHECK(bars == 2);
  const Rgb faded = test::mean(seen({"props.post.position=[0, 0, 0]", "environment.tank.absorption=[1, 0, 0]"}));
  CHECK(faded.r / faded.g == Approx(std::exp(-0.975)).epsilon(0.02));
}

TEST_CASE("caustics move over a tank's floor, and keep the light's mean") {
  const auto floor_at = [](int frame, const std::string& strength) {
    return test::render_frame(
        test::take_of(floor_scene, {"environment.tank={center: [0, 0.9, 0], size: [9, 2, 9], absorption: [0, 0, 0], "
                                    "haze: 0, ambient: [0, 0, 0], caustics: " +
                                        strength + "}",
                                    "environment.lamps.one.position=[0, 30, 0]",
                                    "layout={type: orthographic, size: [150, 150], width: 0.75}"}),
        Quality::final, frame);
  };
  const media::Image plain = floor_at(0, "0");
  const media::Image net = floor_at(0, "1");
  CHECK(test::mean(net).g == Approx(test::mean(plain).g).epsilon(0.02));
  CHECK(test::decibels(net, plain) < 20);
  CHECK(test::decibels(net, floor_at(30, "1")) < 20);
}

TEST_CASE("a sheer surface shows what is behind it, and a cut one casts the shadow of its picture") {
  const test::Folder folder;
  folder.write("cut.png", test::png_of({"wwww    "}));
  folder.write("a.mtl", "newmtl veil\nKd 0 0 0\nd 0.25\nnewmtl cut\nmap_Kd cut.png\nmap_d cut.png\n");
  const std::string sheet =
      "mtllib a.mtl\nv -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nvt 0 0\nvt 1 0\nusemtl {}\nf 1/1 2/1 3/2 4/2\n";
  for (const std::string name : {"veil", "cut"}) folder.write(name + ".obj", replaced(sheet, "{}", name));
  const Quality quality = each_quality();
  const auto seen = [&](std::vector<std::string> sets) {
    for (std::string& set : sets) set = replaced(set, "model: ", "model: " + (folder / "").string());
    return test::render_frame(test::take_of(floor_scene, sets), quality);
  };
  const media::Image bare = seen({});
  const media::Image veiled =
      seen({"props.one={model: veil.obj, position: [0, 0.1, 0], scale: 3, copies: 2, step: [0, 0.1, 0]}"});
  CHECK(test::mean(veiled).g == Approx(0.75 * 0.75 * test::mean(bare).g).epsilon(0.01));
  const media::Image shaded = seen({"props.one={model: cut.obj, position: [0, 1, 0]}"});
  CHECK(shaded[{20, 40}].g == 0);
  CHECK(shaded[{60, 40}].g == Approx(bare[{60, 40}].g));
  const media::Image alone = seen({"props={one: {model: veil.obj, scale: 3}}", "render.background=transparent",
                                   "render.reference_samples=1024", "layout.size=[8, 8]"});
  CHECK(alone.alpha[30] == Approx(0.25).margin(0.04));
}

TEST_CASE("a leaf glows with the light behind it") {
  const std::vector<std::string> sets{
      "props={plant: {shape: {type: plant, stems: 1, height: 2, width: 0.5, stalk: 0.1, lean: 0, droop: 0, sway: 0}}}",
      "camera={position: [3, 1, 3], look_at: [0, 1, 0]}",
      "environment.lamps.one={position: [-30, 1, -30], look_at: [0, 1, 0]}"};
  const job::Take take = test::take_of(floor_scene, sets);
  const media::Image image = test::render_frame(take, Quality::final);
  CHECK(test::mean(image).g > 3e-4F);
  CHECK(test::decibels(image, test::render_frame(take, Quality::reference)) > 45);
}

TEST_CASE("the stripes of swimming danios are as clean in final as in the reference") {
  const job::Take take = test::shipped_take("aquarium", {"render.reference_samples=256"});
  const Rect window{{1420, 580}, {80, 64}};
  CHECK(test::decibels(test::render_frame(take, Quality::final, 0, window),
                       test::render_frame(take, Quality::reference, 0, window)) > 36);
}

TEST_CASE("the aquarium's final is close to its reference, and a crop matches the whole") {
  const job::Take take = test::shipped_take("aquarium", {"warm_up=2", "render.reference_samples=256"});
  const Rect window{{1000, 1500}, {64, 48}};
  const media::Image image = test::render_frame(take, Quality::final, 0, window);
  CHECK(test::decibels(image, test::render_frame(take, Quality::reference, 0, window)) > 36);
  const media::Image part = test::render_frame(take, Quality::final, 0, Rect{window.origin + Int2(13, 7), {9, 9}});
  for (int step = 0; step < 9; ++step) CHECK(part[Int2(step)] == image[Int2(13, 7) + step]);
}

}  // namespace throng::render
