#include "base/parallel.h"
#include "shape/ply.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

// A scene beside the three test models, and 400 placements in a ball of radius 1.5.
media::Image picture(const std::string& yaml, Quality quality, const std::vector<std::string>& sets = {}) {
  const test::Folder folder;
  folder.write("ball.obj", test::ball_model());
  folder.write("cube.obj", test::cube_model());
  folder.write("square.obj", test::square_model());
  std::vector<shape::PlyRow> rows;
  for (uint32_t id = 0; id < 400; ++id) {
    const Key key(id);
    rows.push_back({{key.on_sphere() * (1.5F * std::cbrt(key.uniform())),
                     shape::rotation_from_angles(360.0F * key.with(1).in_cube()), 0.1F}});
  }
  folder.write("many.ply", shape::encode_placements(rows));
  return test::render_frame(test::take_of(folder, yaml, sets), quality);
}

double final_decibels(const std::string& yaml, const std::vector<std::string>& sets = {}) {
  return test::decibels(picture(yaml, Quality::final, sets), picture(yaml, Quality::reference, sets));
}

const char* const furnace = R"(
layout: {size: [64, 48], fov: 50}
camera: {position: [0, 1, 5], look_at: [0, 0, 0]}
environment: {sky: {color: [1, 1, 1]}, sun: {irradiance: 0}}
render: {bounces: 60, reference_samples: 64}
props:
  one: {model: ball.obj, scale: 0.7, material: &white {type: matte, color: [1, 1, 1]}}
  many: {model: ball.obj, placements: many.ply, material: *white}
)";

const char* const still_life = R"(
layout: {size: [240, 160], fov: 50}
camera: {position: [3, 2.5, 4], look_at: [0, 0.3, 0]}
environment: {sun: {toward: [-1, 1, 0.4], irradiance: 2, angle: 2}}
render: {bounces: 2}
props:
  floor: {model: square.obj, scale: 12, material: {color: [0.7, 0.7, 0.7]}}
  box: {model: cube.obj, position: [-0.8, 0.5, 0], rotation: [25, 0, 0], material: {color: [0.8, 0.1, 0.1]}}
  ball: {model: ball.obj, position: [0.9, 0.6, 0.3], scale: 0.6, material: {color: [0.2, 0.7, 0.3]}}
)";

// Fat bodies that overlap are the probes' worst case.
const char* const cloud = R"(
layout: {size: [320, 200], fov: 45}
camera: {position: [0, 0.5, 4], look_at: [0, 0, 0]}
render: {bounces: 0, reference_samples: 128}
props:
  many: {model: ball.obj, placements: many.ply, material: {color: [0.8, 0.6, 0.4]}}
)";

job::Take small_boil_up(std::vector<std::string> sets = {}) {
  sets.insert(sets.begin(),
              {"warm_up=1", "populations.pilchard.count=6000", "camera.position=[0, 0, 1]", "layout.size=[1290, 200]"});
  return test::shipped_take("bait-ball", sets);
}

}  // namespace

TEST_CASE("white bodies vanish in a white furnace") {
  const Quality quality = GENERATE(Quality::reference, Quality::final);
  const std::string material =
      GENERATE("{type: matte, color: [1, 1, 1]}", "{type: silvery, mirror: 0.7, roughness: 0.5}");
  const media::Image image =
      picture(furnace, quality, {"props.one.material=" + material, "props.many.material=" + material});
  CHECK(test::mean(image).g == Approx(1).epsilon(quality == Quality::reference ? 0.002 : 0.015));
  // With no bounces the same bodies shade each other, so it is not an empty picture that passes.
  CHECK(test::mean(picture(furnace, quality, {"render.bounces=0"})).g < 0.9F);
}

