#include "shape/import/import.h"

#include <nlohmann/json.hpp>
#include <set>

#include "job/stager.h"
#include "support/catch.h"
#include "support/models.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng::shape {
namespace {

// The rigged rod, two metres long, as a flock of one that stands still side on.
std::string rod_scene(const std::string& keys) {
  return fmt::format(R"(
layout: {{type: orthographic, size: [64, 64], width: 3}}
camera: {{position: [5, 0, 0], look_at: [0, 0, 0], shutter: 0}}
environment: {{sky: {{color: [1, 1, 1]}}, sun: {{irradiance: 0}}}}
populations:
  rods: {{type: flock, count: 1, body: {{model: model.gltf, length: 2, forward: +x, up: +z, {}}}}}
)",
                     keys);
}

struct Rod : test::Folder {
  Rod() { test::rigged_model(*this); }

  Body body(const std::string& keys) const {
    return test::take_of(*this, rod_scene(keys)).scene().world.populations[0].value->body->build();
  }
};

// Where the vertices have gone that lay, at rest, near a point.
Vec3 moved(const Body& body, const Vertices& posed, Vec3 rest, float reach = 0.4F) {
  Box box;
  for (size_t vertex = 0; vertex < posed.positions.size(); ++vertex)
    if (glm::length(body.mesh.rest.positions[vertex] - rest) < reach) box.grow(posed.positions[vertex]);
  REQUIRE(!box.empty());
  return box.center();
}

void check_near(Vec3 point, Vec3 expected, float margin = 0.01F) {
  CAPTURE(point.x, point.y, point.z);
  CHECK(glm::length(point - expected) < margin);
}

constexpr Vec3 nose(0, 0, 1);
constexpr Vec3 tail(0, 0, -1);

}  // namespace

TEST_CASE("a model is turned, scaled and centered, and its cycle plays in place") {
  const Body body = Rod().body("clips: {cycle: Wag}");
  check_near(body.mesh.bounds().high, {0.75F, 0.25F, 1});
  check_near(body.mesh.bounds().low, {-0.75F, -0.25F, -1});
  check_near(moved(body, body.pose(body.mesh, {0, 0}), tail), tail);
  const Vertices swung = body.pose(body.mesh, {0.5F, 0});
  check_near(moved(body, swung, tail), {std::sqrt(0.75F), 0, -0.5F});
  check_near(moved(body, swung, nose), nose);
  // It still leans into a turn.
  CHECK(moved(body, body.pose(body.mesh, {0, 1}), nose).x > 0.2F);
}

TEST_CASE("a model with no clips takes the procedural bend, by its mesh or by its named spine") {
  const Body body = Rod().body(GENERATE("", "joints: {spine: [chest, hips, tail]}"));
  Box swept;
  for (int step = 0; step < 16; ++step)
    swept.grow(moved(body, body.pose(body.mesh, {static_cast<float>(step) / 16, 0}), tail));
  CHECK(swept.size().x > 0.25F);
  CHECK(swept.size().y < 0.001F);
}

TEST_CASE("named wings flap, named fins spread, and a named jaw opens") {
  const Rod rod;
  const Vec3 tip(0.75F, 0, 0.25F);
  const Body bird = rod.body("joints: {wings: [right, left]}");
  for (const float side : {1.0F, -1.0F}) {
    CHECK(moved(bird, bird.pose(bird.mesh, {0.25F, 0}), tip * Vec3(side, 1, 1)).y > 0.3F);
    CHECK(moved(bird, bird.pose(bird.mesh, {0.75F, 0}), tip * Vec3(side, 1, 1)).y < -0.2F);
  }
  const Body fish = rod.body("joints: {fins: [left, right], jaw: chest}");
  const Vertices posed = fish.pose(fish.mesh, {}, {{}, {.gape = 1, .vigor = 0}, {1, 0}});
  CHECK(moved(fish, posed, tip).z > 0.5F);
  check_near(moved(fish, posed, tip * Vec3(-1, 1, 1)), tip * Vec3(-1, 1, 1));
  CHECK(moved(fish, posed, nose).y < -0.4F);
}

