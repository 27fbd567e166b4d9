#include "shape/fish.h"
#include "sim/tank/confines.h"
#include "support/aquarium.h"
#include "support/catch.h"

namespace throng::sim {
namespace {

// A species' real mesh, which its hull only stands for.
struct Species {
  explicit Species(const PopulationPlan& plan) {
    const auto& fish = dynamic_cast<const shape::Fish&>(*plan.body);
    body = {shape::fish_mesh(fish, 1), {}, fish.spine(), {}, true, shape::fish_limbs(fish)};
    width = fish.outline.width * fish.length;
  }

  // The trunk comes first in a fish's mesh.
  shape::Mesh trunk(const stage::Pose& pose) const {
    constexpr size_t rings = 17;
    constexpr size_t sides = 12;
    shape::Mesh mesh;
    mesh.rest.positions = body.pose(body.mesh, pose.stroke, *pose.posture).positions;
    mesh.rest.positions.resize((rings + 1) * sides);
    for (Vec3& position : mesh.rest.positions) position = pose.placement.apply(position);
    mesh.triangles.assign(body.mesh.triangles.begin(), body.mesh.triangles.begin() + 2 * rings * sides);
    return mesh;
  }

  shape::Body body;
  float width;
};

float depth_in(const shape::Solid& solid, const shape::Placement& place, const shape::Mesh& mesh) {
  float deepest = 0;
  for (const Vec3 position : mesh.rest.positions) {
    const Vec3 point = place.to_local(position);
    const auto found = solid.bounds().contains(point) ? solid.nearest(point, 0.02F / place.scale) : std::nullopt;
    // A trunk is open at the tail, where the nearest face alone cannot tell inside from out.
    if (found && found->distance < 0 && solid.hit(point, -found->outward, infinity))
      deepest = std::max(deepest, -found->distance * place.scale);
  }
  return deepest;
}

// Watches a tank's real meshes, and the rocks as they are drawn.
class Warden {
 public:
  explicit Warden(const test::Aquarium& tank) : tank_(tank) {
    for (const auto& population : tank.scene().world.populations) species_.emplace_back(*population.value);
    const stage::Props& props = tank.scene().world.props;
    for (const auto& prop : props)
      if (!prop.value.fixture->sways())
        rocks_.emplace_back(shape::Solid(prop.value.fixture->build(0).mesh),
                            prop.value.placed(prop.value.arrangement(props)));
  }

  void watch() {
    std::vector<Seen> all;
    for (size_t population = 0; population < species_.size(); ++population) {
      const std::vector<Hull> hulls = tank_.tank(population).hulls();
      for (const Swimmer& fish : tank_.tank(population).swimmers()) all.push_back({population, fish, hulls[fish.id]});
    }
    anchors_.resize(all.size(), Vec4(infinity));
    for (size_t index = 0; index < all.size(); ++index) {
      watch_progress(all[index].fish, anchors_[index]);
      watch_walls(all[index]);
      for (size_t other = 0; other < index; ++other) watch_pair(all[index], all[other]);
    }
  }

  // In metres, but the overlap in widths of the narrower fish.
  float into_walls = 0;
  float overlap = 0;
  float longest_stay = 0;
  int touches = 0;
  int recalls = 0;
  std::array<int, mode_names.size()> modes{};
  std::array<int, shape::clip_names.size()> clips{};

 private:
  struct Seen {
    size_t population;
    const Swimmer& fish;
    Hull hull;
  };

  shape::Mesh trunk_of(const Seen& seen) const {
    return species_[seen.population].trunk(tank_.tank(seen.population).member(seen.fish.id).value().pose);
  }

  // It has got somewhere once it is half a length from where it was.
  void watch_progress(const Swimmer& fish, Vec4& anchor) {
    const auto now = static_cast<float>(tank_.time());
    if (!(glm::length(fish.bearing.position - Vec3(anchor)) < 0.5F * fish.length))
      anchor = {fish.bearing.position, now};
    longest_stay = std::max(longest_stay, now - anchor.w);
    ++modes.at(static_cast<size_t>(fish.notion.mode));
    ++clips.at(static_cast<size_t>(fish.bearing.clips.current()));
    recalls += fish.notion.retreat == 0.8F ? 1 : 0;
  }