TEST_CASE("a lit floor has the radiance that the cosine law gives") {
  const media::Image image = picture(R"(
layout: {size: [8, 8], fov: 10}
camera: {position: [0, 3, 0], look_at: [0, 0, 0]}
environment: {sky: {color: [0.1, 0.2, 0.3]}, sun: {toward: [3, 4, 0], irradiance: 2}}
props: {floor: {model: square.obj, scale: 5, material: {color: [0.5, 0.5, 0.5]}}}
)",
                                     GENERATE(Quality::draft, Quality::final, Quality::reference));
  CHECK(glm::length(test::mean(image) - 0.5F * (Rgb(0.1F, 0.2F, 0.3F) + 2 * 0.8F / pi)) < 1e-3F);
}

TEST_CASE("final matches the reference on scenery") {
  CHECK(final_decibels(still_life) > 38);
  CHECK(final_decibels(still_life, {"props.ball.material={type: silvery, roughness: 0.15}"}) > 35);
  CHECK(test::decibels(picture(still_life, Quality::final), picture(still_life, Quality::final, {"render.bounces=0"})) <
        30);
}

TEST_CASE("no light leaks under a thin wall") {
  const int turn = GENERATE(20, 21, 65, 67, 81, 89);
  CAPTURE(turn);
  const media::Image image = picture(R"(
layout: {size: [160, 120], fov: 100}
camera: {position: [0, 0, 0.5], look_at: [1, -1, -1]}
props:
  shed: {shape: {type: box, size: [2.1, 4, 2.1]}}
  ground: {shape: {type: plane, size: [20, 1, 20]}, position: [0, -1, 0]}
)",
                                     Quality::final, {fmt::format("props.shed.rotation=[{}, 0, 0]", turn)});
  CHECK(test::mean(image).g < 1e-5F);
}

TEST_CASE("final matches the reference on a crowd, with and without bounces and a floor") {
  CHECK(final_decibels(cloud) > 31);
  CHECK(final_decibels(cloud, {"render.bounces=3"}) > 31);
  const std::string floored = std::string(cloud) + "  floor: {model: square.obj, scale: 9, position: [0, -1.6, 0]}";
  CHECK(final_decibels(floored, {"render.bounces=1"}) > 30);
}

TEST_CASE("final matches the reference on silvery fish in water") {
  const job::Take take = small_boil_up({"layout.size=[5160, 800]"});
  const Rect crop{{2400, 300}, {160, 120}};
  const media::Image fast = test::render_frame(take, Quality::final, 0, crop);
  const media::Image truth = test::render_frame(take, Quality::reference, 0, crop);
  CHECK(test::decibels(fast, truth) > 31);
  CHECK(luminance(test::mean(fast)) == Approx(luminance(test::mean(truth))).epsilon(0.04));
}

TEST_CASE("the far members of a large crowd, which have no probes, still shade one another") {
  const std::string yaml = R"(
layout: {size: [256, 192], fov: 20}
camera: {position: [0, 0, 9], look_at: [0, 0, 0], shutter: 0}
environment: {sky: {color: [1, 1, 1]}, sun: {irradiance: 0}}
render: {bounces: 0, reference_samples: 16, background: transparent}
warm_up: 0
populations: {fish: {type: flock, count: 50000, start: {density: 120}, material: {type: matte, color: [1, 1, 1]}}}
)";
  // These, just behind the eye, take all the probes.
  const std::vector<std::string> decoys{
      "populations.decoys={type: flock, count: 30000, start: {center: [0, 0, 12], radius: 1}}"};
  const float truth = test::mean(picture(yaml, Quality::reference, decoys)).g;
  CHECK(test::mean(picture(yaml, Quality::final, decoys)).g == Approx(truth).epsilon(0.06));
  CHECK(test::mean(picture(yaml, Quality::final)).g ==
        Approx(test::mean(picture(yaml, Quality::reference)).g).epsilon(0.06));
}

