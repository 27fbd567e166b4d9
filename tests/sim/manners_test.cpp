#include "sim/procession/jelly.h"
#include "support/catch.h"
#include "support/parade.h"

namespace throng::sim {
namespace {

using test::Parade;

// Number 0 lands behind, and number 1 ahead.
const std::string two_land = "{at: 0, do: spawn, name: a, x: -12}, {at: 0, do: spawn, name: b, x: -8.5}";

// How fast each walks along the belt, some time after they have met head on.
Vec2 strides_after_meeting(float first_attitude, float second_attitude) {
  Parade parade(
      fmt::format("a: {{attitude: {}, pace: 0.3}}, b: {{attitude: {}, pace: -0.3}}", first_attitude, second_attitude),
      two_land);
  const auto places = [&](double time) {
    parade.play_to(time);
    return Vec2(parade.walker(0).position().x, parade.walker(1).position().x);
  };
  for (double time = 0; parade.events("bump").empty() && time < 20; time += 0.1) parade.play_to(time);
  const double met = parade.events("bump").at(0).time;
  const Vec2 early = places(met + 1.5);
  return (places(met + 3.5) - early) / 2.0F - 0.6F;
}

}  // namespace

TEST_CASE("evenly matched, both give way, but against a much higher attitude only the weaker does") {
  const Vec2 even = strides_after_meeting(0.5F, 0.55F);
  CHECK(even.x == Approx(0).margin(0.1));
  CHECK(even.y == Approx(0).margin(0.1));
  const Vec2 bully = strides_after_meeting(0.9F, 0.2F);
  CHECK(bully.x == Approx(0.3).margin(0.03));
  CHECK(bully.y > 0.2F);
  const Vec2 blocked = strides_after_meeting(0.2F, 0.9F);
  CHECK(blocked.x < -0.2F);
  CHECK(blocked.y == Approx(-0.3).margin(0.03));
}

TEST_CASE("a stubborn tot holds up the queue, until the flow lifts it out or moves it on") {
  const std::string cast = "a: {attitude: 0.3}, tot: {height: 0.8, girth: 0.65, attitude: 1, pace: -0.6}";
  const std::string cues =
      "{at: 0, do: spawn, name: tot, x: -7}, {at: 0, do: spawn, name: a, x: -9.5}, {at: 0, do: spawn, name: a, x: "
      "-11.5}";
  Parade held(cast, cues);
  held.play_to(15);
  const float tot = held.walker(0).position().x;
  held.play_to(30);
  CHECK(held.walker(0).position().x == Approx(tot).margin(0.3));
  CHECK(held.walker(2).position().x < tot - 1.5F);

  Parade cleared(cast, cues + ", {at: 5, do: set, key: populations.parade.flow.automatic, value: true}");
  cleared.play_to(30);
  CHECK(cleared.walker(2).position().x > tot + 1);
}

TEST_CASE("after a bump the offender looks away, and the victim watches it for 2 to 5 s") {
  const bool from_behind = GENERATE(true, false);
  const int seed = GENERATE(1, 2, 3, 4);
  Parade parade(from_behind ? "a: {pace: 0.5}, b: {}" : "a: {}, b: {pace: -0.5}", two_land,
                {fmt::format("seed={}", seed)});
  const uint32_t offender = from_behind ? 0 : 1;
  const float toward_offender = from_behind ? -1 : 1;
  for (double time = 0; parade.events("bump").empty() && time < 20; time += 1.0 / 60) parade.play_to(time);
  const Event bump = parade.events("bump").at(0);
  CHECK(bump.id == offender);
  CHECK(bump.other == 1 - offender);
  double until = 0;
  parade.play_to(bump.time + 5.5, [&] {
    if (parade.walker(1 - offender).eyes.look != Eyes::Look::watch || parade.events("bump").size() > 1) return;
    until = parade.time();
    if (until < bump.time + 0.3) return;
    REQUIRE(parade.walker(1 - offender).now.face.gaze.x * toward_offender > 0.8F);
    REQUIRE(parade.walker(offender).now.face.gaze.x * toward_offender > 0.6F);
  });
  CHECK((until - bump.time >= 1.95 && until - bump.time <= 5));
}

TEST_CASE("two proud characters stare without a blink until the less proud looks away") {
  const std::string cues = "{at: 0, do: spawn, name: a, x: -10}, {at: 0, do: spawn, name: b, x: -8.3}";
  Parade meek("a: {attitude: 0.95}, b: {attitude: 0.5}", cues);
  meek.play_to(12);
  CHECK(meek.events("stare").empty());

  Parade proud("a: {attitude: 0.8}, b: {attitude: 0.95}", cues);
  for (double time = 0; proud.events("stare").empty() && time < 12; time += 0.1) proud.play_to(time);
  const Event stare = proud.events("stare").at(0);
  CHECK(stare.id == 1);
  proud.play_to(stare.time + 0.5);
  proud.play_to(stare.time + 2.9, [&] {
    REQUIRE((proud.walker(0).now.face.gaze.x > 0.9F && proud.walker(1).now.face.gaze.x < -0.9F));
    REQUIRE(std::max(proud.walker(0).now.face.lids, proud.walker(1).now.face.lids) < 0.5F);
  });
  while (proud.walker(0).eyes.look == Eyes::Look::stare) proud.play_to(proud.time() + 0.1);
  proud.play_to(proud.time() + 0.4);
  CHECK(proud.walker(0).now.face.gaze.x < -0.6F);
  CHECK(proud.walker(1).now.face.gaze.x < -0.9F);
}

TEST_CASE("the meek blink and glance more than the proud") {
  const auto fidgets = [](float attitude) {
    Parade parade(fmt::format("a: {{attitude: {}}}", attitude), "{at: 0, do: spawn, name: a}");
    parade.play_to(1);
    Int2 counts(0);
    Vec2 glance(0);
    bool shut = false;
    parade.play_to(45, [&] {
      const Walker& walker = parade.walker(0);
      counts.x += static_cast<int>(!std::exchange(shut, walker.now.face.lids > 0.95F) && shut);
      counts.y += static_cast<int>(std::exchange(glance, walker.eyes.glance) != walker.eyes.glance);
    });
    return counts;
  };
  const Int2 meek = fidgets(0);
  const Int2 proud = fidgets(1);
  CHECK((proud.x > 2 && meek.x > 2 * proud.x));
  CHECK((proud.y > 2 && meek.y > 2 * proud.y));
}

TEST_CASE("one who is lifted floats away, and the rest stay") {
  Parade lifted("a: {}, b: {}", two_land + ", {at: 6, do: lift, name: b}");
  lifted.play_to(8);
  CHECK(lifted.walker(1).box.low.y > 1);
  CHECK(lifted.walker(0).box.low.y < 0.01F);
  lifted.play_to(16);
  CHECK(lifted.events("leave").at(0).id == 1);
  CHECK(lifted.events("leave").at(0).position.y > 9);
}

TEST_CASE("one who is knocked over lifts off, upright, but one who only rocks does not") {
  const bool hard = GENERATE(true, false);
  const ProcessionPlan plan;
  Walkers walkers{{{Heritage::stranger(Key(4)), {}}, {}, 7, {0, 0}, plan.belt.speed}};
  Walker& walker = walkers[0];
  for (size_t point = 0; point < Lattice::size; ++point)
    walker.velocities[point] +=
        Vec2(walker.rest.points[point].y, 0.5F - walker.rest.points[point].x) * (hard ? 3.5F : 0.6F);
  walker.measure();
  std::vector<Event> events;
  for (uint64_t step = 0; step < 420; ++step) {
    const std::array touches{feel(walkers, 0)};
    walk(walkers, touches, {plan, Key(1), static_cast<double>(step) / 60, 1.0F / 60, step, events});
    shake(walkers, touches, plan.belt.speed, 1.0F / 60);
    REQUIRE(walker.now.lattice.area() == Approx(walker.rest.area()).epsilon(0.15));
  }
  REQUIRE(events.size() == (hard ? 2 : 0));
  CHECK((!hard || (events[0].kind == "fall" && events[1].kind == "lift")));
  CHECK((walker.box.low.y > 3) == hard);
  CHECK(walker.tilt() < 0.2F);
}

}  // namespace throng::sim