  void watch_walls(const Seen& seen) {
    const Company& company = tank_.world().company();
    const float near = 0.03F * seen.hull.length;
    if (Confines(company, seen.hull.bounds().grown(near)).clearance(seen.hull, near).width >= near &&
        tank_.world().next_step() % 60 != 0)
      return;
    const shape::Mesh trunk = trunk_of(seen);
    const Box box = trunk.bounds();
    into_walls = std::max({into_walls, largest(company.tank.low - box.low), largest(box.high - company.tank.high)});
    for (const auto& [solid, places] : rocks_)
      for (const shape::Placement& place : places)
        if (glm::length(place.position - box.center()) <
            glm::length(solid.bounds().size()) * place.scale + seen.hull.length)
          into_walls = std::max(into_walls, depth_in(solid, place, trunk));
  }

  void watch_pair(const Seen& a, const Seen& b) {
    const float near = 0.02F * (a.hull.length + b.hull.length);
    if (glm::length(a.fish.bearing.position - b.fish.bearing.position) > 50 * near ||
        gap_of(a.hull, b.hull, near).width >= near)
      return;
    ++touches;
    const shape::Mesh one = trunk_of(a);
    const shape::Mesh other = trunk_of(b);
    const float depth = std::max(depth_in(shape::Solid(one), {}, other), depth_in(shape::Solid(other), {}, one));
    overlap = std::max(overlap, depth / std::min(species_[a.population].width, species_[b.population].width));
  }