TEST_CASE("in a tank a model plays the clips that it has and generated ones for the rest, with no jump between") {
  const Rod rod;
  const job::Take take = test::take_of(rod, R"(
step_rate: 240
environment: {tank: {size: [30, 8, 12]}}
populations:
  rods:
    type: tank
    count: 1
    minds: {dart: 0, hover: 4}
    body: {model: model.gltf, length: 2, forward: +x, up: +z, clips: {slow: Wag, drift: nod}}
)");
  const Body body = take.scene().world.populations[0].value->body->build();
  job::Player player(take);
  std::array<Box, clip_names.size()> noses;
  std::array<Box, clip_names.size()> tails;
  std::vector<Vec3> before;
  float longest_jump = 0;
  player.advance_to(90, [&](double /*share*/) {
    const stage::Pose pose = player.world().populations()[0].value->member(0).value().pose;
    const Posture::Play& play = pose.posture->play.value();
    const Vertices posed = body.pose(body.mesh, pose.stroke, *pose.posture);
    for (size_t vertex = 0; vertex < before.size(); ++vertex)
      longest_jump = std::max(longest_jump, glm::length(posed.positions[vertex] - before[vertex]));
    before = posed.positions;
    if (std::ranges::count(play.weights, 0.0F) + 1 < std::ssize(play.weights)) return;
    noses.at(static_cast<size_t>(play.clip))
        .grow(posed.positions.at(
            std::ranges::max_element(body.mesh.rest.positions, [](Vec3 a, Vec3 b) { return a.z < b.z; }) -
            body.mesh.rest.positions.begin()));
    tails.at(static_cast<size_t>(play.clip)).grow(posed.positions[0]);
  });
  CHECK(noses[static_cast<size_t>(Clip::drift)].size().y > 0.5F);
  CHECK(largest(noses[static_cast<size_t>(Clip::slow)].size()) < 0.001F);
  CHECK(tails[static_cast<size_t>(Clip::slow)].size().x > 0.5F);
  CHECK(tails[static_cast<size_t>(Clip::stop)].size().x > 0.02F);
  CHECK(longest_jump < 0.07F);
}

TEST_CASE("a flock of models runs textured and out of step") {
  const Rod rod;
  const job::Take flock = test::take_of(rod, rod_scene("clips: {cycle: Wag}"), {"populations.rods.count=100"});
  std::set<int> phases;
  for (const sim::Agent& agent : test::agents_at(flock, 1))
    phases.insert(static_cast<int>(8 * agent.pose.stroke.phase));
  CHECK(phases.size() == 8);

  const job::Take one = test::take_of(rod, rod_scene(""),
                                      {"populations.rods.body.swim.sweep=0",
                                       "camera={follow: {population: rods}, position: [-5, 0, 0], look_at: [0, 0, 0]}",
                                       "populations.rods.start={type: disc}", "populations.rods.size_spread=0"});
  const media::Image picture = test::render_frame(one, GENERATE(render::Quality::final, render::Quality::reference));
  // The sky is white, so what is red lacks blue.
  Vec2 redness(0);
  for (size_t pixel = 0; pixel < picture.pixels.size(); ++pixel)
    redness[pixel % 64 < 32 ? 0 : 1] += picture.pixels[pixel].r - picture.pixels[pixel].b;
  CHECK(redness.x < -80);
  CHECK(redness.y > 80);
}

TEST_CASE("a model without normals keeps its sharp edges, and is smooth elsewhere") {
  const Rod rod;
  const Mesh box = import_prop(rod / "model.gltf", Wanted::shape).mesh;
  for (const Triangle& triangle : box.triangles)
    for (const uint32_t vertex : triangle)
      CHECK(glm::dot(box.rest.normals[vertex], glm::normalize(box.area_normal(triangle))) == Approx(1));
  const Mesh roof =
      import_prop(rod.write("roof.obj", "v 0 1 0\nv 0 1 1\nv 9 0 0\nv -9 0 0\nf 1 2 3\nf 2 1 4\n"), Wanted::shape).mesh;
  for (const Triangle& triangle : roof.triangles) CHECK(roof.rest.normals[triangle[0]].y == Approx(1));
}