TEST_CASE("bodies thinner than a pixel keep their share of the light") {
  const std::vector<std::string> far{
      "camera.position=[0, 0, 200]",     "layout.size=[100, 100]",           "layout.fov=15",
      "environment.sky.color=[0, 0, 0]", "environment.sun.toward=[0, 0, 1]", "props.many.scale=4"};
  const media::Image fast = picture(cloud, Quality::final, far);
  const media::Image truth = picture(cloud, Quality::reference, far);
  CHECK(test::mean(fast).r == Approx(test::mean(truth).r).epsilon(0.03));
}

TEST_CASE("an open shutter smears a body along its path") {
  const std::string yaml = R"(
layout: {size: [200, 200], fov: 30}
camera: {position: [0, 0, 3], shutter: 1}
environment: {sky: {color: [1, 1, 1]}}
populations: {fish: {type: flock, count: 12, speed: 5, start: {radius: 0.5}, material: {type: matte, color: [0, 0, 0]}}}
)";
  const auto touched = [](const media::Image& image) {
    return std::ranges::count_if(image.pixels, [](Rgb pixel) { return pixel.g < 0.99F; });
  };
  const media::Image blurred = picture(yaml, Quality::final);
  const media::Image sharp = picture(yaml, Quality::final, {"camera.shutter=0"});
  CHECK(touched(blurred) > touched(sharp) * 3 / 2);
  CHECK(1 - test::mean(blurred).g == Approx(1 - test::mean(sharp).g).epsilon(0.1));
  CHECK(test::decibels(blurred, picture(yaml, Quality::reference)) > 40);
}

TEST_CASE("the school's shadow cuts the light in the water") {
  const std::string yaml = R"(
layout: {size: [16, 16], fov: 20}
environment: {sky: {color: [0, 0, 0]}, sun: {toward: [0, 1, 0]}, water: {specks: 0, shafts: 0}}
props: {roof: {model: square.obj, scale: 8, position: [0, 3, -3]}}
)";
  const float shaded = test::mean(picture(yaml, Quality::final)).g;
  CHECK(shaded < 0.75F * test::mean(picture(yaml, Quality::final, {"props.roof.position=[0, 3, 50]"})).g);
  CHECK(shaded == Approx(test::mean(picture(yaml, Quality::reference)).g).epsilon(0.05));
}

TEST_CASE("pixels are the same on any number of threads, and in a crop") {
  const job::Take take = small_boil_up();
  set_thread_count(1);
  const media::Image whole = test::render_frame(take, Quality::final, 3);
  const media::Image scenery = picture(still_life, Quality::final);
  set_thread_count(40);
  CHECK((test::render_frame(take, Quality::final, 3).pixels == whole.pixels));
  CHECK((picture(still_life, Quality::final).pixels == scenery.pixels));
  set_thread_count(0);

  const Rect crop{{301, 37}, {333, 111}};
  const media::Image part = test::render_frame(take, Quality::final, 3, crop);
  int differing = 0;
  for (int y = 0; y < crop.size.y; ++y)
    for (int x = 0; x < crop.size.x; ++x) differing += part[{x, y}] == whole[crop.origin + Int2(x, y)] ? 0 : 1;
  CHECK(differing == 0);
}

TEST_CASE("scenes at the edges of what is allowed render without NaN") {
  const std::string set =
      GENERATE("populations.pilchard.count=0", "populations.pilchard.count=1", "populations.pilchard.start={radius: 0}",
               "environment.water.scatter=[0, 0, 0]", "environment.water={absorption: [0, 0, 0], scatter: [0, 0, 0]}",
               "environment.water.surface=1e5", "environment.sun.toward=[0, -1, 0]", "camera.look_at=[0, 9, 1]",
               "populations.pilchard.material.roughness=0", "camera.position=[90000, 0, 0]", "layout.size=[1, 1]");
  CAPTURE(set);
  const job::Take take = small_boil_up(
      {"warm_up=0", "populations.pilchard.count=300", "layout.size=[120, 40]", "render.reference_samples=2", set});
  for (const Quality quality : {Quality::draft, Quality::reference})
    CHECK(std::isfinite(luminance(test::mean(test::render_frame(take, quality)))));
}

}  // namespace throng::render