  const test::Aquarium& tank_;
  std::vector<Species> species_;
  std::vector<std::pair<shape::Solid, std::vector<shape::Placement>>> rocks_;
  // Where each last got to, and when.
  std::vector<Vec4> anchors_;
};

void check_sixty_fish(double seconds, int seed) {
  test::Aquarium tank(test::shipped_take(
      "aquarium",
      {"warm_up=0", "populations.tangs.count=8", "populations.danios.count=42", "populations.clownfish.count=5",
       "populations.angelfish.count=5", "cues=[{at: 20, do: feed}, {at: 900, do: feed, position: [-0.9, 1, -0.4]}]"},
      seed));
  Warden warden(tank);
  warden.watch();
  tank.play_to(seconds, [&] {
    if (tank.world().next_step() % 2 == 0) warden.watch();
  });
  CAPTURE(seed, warden.modes, warden.clips, warden.recalls, warden.touches, tank.events("graze").size(),
          tank.events("eat").size());
  CHECK(warden.into_walls == 0);
  CHECK(warden.overlap < 0.1F);
  CHECK(warden.longest_stay < 10);
  CHECK(warden.touches > 0);
  CHECK(*std::ranges::min_element(warden.clips) > 0);
  for (const Mode mode : {Mode::cruise, Mode::hover, Mode::shoal, Mode::dart, Mode::graze, Mode::feed})
    CHECK(warden.modes.at(static_cast<size_t>(mode)) > 0);
}

}  // namespace

TEST_CASE("sixty fish keep out of the glass, the rocks and each other, and none is stuck") { check_sixty_fish(60, 1); }

TEST_CASE("and so for an hour", "[.soak]") { check_sixty_fish(3600, 2); }

TEST_CASE("a hull's gap is never wider than it truly is, and seldom narrower") {
  const auto hull_of = [](Key key) {
    const Mat3 axes = basis_along(key.with("way").on_sphere());
    const Vec3 at = key.in_cube();
    return Hull{0,
                {{{at + 0.4F * axes[2], 0.04F, 0.04F}, {at, 0.07F, 0.4F}, {at - 0.5F * axes[2], 0.05F, 0.15F}}},
                axes[1],
                Vec3(0),
                1};
  };
  const auto points_of = [](const Hull& hull) {
    std::vector<Vec3> points;
    for (uint64_t index = 0; index < 3000; ++index) {
      const Hull::Ball& end = hull.balls[index % 2 * 2];
      const float share = saturate(Key(index).between(-0.3F, 1.3F));
      const Vec3 way = Key(index).on_sphere();
      const auto on = [&](const Hull::Ball& ball) {
        return ball.center + way * ball.inner + hull.up * (glm::dot(way, hull.up) * (ball.outer - ball.inner));
      };
      points.push_back(glm::mix(on(hull.balls[1]), on(end), share));
    }
    return points;
  };
  for (uint64_t trial = 0; trial < 25; ++trial) {
    const Hull a = hull_of(Key(trial).with(0));
    const Hull b = hull_of(Key(trial).with(1));
    float least = infinity;
    const std::vector<Vec3> others = points_of(b);
    for (const Vec3 one : points_of(a))
      for (const Vec3 other : others) least = std::min(least, length_squared(one - other));
    const float gap = gap_of(a, b, infinity).width;
    CHECK(gap <= std::sqrt(least));
    CHECK(std::max(gap, 0.0F) > std::sqrt(least) - 0.04F);
  }
}

TEST_CASE("two tangs pass side by side where their outer spheres would not fit") {
  test::Aquarium tank = test::Aquarium::of_tangs(2,
                                                 "{position: [-0.4, 0.505, 0], heading: 90, goal: [0.8, 0.505, 0]}, "
                                                 "{position: [0.4, 0.505, 0], heading: -90, goal: [-0.8, 0.505, 0]}",
                                                 {"environment.tank.size=[1.9, 0.22, 0.11]"});
  const float outer = tank.tank().hulls()[0].balls[1].outer;
  REQUIRE(2 * outer > 0.11F);
  std::optional<Vec3> abreast;
  tank.play_to(10, [&] {
    const Vec3 apart = tank.fish(0).bearing.position - tank.fish(1).bearing.position;
    if (!abreast && apart.x > 0) abreast = apart;
  });
  CHECK(glm::length(abreast.value()) < outer);
  CHECK(tank.fish(0).bearing.position.x > 0.3F);
  CHECK(tank.fish(1).bearing.position.x < -0.3F);
}

TEST_CASE("a fish turns before it meets the glass or a rock, and without foresight it does not") {
  const auto bumps = [](const std::string& foresight) {
    test::Aquarium tank =
        test::Aquarium::of_tangs(1, "{position: [-0.6, 0.5, 0], heading: 90, goal: [3, 0.5, 0]}",
                                 {"props={rock: {shape: {type: rock, size: [0.3, 0.9, 0.3]}, position: [0, 0.4, 0]}}",
                                  "populations.tangs.speed=2", "populations.tangs.foresight=" + foresight});
    int count = 0;
    tank.play_to(20, [&] {
      const Company& company = tank.world().company();
      count += Confines(company, company.tank).clearance(tank.tank().hulls()[0], 0.01F).width < 0.001F ? 1 : 0;
    });
    return count;
  };
  CHECK(4 * bumps("1.3") < bumps("0"));
}

TEST_CASE("a tang grazes nose down with its mouth on the sand, and backs away") {
  test::Aquarium tank = test::Aquarium::of_tangs(1, "{position: [0, 0.3, 0]}",
                                                 {"props={sand: {shape: {type: sand, size: [1.9, 0.06, 0.9]}}}",
                                                  "populations.tangs.minds={cruise: 1, hover: 0, dart: 0, graze: 5}"});
  const Species tang(*tank.scene().world.populations[0].value);
  const shape::Solid sand(tank.scene().world.props[0].value.fixture->build(0).mesh);
  float nearest = infinity;
  float pitch = 0;
  float backward = 0;
  tank.play_to(40, [&] {
    const Agent agent = tank.tank().member(0).value();
    const Vec3 forward = agent.pose.placement.rotation * Vec3(0, 0, 1);
    const float gap = sand.nearest(tang.trunk(agent.pose).rest.positions[0], infinity).value().distance;
    if (gap < nearest) pitch = std::asin(forward.y);
    nearest = std::min(nearest, gap);
    backward = std::max(backward, -glm::dot(agent.velocity, forward));
  });
  CHECK(nearest == Approx(0.001).margin(0.001));
  CHECK(pitch < radians(-50));
  CHECK(backward > 0.03F);
  CHECK(tank.events("graze").size() >= 2);
}

TEST_CASE("every species comes to a feed cue and eats") {
  test::Aquarium tank(
      test::shipped_take("aquarium", {"warm_up=0", "cues=[{at: 5, do: feed, position: [0.2, 1.01, 0.2]}]"}));
  tank.play_to(5);
  CHECK(tank.events("eat").empty());
  tank.play_to(30);
  for (const auto& population : tank.world().populations()) {
    const std::vector<Event>& eaten = tank.events("eat");
    CAPTURE(population.name);
    CHECK(std::ranges::count_if(eaten, [&](const Event& event) { return event.population == population.name; }) >=
          std::ssize(population.value->agents(1)));
  }
  for (const Event& event : tank.events("eat"))
    CHECK(glm::length(Vec2(event.position.x, event.position.z) - 0.2F) < 0.15F);
}

TEST_CASE("danios shoal, and only because they choose to") {
  const auto spread = [](const std::string& weight) {
    test::Aquarium tank(test::shipped_take("aquarium", {"populations.danios.minds.shoal=" + weight}));
    float sum = 0;
    for (int second = 1; second <= 20; ++second) {
      tank.play_to(second);
      sum += tank.world().company().named("danios").radius / 20;
    }
    return sum;
  };
  CHECK(spread("8") < 0.65F * spread("0"));
}

TEST_CASE("a tank takes a change of count, and a rock that a cue moves through it") {
  test::Aquarium tank = test::Aquarium::of_tangs(
      3, "",
      {"props={rock: {shape: {type: rock, size: [0.3, 0.5, 0.3]}, position: [-0.6, 0.5, 0]}}",
       "cues=[{at: 1, do: set, key: populations.tangs.count, value: 9}, {at: 2, do: set, key: props.rock.position, "
       "value: [0.6, 0.5, 0], over: 6}, {at: 9, do: set, key: populations.tangs.count, value: 2}]"});
  float deepest = 0;
  tank.play_to(8.5, [&] {
    const Company& company = tank.world().company();
    for (const Hull& hull : tank.tank().hulls())
      deepest = std::max(deepest, -Confines(company, company.tank).clearance(hull, 0).width);
  });
  CHECK(deepest < 0.002F);
  CHECK(tank.tank().count() == 9);
  tank.play_to(10);
  CHECK(tank.tank().count() == 2);
}

TEST_CASE("a tank that cannot be is refused with the cause") {
  const auto refused = [](const std::string& set, const std::string& message) {
    CHECK_THROWS_WITH(test::hash_at(test::shipped_take("aquarium", {"warm_up=0", "cues=[]", set}), 0),
                      has_text(message));
  };
  refused("environment={}", "tangs needs environment.tank to swim in");
  refused("environment.water={}", "environment.tank cannot be given with water");
  refused("environment.tank.size=[2, 0.1, 1]", "these fish do not fit in the tank");
  refused("populations.tangs.places=[{position: [5, 0, 0]}]", "outside the tank");
  refused("cues=[{at: 1, do: feed, position: [0, 3, 0]}]", "must be within the tank's water");
  refused("props.pebbles.scatter.on=snad", "did you mean 'sand'?");
  refused("populations.tangs.body.outline.top=[[0.5, 0], [0.2, 1]]", "in rising order");
  refused("populations.tangs.body.outline.top=[[0, 0], [0.2, 7]]", "must be from -1 to 1, not '7'");
}

}  // namespace throng::sim
