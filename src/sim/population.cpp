#include "sim/population.h"

#include "base/parallel.h"
#include "sim/flock/plan.h"
#include "sim/procession/plan.h"
#include "sim/tank/plan.h"

namespace throng::sim {
namespace {

void describe_body(config::Table& table, std::shared_ptr<const shape::BodyPlan>& body,
                   std::shared_ptr<const stage::MaterialKind>& material,
                   const config::Kinds<stage::MaterialKind>& usual) {
  table.group("body", body, "What each looks like", shape::body_kinds()).moves(false);
  config::Parameter& surface =
      table.group("material", material, "Its surface; a model's is matte by default", usual).moves(false);
  surface.read = [&](const config::Node& node, const config::Scope& scope) {
    material = config::read<std::shared_ptr<const stage::MaterialKind>>(
        node, scope, body && body->imported() ? stage::usually_matte() : usual);
  };
}

}  // namespace

const config::Kinds<PopulationPlan>& population_kinds() {
  using Kind = config::Kind<PopulationPlan>;
  static const config::Kinds<PopulationPlan> kinds{
      {
          Kind::of<FlockPlan>("flock", "Agents that keep their speed and steer by a list of behaviors"),
          Kind::of<TankPlan>("tank", "Fish of one species that bear close watching, in environment.tank"),
          Kind::of<ProcessionPlan>("procession", "Soft characters, no two alike, who ride a travelator"),
      },
      ""};
  return kinds;
}

void PopulationPlan::describe_looks(config::Table& table, const config::Kinds<stage::MaterialKind>& usual) {
  describe_body(table, body, material, usual);
  describe_notes(table);
}

void PopulationPlan::describe_notes(config::Table& table) {
  table.colors("palette", palette, "Each takes one of these in place of its own colors, and keeps its light and dark")
      .cueable()
      .moves(false);
  table.group("thin", thin, "Hides some of them, in the picture alone").moves(false);
}

void PopulationPlan::Guise::describe(config::Table& table) {
  describe_body(table, body, material, stage::usually_silvery());
}

std::vector<Agent> in_guise(std::vector<Agent> agents, bool other) {
  for (Agent& agent : agents) agent.pose.placement.scale *= std::sqrt(other ? agent.guise : 1 - agent.guise);
  std::erase_if(agents, [](const Agent& agent) { return agent.pose.placement.scale < 1e-3F; });
  return agents;
}

Measures measure(const std::vector<Agent>& agents) {
  if (agents.empty()) return {};
  const auto count = static_cast<double>(agents.size());
  glm::dvec3 center(0);
  for (const Agent& agent : agents) center += agent.pose.placement.position;
  center /= count;

  glm::dvec3 headings(0);
  glm::dvec3 spin(0);
  double spread = 0;
  for (const Agent& agent : agents) {
    const Vec3 offset = agent.pose.placement.position - Vec3(center);
    const Vec3 heading = agent.pose.placement.rotation * Vec3(0, 0, 1);
    headings += heading;
    spin += glm::cross(normalize_or(offset, Vec3(0)), heading);
    spread += length_squared(offset);
  }
  Measures measures{agents.size(), center, std::sqrt(spread / count), glm::length(headings) / count,
                    glm::length(spin) / count};
  for (const Agent& agent : agents) ++measures.modes.at(static_cast<size_t>(agent.mode));
  return measures;
}

std::vector<stage::Batch> batches(const std::shared_ptr<const shape::Body>& body, const stage::Material& material,
                                  const std::vector<Agent>& open, const std::vector<Agent>& close) {
  std::vector<stage::Instance> instances;
  std::vector<const Agent*> ends;
  instances.reserve(open.size());
  auto later = close.begin();
  for (const Agent& agent : open) {
    while (later != close.end() && later->id < agent.id) ++later;
    const Agent& last = later != close.end() && later->id == agent.id ? *later : agent;
    stage::Pose end = last.pose;
    if (end.stroke.phase < agent.pose.stroke.phase) end.stroke.phase += 1;
    instances.push_back({agent.pose, end, agent.id});
    if (!body) ends.push_back(&last);
  }
  std::vector<stage::Batch> all(2 * ends.size());
  parallel_for(ends.size(), [&](size_t index) {
    const shape::Character& first = *open[index].character;
    shape::Dna dna = first.dna;
    stage::Material own = material;
    // Only its skin is dyed, not its eyes or its hair.
    if (!material.dyes.empty()) dna.dye = material.dye_of(open[index].id);
    own.dyes.clear();
    std::array<shape::Body, 2> parts = shape::sculpt(dna, first.carriage, ends[index]->character->carriage);
    for (size_t part = 0; part < parts.size(); ++part)
      all[2 * index + part] = {std::make_shared<shape::Body>(std::move(parts[part])), own, {instances[index]}};
  });
  if (body) all.push_back({body, material, std::move(instances)});
  return all;
}

bool PopulationPlan::answers(std::string_view action) const {
  const std::vector<std::string> actions = needs().actions;
  return std::ranges::contains(actions, action);
}

}  // namespace throng::sim
