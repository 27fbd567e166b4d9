#include "config/yaml.h"
#include "shape/collider.h"
#include "shape/fish.h"
#include "shape/import/import.h"
#include "shape/ply.h"
#include "shape/pose_bank.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::shape {
namespace {

// Where the point of the spine that lies `along` from the nose has gone.
Vec3 spine_point(const Spine& spine, Stroke stroke, int joint) {
  return spine.pose(stroke)[joint].apply(Vec3(0, 0, (0.5F - static_cast<float>(joint) / 20) * spine.length));
}

float phase_of_widest_swing(int joint) {
  float best = 0;
  for (int step = 0; step < 200; ++step) {
    const float phase = static_cast<float>(step) / 200;
    if (spine_point({}, {phase, 0}, joint).x > spine_point({}, {best, 0}, joint).x) best = phase;
  }
  return best;
}

std::vector<Placement> placements_from(const std::string& bytes) {
  return read_placements(test::Folder().write("a.ply", bytes));
}

}  // namespace

TEST_CASE("a wave runs from head to tail, growing as it goes") {
  CHECK(fraction(phase_of_widest_swing(20) - phase_of_widest_swing(15)) ==
        Approx(0.25 / Spine().wavelength).margin(0.03));
  const float tail = spine_point({}, {phase_of_widest_swing(20), 0}, 20).x;
  CHECK(2 * tail == Approx(Spine().sweep).epsilon(0.1));
  CHECK(spine_point({}, {phase_of_widest_swing(3), 0}, 3).x < 0.2F * tail);
}

TEST_CASE("a spine keeps its length in every pose, and a bend lays it on a circle") {
  for (uint64_t trial = 0; trial < 20; ++trial) {
    const Stroke stroke{Key(trial).uniform(), Key(trial).with(1).between(-1.5F, 1.5F)};
    for (int joint = 1; joint <= 20; ++joint)
      CHECK(glm::length(spine_point({}, stroke, joint) - spine_point({}, stroke, joint - 1)) ==
            Approx(0.05).epsilon(1e-3));
    const Stroke banked = pose_bank::stroke(pose_bank::slot(stroke));
    CHECK(std::abs(banked.bend - stroke.bend) <= 0.0501F);
    CHECK(std::abs(fraction(banked.phase - stroke.phase + 0.5F) - 0.5F) <= 0.0157F);
  }
  for (int joint = 0; joint <= 20; ++joint)
    CHECK(glm::length(spine_point({.sweep = 0}, {0, 0.5F}, joint) - Vec3(2, 0, 0)) == Approx(2).epsilon(1e-3));
}

TEST_CASE("a fish has the size that its parameters give, with a dark back and a bright flank") {
  Fish fish;
  fish.length = 2;
  const Body body = fish.build();
  CHECK(body.mesh.bounds().size().z == Approx(2).epsilon(0.01));
  CHECK(body.close_up->triangles.size() > 3 * body.mesh.triangles.size());
  const Fish::Section deepest = fish.section(fish.outline.deepest);
  CHECK(deepest.top - deepest.bottom == Approx(fish.outline.height));
  const auto brightness = [&](float along, float height) {
    return luminance(body.markings->at(flank_uv(fish, along, height), 0).color);
  };
  CHECK(brightness(0.4F, 0.95F * deepest.top) < 0.1F);
  CHECK(brightness(0.4F, 0.3F * deepest.bottom) > 0.6F);
  CHECK(brightness(fish.eye.at, 0.2F * fish.section(fish.eye.at).top) < 0.02F);
}

TEST_CASE("any fish within the parameters' ranges is made of finite numbers") {
  for (uint64_t trial = 0; trial < 60; ++trial) {
    Fish fish;
    Key key(trial);
    const auto draw = [&](auto& part) {
      config::Table table;
      part.describe(table);
      for (const config::Parameter& parameter : table.parameters()) {
        if (parameter.type != "number") continue;
        key = key.with(1);
        // A third of the draws land on each end of the range.
        const double value = std::lerp(*parameter.lowest, *parameter.highest, saturate(key.between(-1, 2)));
        parameter.read(config::Node::scalar(fmt::format("{}", value), {}), {});
      }
    };
    std::apply([&](auto&... parts) { (draw(parts), ...); },
               std::tie(fish, fish.outline, fish.tail, fish.dorsal, fish.anal, fish.pectoral, fish.swim));
    const Mesh mesh = fish_mesh(fish, 1);
    const Vertices posed = skin(mesh.rest, mesh.bindings, fish.spine().pose({0.3F, 1.5F}));
    float sum = 0;
    for (size_t vertex = 0; vertex < posed.positions.size(); ++vertex)
      sum += glm::dot(posed.positions[vertex], posed.normals[vertex]);
    CHECK(std::isfinite(sum));
  }
}

