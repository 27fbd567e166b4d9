// How a procession shows itself: to the other populations, and to the stage.
#include "shape/fixture/primitive.h"
#include "sim/procession/jelly.h"
#include "sim/procession/procession.h"

namespace throng::sim {
namespace {

shape::Carriage mirrored(shape::Carriage carriage) {
  for (size_t row = 0; row < Lattice::rows; ++row) {
    const std::span points = std::span(carriage.lattice.points).subspan(Lattice::index(row, 0), Lattice::columns);
    std::ranges::reverse(points);
    for (Vec2& point : points) point.x = -point.x;
  }
  carriage.face.gaze.x = -carriage.face.gaze.x;
  carriage.sway.x = -carriage.sway.x;
  return carriage;
}

}  // namespace

void Procession::present(Presence& presence) const {
  presence.count = walkers_.size();
  presence.radius = 0;
  if (walkers_.empty()) return;
  glm::dvec2 sum(0);
  double squares = 0;
  for (const Walker& walker : walkers_) {
    sum += walker.position();
    squares += square(walker.position().x);
  }
  const auto count = static_cast<double>(walkers_.size());
  presence.center = plan_.belt.to_scene(sum / count);
  presence.radius = static_cast<float>(std::sqrt(std::max(0.0, squares / count - sum.x * sum.x / (count * count))));
}

std::vector<Figure> Procession::figures() const {
  std::vector<Figure> all;
  for (const Walker& walker : walkers_) {
    Figure figure{walker.id,
                  {},
                  0.5F * walker.rest.bounds().size().x,
                  walker.height,
                  {plan_.belt.way() * walker.velocity.x, walker.velocity.y, 0},
                  false};
    for (size_t link = 0; link < figure.chain.size(); ++link)
      figure.chain[link] = plan_.belt.to_scene(walker.now.lattice.spine(13 - 4 * link) + Vec2(walker.origin, 0));
    all.push_back(figure);
  }
  return all;
}

void Procession::list_members(std::vector<Neighbor>& members) const {
  members.clear();
  for (const Walker& walker : walkers_)
    members.push_back({plan_.belt.to_scene(walker.position()), {plan_.belt.way(), 0, 0}});
}

Agent Procession::agent(const Walker& walker, float share) const {
  shape::Character character{walker.guest.heritage.express(plan_.characters), blend(walker.before, walker.now, share)};
  if (walker.guest.group != Guest::no_group && plan_.groups.at(walker.guest.group).value.same_colors)
    character.dna = in_colors_of(character.dna, walker.guest.founder.express(plan_.characters));
  const Vec2 middle = character.carriage.lattice.spine(Lattice::rows / 2);
  for (Vec2& point : character.carriage.lattice.points) point -= middle;
  if (plan_.belt.way() < 0) character.carriage = mirrored(character.carriage);
  Agent agent{walker.id,
              {},
              {plan_.belt.way() * walker.velocity.x, walker.velocity.y, 0},
              walker.mode,
              std::make_shared<shape::Character>(character)};
  agent.pose.placement.position = plan_.belt.to_scene(middle + Vec2(walker.origin, 0));
  if (walker.mode == Mode::lift)
    agent.pose.placement.scale = std::max(0.01F, smoothstep(plan_.flow.ceiling, 0.65F * plan_.flow.ceiling, middle.y));
  return agent;
}

std::optional<Agent> Procession::member(uint32_t id) const {
  for (const Walker& walker : walkers_)
    if (walker.id == id) return agent(walker, 1);
  return std::nullopt;
}

std::vector<Agent> Procession::agents(float share) const {
  std::vector<Agent> all;
  for (const Walker& walker : walkers_) all.push_back(agent(walker, share));
  std::ranges::sort(all, {}, &Agent::id);
  return all;
}

// The belt stands still, and its slats slide along it.
std::vector<stage::Batch> Procession::fittings(float share) const {
  const ProcessionPlan::Belt& belt = plan_.belt;
  if (belt.width == 0) return {};
  shape::Body body;
  body.mesh = shape::Primitive{shape::Primitive::Type::plane, {belt.length + 2, 1, belt.width}}.mesh();
  const double run = glm::mix(travel_.x, travel_.y, static_cast<double>(share)) / (2 * belt.slats);
  const float slid = belt.way() * 2 * belt.slats * static_cast<float>(run - std::floor(run));
  for (size_t vertex = 0; vertex < body.mesh.uvs.size(); ++vertex)
    body.mesh.uvs[vertex] = {body.mesh.rest.positions[vertex].x - slid, 0.5F * belt.slats};
  stage::Material material;
  material.color = belt.color;
  material.other = belt.other;
  material.square = belt.slats;
  const stage::Pose pose{{belt.center}, {}};
  return {{std::make_shared<shape::Body>(std::move(body)), material, {{pose, pose, 0}}}};
}

void Procession::sketch(float share, stage::Sketch& sketch) const {
  for (size_t index = 0; index < walkers_.size(); ++index) {
    const Walker& walker = walkers_[index];
    const Lattice lattice = blend(walker.before, walker.now, share).lattice;
    const auto place = [&](Vec2 point) { return plan_.belt.to_scene(point + Vec2(walker.origin, 0)); };
    for (const Spring& spring : springs())
      sketch.lines.push_back({place(lattice.points[spring.from]), place(lattice.points[spring.to]),
                              spring.firm ? stage::Sketch::gray : stage::Sketch::blue});
    for (size_t row = 1; row < Lattice::rows; ++row)
      sketch.lines.push_back({place(lattice.spine(row - 1)), place(lattice.spine(row)), stage::Sketch::yellow, 2});
    for (const Vec2 point : lattice.points)
      sketch.lines.push_back({place(point), place(point), stage::Sketch::white, 3});
    const Ties ties = feel(walkers_, index).ties;
    for (size_t at = 0; at < ties.size(); ++at) {
      const Vec2 point = lattice.points[Lattice::on_outline(at)];
      if (ties[at].holds())
        sketch.lines.push_back({place(point), place(point - ties[at].outward * ties[at].gap), stage::Sketch::red, 3});
    }
    sketch.labels.push_back({place(lattice.spine(0) - Vec2(0, 0.2F)), std::to_string(walker.id)});
  }
}

}  // namespace throng::sim
