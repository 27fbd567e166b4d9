#include "sim/world.h"

#include "base/lists.h"
#include "sim/contacts.h"
#include "sim/tank/jostle.h"

namespace throng::sim {
namespace {

// A frame's time, scaled to steps, may miss a whole step by a rounding error.
constexpr double step_tolerance = 1e-6;

}  // namespace

void WorldPlan::describe(config::Table& table) {
  table.add("seed", seed, "Master seed, when no other is given").range(0, 0x1p53).moves();
  table.add("step_rate", step_rate, "Simulation steps").range(1, 10000).unit("per s").moves();
  table.add("warm_up", warm_up, "Time simulated before frame 0").range(0, 86400).unit("s").moves();
  table.group("populations", populations, "Who lives here", population_kinds()).moves();
  table.group("room", room, "The space that an audience stands in, whose walls are the screens").moves();
  table.group("audience", audience, "Who comes into it").moves();
  table.check("audience", [this] { return !room && (audience.track || audience.crowd > 0) ? "needs a room" : ""; });
  config::Parameter& scenery = table.group("props", props, "Models that stand in the scene");
  scenery.read = [this, read = scenery.read](const config::Node& node, config::Scope scope) {
    scope.moves = needs_scenery();
    read(node, scope);
    for (const auto& prop : props) prop.value.check_among(props);
  };
}

std::vector<std::string> WorldPlan::who_answer(std::string_view action) const {
  std::vector<std::string> names;
  for (const auto& population : populations)
    if (population.value->answers(action)) names.push_back(population.name);
  return names;
}

const PopulationPlan& WorldPlan::named(const std::string& name, const config::Place& place) const {
  std::vector<std::string> names;
  for (const auto& population : populations) {
    if (population.name == name) return *population.value;
    names.push_back(population.name);
  }
  place.fail(fmt::format("there is no population '{}'{}{}", name, names.empty() ? "" : "; ",
                         names.empty() ? "" : suggest(name, names)));
}

void WorldPlan::check_needs() const {
  for (const auto& population : populations) {
    const Needs needs = population.value->needs();
    for (const Needs::Interest& interest : needs.interests) named(interest.name, interest.place);
    if (needs.water && !surface)
      needs.water->fail(fmt::format("this behavior of {} needs environment.water", population.name));
    if (needs.room && !room)
      needs.room->fail(fmt::format("this behavior of {} needs the scene to have a room", population.name));
    for (const auto& [name, place] : needs.props)
      if (!stage::prop_named(props, name, place).solid) place.fail(fmt::format("the prop '{}' is not solid", name));
    for (const Needs::Interest& interest : needs.interests)
      if (interest.detail == Needs::Detail::poses &&
          (interest.name == population.name || !named(interest.name, interest.place).body))
        interest.place.fail(fmt::format("{} cannot land on {}", population.name, interest.name));
    if (needs.tank && !tank) needs.tank->fail(fmt::format("{} needs environment.tank to swim in", population.name));
  }
}

bool WorldPlan::needs_scenery() const {
  return std::ranges::any_of(populations, [](const auto& each) { return each.value->needs().scenery; });
}

bool WorldPlan::ridden(const std::string& name) const {
  for (const auto& population : populations)
    for (const Needs::Interest& interest : population.value->needs().interests)
      if (interest.detail == Needs::Detail::poses && interest.name == name) return true;
  return false;
}

World::World(const WorldPlan& plan)
    : step_rate_(plan.step_rate), first_step_(-step_at(plan.warm_up)), step_(first_step_) {
  for (const auto& population : plan.populations) {
    populations_.push_back({population.name, population.value->create(Key(plan.seed).with(population.name))});
    company_.all.push_back({population.name, 0, Vec3(0), 0, Steadier(step_rate_)});
  }
  company_.key = Key(plan.seed);
  if (plan.room) audience_.emplace(plan.audience, company_.room = *plan.room, Key(plan.seed).with("audience"));
  if (plan.needs_scenery()) company_.scenery = Scenery(plan.props);
  retune(plan);
  // A shape may ride with a center, so each has one before any looks about.
  for (Presence& presence : company_.all) presence.centers.add(presence.center);
  if (!plan.needs_scenery()) return;
  for (const auto& population : populations_) {
    population.value->settle_in(company_);
    look_round();
  }
  for (Presence& presence : company_.all) (presence.centers = Steadier(step_rate_)).add(presence.center);
}

void World::retune(const WorldPlan& plan) {
  company_.surface = plan.surface.value_or(infinity);
  company_.tank = plan.tank.value_or(Box{});
  company_.scenery.place(plan.props);
  details_.assign(populations_.size(), {});
  for (size_t index = 0; index < populations_.size(); ++index) {
    const PopulationPlan& population = *plan.populations.at(index).value;
    populations_[index].value->retune(population);
    const Needs needs = population.needs();
    company_.all[index].solid = needs.solid;
    company_.all[index].body = population.body;
    details_[index].figures |= needs.solid;
    for (const Needs::Interest& interest : needs.interests) {
      Details& details = details_[company_.index_of(interest.name)];
      details.figures |= interest.detail == Needs::Detail::figures;
      details.members |= interest.detail == Needs::Detail::members;
      details.poses |= interest.detail == Needs::Detail::poses;
    }
  }
  if (audience_) audience_->retune(plan.audience);
  list_poses();
  look_round();
}

void World::look_round() {
  for (size_t index = 0; index < populations_.size(); ++index) {
    const Population& population = *populations_[index].value;
    population.present(company_.all[index]);
    company_.all[index].hulls = population.hulls();
    if (details_[index].figures) company_.all[index].figures = population.figures();
    if (details_[index].members) population.list_members(company_.all[index].members);
  }
}

void World::list_poses() {
  for (size_t index = 0; index < populations_.size(); ++index) {
    company_.all[index].poses.clear();
    for (const Agent& agent : details_[index].poses ? populations_[index].value->agents(1) : std::vector<Agent>())
      company_.all[index].poses.emplace_back(agent.id, agent.pose);
  }
}

void World::act(const std::string& population, const Action& action) {
  if (population.empty()) return audience_.value().act(action, time_of(step_));
  const size_t index = company_.index_of(population);
  if (action.kind != "path") return populations_.at(index).value->act(action);
  const Course course(index, action, populations_.at(index).value->count());
  std::erase_if(courses_, [&](const Course& old) { return old.rivals(course); });
  courses_.push_back(course);
}

void World::lead(std::vector<Deeds>& deeds) {
  for (Presence& presence : company_.all) presence.leads.clear();
  for (Course& course : courses_) {
    const size_t index = course.population();
    if (const std::optional<Lead> lead = course.lead(*populations_.at(index).value, time_of(step_),
                                                     static_cast<float>(1 / step_rate_), deeds[index].events))
      company_.all[index].leads.push_back(*lead);
  }
  std::erase_if(courses_, std::mem_fn(&Course::finished));
}

void World::settle_bite(size_t eater, const Bite& bite, std::vector<Event>& events) {
  uint32_t room = bite.most;
  for (const std::string& prey : bite.prey) {
    const uint32_t caught =
        room > 0 ? populations_[company_.index_of(prey)].value->give_up(bite.mouth, bite.reach, room) : 0;
    if (caught == 0) continue;
    room -= caught;
    populations_[eater].value->feed(bite.id);
    events.push_back({"catch", bite.id, bite.mouth, prey, caught});
  }
}

void World::settle_contacts() {
  std::vector<Figure> figures;
  std::vector<Population*> owners;
  for (size_t index = 0; index < populations_.size(); ++index) {
    if (!company_.all[index].solid) continue;
    for (const Figure& figure : populations_[index].value->figures()) {
      figures.push_back(figure);
      owners.push_back(populations_[index].value.get());
    }
  }
  const std::vector<Vec3> moves = part(figures);
  for (size_t index = 0; index < moves.size(); ++index)
    if (moves[index] != Vec3(0)) owners[index]->shove(figures[index].id, moves[index]);
}

void World::settle_hulls() {
  std::vector<Jostler> all;
  std::vector<Population*> owners;
  for (size_t index = 0; index < populations_.size(); ++index) {
    const std::vector<Hull>& earlier = company_.all[index].hulls;
    const std::vector<Hull> hulls = populations_[index].value->hulls();
    // Fish are added and removed at the end, so their places hold.
    for (size_t rank = 0; rank < hulls.size(); ++rank)
      all.push_back({hulls[rank], rank < earlier.size() ? &earlier[rank] : nullptr});
    owners.resize(all.size(), populations_[index].value.get());
  }
  jostle(all, company_);
  for (size_t index = 0; index < all.size(); ++index) {
    if (all[index].recalled)
      owners[index]->recall(all[index].hull.id);
    else if (all[index].moved != Vec3(0))
      owners[index]->shove(all[index].hull.id, all[index].moved);
  }
}

void World::step() {
  std::vector<Deeds> deeds(populations_.size());
  lead(deeds);
  if (audience_) company_.visitors = audience_->visitors(time_of(step_ - 1), time_of(step_));
  for (size_t index = 0; index < populations_.size(); ++index) {
    Deeds own = populations_[index].value->step({step_, static_cast<float>(1 / step_rate_), index}, company_);
    append(own.events, std::move(deeds[index].events));
    deeds[index] = std::move(own);
  }
  ++step_;
  settle_contacts();
  settle_hulls();
  events_.clear();
  for (size_t index = 0; index < deeds.size(); ++index) {
    for (const Bite& bite : deeds[index].bites) settle_bite(index, bite, deeds[index].events);
    for (Event& event : deeds[index].events) {
      event.population = populations_[index].name;
      event.time = time_of(step_);
      events_.push_back(std::move(event));
    }
  }
  for (const Visitor& visitor : company_.visitors)
    if (visitor.began)
      events_.push_back({.kind = "touch",
                         .id = visitor.id,
                         .position = visitor.wall,
                         .population = "audience",
                         .time = time_of(step_)});
  list_poses();
  for (size_t index = 0; index < populations_.size(); ++index)
    populations_[index].value->settle({step_, static_cast<float>(1 / step_rate_), index}, company_);
  look_round();
  for (Presence& presence : company_.all) presence.centers.add(presence.center);
}

int64_t World::step_at(double time) const {
  return static_cast<int64_t>(std::ceil(time * step_rate_ - step_tolerance));
}

float World::share_at(double time) const {
  if (step_at(time) != step_) throw WorkError("the simulation is at {} s, not at {} s", time_of(step_), time);
  const double short_by = static_cast<double>(step_) - time * step_rate_;
  return short_by < step_tolerance ? 1 : static_cast<float>(1 - short_by);
}

std::vector<std::vector<Agent>> World::agents_at(double time) const {
  return mapped(populations_, [&](const auto& population) { return population.value->agents(share_at(time)); });
}

std::string World::save() const {
  ByteWriter out;
  out.put(step_);
  for (size_t index = 0; index < populations_.size(); ++index) {
    out.put(hash_bytes(populations_[index].name));
    populations_[index].value->save(out);
    company_.all[index].centers.save(out);
  }
  if (audience_) audience_->save(out);
  for (const Course& course : courses_) course.save(out);
  return out.take();
}

void World::load(std::string_view state) {
  ByteReader in(state);
  step_ = in.get<int64_t>();
  for (size_t index = 0; index < populations_.size(); ++index) {
    if (in.get<uint64_t>() != hash_bytes(populations_[index].name))
      throw InputError("the saved state has no population '{}'", populations_[index].name);
    populations_[index].value->load(in);
    company_.all[index].centers.load(in);
    // An empty population keeps the center that it last had.
    company_.all[index].center = company_.all[index].centers.mean(0);
  }
  if (audience_) audience_->load(in);
  courses_.clear();
  while (!in.finished())
    if (courses_.emplace_back(in).population() >= populations_.size() || courses_.back().finished())
      throw InputError("the saved state holds more than this scene does");
  events_.clear();
  list_poses();
  look_round();
}

}  // namespace throng::sim