TEST_CASE("a collider's nearest point is on its surface") {
  const auto* const yaml =
      GENERATE("{type: sphere, center: [1, 0, 0], radius: 2}", "{type: box, center: [1, 0, 0], size: [4, 2, 3]}");
  const auto solid = config::read<std::shared_ptr<const Collider>>(config::parse_yaml(yaml, ""), {}, collider_kinds());
  CHECK(solid->nearest({4, 0, 0}).distance == 1);
  CHECK(solid->nearest({2.5, 0, 0}).distance == -0.5);
  for (uint64_t trial = 0; trial < 200; ++trial) {
    const Vec3 point = 8.0F * Key(trial).in_cube() - 4.0F;
    const Collider::Nearest wall = solid->nearest(point);
    CHECK(solid->nearest(point - wall.outward * wall.distance).distance == Approx(0).margin(1e-5));
  }
}

TEST_CASE("placements come back as they were written") {
  const std::vector<PlyRow> rows{{{{1, 2, 3}, rotation_from_angles({90, 0, 0}), 2}, {4, 5, 6}, 7}, {}};
  const std::vector<Placement> read = placements_from(encode_placements(rows));
  REQUIRE(read.size() == 2);
  CHECK(glm::length(read[0].apply(Vec3(0, 0, 1)) - Vec3(3, 2, 3)) < 1e-6F);
  CHECK(read[1] == Placement{});
}

TEST_CASE("placements are read in the other forms that PLY allows") {
  using namespace std::string_literals;
  const Placement expected{{1, 2, -3}};
  CHECK(
      placements_from(
          "ply\r\nformat ascii 1.0\r\ncomment hi\r\nelement face 1\r\nproperty list uchar int v\r\nelement vertex 1\r\n"
          "property uchar red\r\nproperty double z\r\nproperty float x\r\nproperty int y\r\nend_header\r\n"
          "2 7 7\r\n255 -3.0 1e0 2\r\n") == std::vector{expected});
  CHECK(placements_from("ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty float32 x\nproperty ushort y\n"
                        "property char z\nend_header\n\x3f\x80\0\0\0\x02\xfd"s) == std::vector{expected});
}

TEST_CASE("bad placements are refused with the cause") {
  const std::string start = "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n";
  CHECK_THROWS_WITH(placements_from("hello\n"), has_text("a.ply: it is not a PLY file"));
  CHECK_THROWS_WITH(placements_from(start + "end_header\n"), has_text("no 'z' property"));
  CHECK_THROWS_WITH(placements_from(start + "property float z\nproperty float qx\nend_header\n"),
                    has_text("no 'qy' property"));
  CHECK_THROWS_WITH(placements_from(start + "property float z\nend_header\n1 2 3\n4"),
                    has_text("ends early, in row 2"));
  CHECK_THROWS_WITH(placements_from(start + "property float z\nend_header\n1 nan 3\n"), has_text("'y' in row 1"));
}

TEST_CASE("an imported model keeps its creases and rounds its curves") {
  const test::Folder folder;
  const Mesh cube = import_prop(folder.write("cube.obj", test::cube_model()), Wanted::shape).mesh;
  CHECK(cube.triangles.size() == 12);
  for (const Vec3 normal : cube.rest.normals) CHECK(largest(glm::abs(normal)) == Approx(1));
  const Mesh ball = import_prop(folder.write("ball.obj", test::ball_model()), Wanted::shape).mesh;
  for (const Triangle& triangle : ball.triangles)
    CHECK(glm::dot(ball.rest.normals[triangle[0]], ball.rest.positions[triangle[0]]) > 0.995F);
  CHECK_THROWS_WITH(import_prop(folder.write("empty.obj", "# nothing here at all, not even a vertex\n"), Wanted::shape),
                    has_text("empty.obj"));
}

}  // namespace throng::shape