TEST_CASE("a texture inside the model is read too") {
  const Rod rod;
  const std::string png = test::png_of({"g"});
  auto json = nlohmann::json::parse(rod.read("model.gltf"));
  json["images"][0] = {{"bufferView", json["bufferViews"].size()}, {"mimeType", "image/png"}};
  json["bufferViews"].push_back({{"buffer", 1}, {"byteLength", png.size()}});
  json["buffers"].push_back({{"uri", rod.write("more.bin", png).filename()}, {"byteLength", png.size()}});
  CHECK(import_prop(rod.write("model.gltf", json.dump()), Wanted::looks).finishes.at(0).color_at({0, 0}, 0) ==
        Rgb(0, 1, 0));
}

TEST_CASE("OBJ and PLY models bring their colors, however their textures are named") {
  const test::Folder folder;
  std::filesystem::create_directory(folder / "textures");
  folder.write("textures/Skin.PNG", test::png_of({"gr", "bw"}));
  folder.write("a.mtl",
               "newmtl skin\nKd 0.8 0.8 0.8\nmap_Kd C:\\art\\skin.png\nnewmtl plain\nKd 0.1 0.2 0.3\nd 0.25\n");
  const Body obj = import_prop(folder.write("a.obj",
                                            "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0.25 0.75\nusemtl "
                                            "skin\nf 1/1 2/1 3/1\nusemtl plain\nf 1/1 2/1 4/1\n"),
                               Wanted::looks);
  CHECK(obj.finishes.at(obj.mesh.finishes.at(0)).color_at(obj.mesh.uvs.at(0), 0) == Rgb(0, 1, 0));
  check_near(obj.finishes.at(obj.mesh.finishes.at(1)).color_at({0, 0}, 0), {0.1F, 0.2F, 0.3F});
  CHECK(obj.sieve(obj.mesh)(1, {0, 0}) == 0.75F);
  check_near(obj.finishes[0].color_at({0.3F, 0.3F}, 2), Rgb(0.5F));

  const Body ply = import_prop(
      folder.write(
          "b.ply",
          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nproperty "
          "uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar int "
          "vertex_indices\nend_header\n0 0 0 255 128 0\n1 0 0 255 128 0\n0 1 0 255 128 0\n3 0 1 2\n"),
      Wanted::looks);
  check_near(ply.mesh.colors.at(0) * ply.finishes.at(0).color, hex_color(0xff8000));
  CHECK(import_prop(folder.write("c.obj", test::cube_model()), Wanted::looks).finishes.empty());
}

TEST_CASE("a damaged model, a missing texture or an unknown clip is named") {
  const Rod rod;
  const auto refused = [&](const std::string& keys, const std::string& message) {
    rod.write("scene.yaml", rod_scene(keys));
    test::check_refused(rod, "render scene.yaml --frames 0 -o a.png", message);
  };
  refused("clips: {cycle: Run}", "model.gltf has no clip 'Run'; its clips are Wag, Rig|Nod");
  refused("joints: {jaw: chin}", "model.gltf has no joint 'chin'; its joints are");
  std::filesystem::remove(rod / "its skin.png");
  refused("", "model.gltf: its texture 'its skin.png' is missing");
  rod.write("its skin.png", "not a picture");
  refused("", "its skin.png");
  rod.write("model.bin", rod.read("model.bin").substr(0, 100));
  refused("", "model.gltf: cannot read the model");
  rod.write("model.gltf", rod.read("model.gltf").substr(0, 300));
  refused("", "model.gltf: cannot read the model");
}

TEST_CASE("a changed texture makes a render stale") {
  const Rod rod;
  rod.write("scene.yaml", rod_scene(""));
  test::done(rod, "render scene.yaml --frames 0 -o a.png");
  rod.write("its skin.png", test::png_of({"g"}));
  CHECK_THAT(rod.throng("render scene.yaml --frames 0 -o a.png").err, has_text("populations.rods mesh is"));
}

}  // namespace throng::shape
