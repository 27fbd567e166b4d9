#include "shape/terrain.h"
#include "support/catch.h"
#include "support/played.h"

namespace throng::sim {
namespace {

constexpr float length = 0.05F;

// Beetles round one host that swims in tight circles.
constexpr const char* scene = R"(
step_rate: 30
populations:
  beetles:
    type: flock
    count: 150
    size_spread: 0
    body: {type: beetle, length: 0.05}
    start: {radius: 2}
    behaviors:
      - {type: school, repel: 0.06, align: 0.15, attract: 0.2}
      - {type: seek, bodies: [hosts], range: 30}
      - {type: land, bodies: [hosts], stay: 4, flight: 1}
  hosts:
    type: flock
    count: 1
    speed: 0.4
    turn_rate: 25
    body: {type: sculpture, length: 2, swim: {sweep: 0.15}}
    start: {radius: 0.1}
    behaviors: [{type: orbit, radii: [1, 1], axis: [0.5, 1, 0]}]
)";

struct Ground {
  shape::Placement placement;
  shape::Mesh mesh;
};

// Against the surface as it is drawn, found afresh on every step.
void check_riders(test::Played& played, const std::function<Ground()>& ground_now) {
  float furthest = 0;
  float fastest_landing = 0;
  float walked = 0;
  Vec2 upright(0);
  std::vector<Agent> before = played.agents();
  Ground was = ground_now();
  played.play_to(14, [&] {
    const Ground ground = ground_now();
    const shape::Terrain terrain(ground.mesh);
    const std::vector<Agent> now = played.agents();
    for (size_t index = 0; index < now.size(); ++index) {
      if (now[index].mode != Mode::perch) continue;
      const shape::Placement& place = now[index].pose.placement;
      const Vec3 local = ground.placement.to_local(place.position);
      const auto nearest = terrain.solid().nearest(local, infinity).value();
      furthest = std::max(furthest, std::abs(nearest.distance) * ground.placement.scale);
      const shape::Triangle& triangle = ground.mesh.triangles[nearest.triangle];
      upright += Vec2(glm::dot(place.rotation * world_up,
                               ground.placement.rotation * glm::normalize(ground.mesh.area_normal(triangle))),
                      1);
      const Vec3 spot_was = was.placement.apply(
          shape::interpolate(was.mesh.rest.positions, triangle, terrain.spot_on(nearest.triangle, local).corners));
      const float speed = 30 * glm::length(spot_was - before[index].pose.placement.position);
      if (before[index].mode == Mode::alight) fastest_landing = std::max(fastest_landing, speed);
      if (before[index].mode == Mode::perch) walked += speed;
    }
    before = now;
    was = ground;
  });
  CHECK(played.events("land").size() > 100);
  CHECK(played.events("take_off").size() > 50);
  CHECK(furthest < 0.02F * length);
  CHECK(fastest_landing < 0.25F);
  CHECK(std::abs(upright.x) / upright.y > 0.95F);
  CHECK(walked / upright.y == Approx(0.25).margin(0.04));
}

}  // namespace

TEST_CASE("riders touch down gently, and stay upright on a body that swims and turns") {
  test::Played played(test::take_of(scene, {"populations.hosts.body.lobes=3", "populations.hosts.body.depth=0.2"}));
  const shape::Body body = played.scene().world.populations[1].value->body->build();
  check_riders(played, [&] {
    const stage::Pose pose = played.agents(1).at(0).pose;
    Ground ground{pose.placement, body.mesh};
    ground.mesh.rest = body.pose(body.mesh, pose.stroke);
    return ground;
  });
}

TEST_CASE("and on a model that a cue moves and turns") {
  const test::Folder folder;
  const Path model = folder.write("ball.obj", test::ball_model());
  const job::Take take =
      test::take_of(folder, scene,
                    {fmt::format("props.ball={{model: '{}', scale: 0.7}}", model.string()),
                     "populations.beetles.behaviors.1={type: seek, props: [ball], range: 30}",
                     "populations.beetles.behaviors.2={type: land, props: [ball], stay: 4, flight: 1}",
                     "cues=[{at: 0, do: set, key: props.ball.rotation, value: [300, 200, 0], over: 14}, {at: 0, do: "
                     "set, key: props.ball.position, value: [4, 1, 0], over: 14}]"});
  test::Played played(take);
  const shape::Mesh mesh = take.scene().world.props[0].value.solid_mesh();
  check_riders(played,
               [&] { return Ground{take.scene_at(played.time() - 1.0 / 30).world.props[0].value.whole(), mesh}; });
}

TEST_CASE("riders take off when their host goes") {
  test::Played played(test::take_of(scene, {"cues=[{at: 5, do: set, key: populations.hosts.count, value: 0}]"}));
  played.play_to(5);
  CHECK(measure(played.agents()).modes[static_cast<size_t>(Mode::perch)] > 30);
  played.play_to(6);
  CHECK(measure(played.agents()).modes[static_cast<size_t>(Mode::cruise)] == 150);
  CHECK_THROWS_WITH(test::take_of(scene, {"populations.beetles.behaviors.land.bodies=beetles"}),
                    has_text("beetles cannot land on beetles"));
}

TEST_CASE("a walk goes straight over a box's edges, and turns back at a sheet's rim") {
  const auto terrain_of = [](const std::string& shape) {
    return shape::Terrain(
        test::take_of("props: {a: {shape: " + shape + "}}").scene().world.props[0].value.solid_mesh());
  };
  const auto walk = [](const shape::Terrain& terrain, Vec3 from, float distance) {
    shape::Terrain::Spot spot = terrain.spot_on(terrain.solid().nearest(from, 1).value().triangle, from);
    Vec3 way(1, 0, 0);
    spot = terrain.walk(terrain.mesh().rest.positions, spot, way, distance);
    return shape::interpolate(terrain.mesh().rest.positions, terrain.mesh().triangles[spot.triangle], spot.corners);
  };
  CHECK(glm::length(walk(terrain_of("{type: box}"), {0.1, 0.5, 0.2}, 2) - Vec3(-0.1, -0.5, 0.2)) < 1e-4F);
  CHECK(glm::length(walk(terrain_of("{type: plane}"), {0.1, 0, 0.2}, 1) - Vec3(-0.1, 0, 0.2)) < 1e-4F);
}

}  // namespace throng::sim
