#include "live/tools.h"

#include "base/lists.h"
#include "sim/procession/plan.h"

namespace throng::live {
namespace {

using render::Ray;
using Wishes = std::vector<Wish>;

// Millimetres are finer than a click, and keep a seed file easy to read.
Vec3 rounded(Vec3 point) { return glm::round(point * 1000.0F) / 1000.0F + 0.0F; }
float rounded(float value) { return rounded(Vec3(value)).x; }

float x_on_belt(Performance& performance, const std::string& who, const Ray& ray) {
  const auto& belt = dynamic_cast<const sim::ProcessionPlan&>(performance.scene().world.named(who, {})).belt;
  const float distance = (belt.center.z - ray.origin.z) / ray.direction.z;
  if (!(distance > 0) || std::isinf(distance)) throw InputError("click on the belt, or over it");
  const float reach = 0.499F * belt.length;
  return rounded(std::clamp(ray.at(distance).x, belt.center.x - reach, belt.center.x + reach));
}

std::vector<sim::Agent> agents_of(const Performance& performance, const std::string& who) {
  const sim::World& world = performance.world();
  return world.populations().at(world.company().index_of(who)).value->agents(1);
}

Wishes on_belt(std::string_view action, const std::string& who, Performance& performance, const Ray& ray) {
  const float x = x_on_belt(performance, who, ray);
  Wish wish = Wish::to(action).with("who", node_of(who)).with("x", node_of(x));
  if (action != "sibling") return {wish};
  const std::vector<sim::Agent> agents = agents_of(performance, who);
  const auto nearest = std::ranges::min_element(
      agents, {}, [&](const sim::Agent& one) { return std::abs(one.pose.placement.position.x - x); });
  if (nearest == agents.end()) throw InputError("there is nobody on the belt to make a sibling of");
  return {wish.with("id", node_of(nearest->id))};
}

// A click has no depth, so it takes that of the creatures round it: the nearer ones, which hide the rest.
float depth_of_crowd(const Performance& performance, const std::vector<std::string>& populations, const Ray& ray) {
  constexpr size_t sample = 60;
  // By the cosine of the angle off the ray, negated.
  std::vector<std::pair<float, float>> seen;
  for (const std::string& who : populations) {
    for (const sim::Agent& agent : agents_of(performance, who)) {
      const Vec3 offset = agent.pose.placement.position - ray.origin;
      seen.emplace_back(-glm::dot(normalize_or(offset, world_up), ray.direction), glm::length(offset));
    }
  }
  if (seen.empty()) throw InputError("there are no creatures to place it among");
  std::ranges::sort(seen);
  seen.resize(std::min(sample, seen.size()));
  std::ranges::sort(seen, [](const auto& a, const auto& b) { return a.second < b.second; });
  return seen[seen.size() / 3].second;
}

Wishes place_spares(Spare::Role role, Performance& performance, const Ray& ray) {
  std::vector<std::string> populations;
  for (const Spare& spare : performance.spares())
    if (spare.role == role) populations.push_back(spare.population);
  const float depth = depth_of_crowd(performance, populations, ray);
  Wishes wishes;
  for (const std::string& who : populations)
    append(wishes, Spare{role, who}.place(rounded(ray.at(depth)), rounded(std::max(0.01F, 0.16F * depth))));
  return wishes;
}

Wishes feed(Performance& performance, const Ray& ray) {
  const Box water = performance.world().company().tank;
  const Vec2 span = water.span(ray.origin, inverse_of(ray.direction));
  if (span.x > span.y || span.y < 0) throw InputError("click in the tank");
  // In the front part of the tank, where the meal can be seen.
  const Vec3 point = water.clamped(rounded(ray.at(glm::mix(std::max(span.x, 0.0F), span.y, 0.25F))));
  return {Wish::to("feed").with("position", node_of(point))};
}

// In the room's own axes.
Vec3 point_in_room(const sim::Room& room, const Ray& ray) {
  const Vec3 half = 0.5F * room.size;
  const Box inside{half * Vec3(-1, 0, -1), half * Vec3(1, 2, 1)};
  const Ray local{ray.origin - room.position, 0, ray.direction};
  const Vec2 span = inside.span(local.origin, inverse_of(local.direction));
  if (span.x > span.y || span.y < 0) throw InputError("click in the room");
  return rounded(local.at(span.y));
}

void add_belt_tools(std::vector<Tool>& tools, const std::string& who, const std::string& suffix) {
  const auto add = [&](const char* action, const char* label, const char* help) {
    tools.push_back({label + suffix, help,
                     [=](Performance& performance, const Ray& ray) { return on_belt(action, who, performance, ray); }});
  };
  add("spawn", "Spawn", "Click over the belt to float a new character down");
  add("sibling", "Sibling", "Click a character to bring on its sibling");
  add("lift", "Lift", "Click a character to lift it off");
}

void add_room_tools(std::vector<Tool>& tools, const sim::Room& room) {
  tools.push_back({"Touch", "Click a wall to touch it", [=](Performance& /*performance*/, const Ray& ray) {
                     return Wishes{Wish::touch(point_in_room(room, ray))};
                   }});
  tools.push_back({"Visit", "Click or drag on a wall or the floor to send a visitor there",
                   [=](Performance& /*performance*/, const Ray& ray) {
                     return Wishes{Wish::visit(pointer_visitor, point_in_room(room, ray))};
                   },
                   true});
}

}  // namespace

std::vector<Tool> tools_for(const Performance& performance) {
  const sim::WorldPlan& world = performance.take().scene().world;
  std::vector<Tool> tools;
  const std::vector<std::string> belts = world.who_answer("spawn");
  for (const std::string& who : belts) add_belt_tools(tools, who, belts.size() > 1 ? " on " + who : "");
  if (!world.who_answer("feed").empty()) tools.push_back({"Feed", "Click in the water to drop flakes there", feed});
  if (world.room) add_room_tools(tools, *world.room);
  if (const std::vector<std::string> routed = world.who_answer("goal"); !routed.empty())
    tools.push_back({"Goal", "Click to send them there", [=](Performance& now, const Ray& ray) {
                       const Vec3 goal = rounded(ray.at(depth_of_crowd(now, routed, ray)));
                       return Wishes{Wish::to("goal", "goal").with("position", node_of(goal))};
                     }});
  const auto add_spare = [&](Spare::Role role, const char* label, const char* help) {
    const std::vector<Spare>& spares = performance.spares();
    if (std::ranges::any_of(spares, [&](const Spare& spare) { return spare.role == role; }))
      tools.push_back({label, help, [=](Performance& now, const Ray& ray) { return place_spares(role, now, ray); }});
  };
  add_spare(Spare::Role::obstacle, "Obstacle", "Click in the crowd to put an unseen ball in its way");
  add_spare(Spare::Role::lure, "Lure", "Click in the crowd to draw it to that place");
  return tools;
}

std::vector<Wish> cursor_in_room(const sim::Room& room, const Cursor& cursor, const Ray& ray) {
  const Vec3 point = point_in_room(room, ray);
  Wishes wishes{Wish::visit(cursor.id, point)};
  const bool on_wall = point.y > 0.01F && point.y < room.size.y - 0.01F;
  if (cursor.phase == Cursor::Phase::down && on_wall) wishes.push_back(Wish::touch(point));
  return wishes;
}

}  // namespace throng::live
