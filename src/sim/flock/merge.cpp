#include "sim/flock/attention.h"

#include "base/lists.h"

namespace throng::sim {
namespace {

// One large form. It is saved as its bytes.
struct Form {
  uint32_t id;
  float age;
  Vec3 position;
  Vec3 heading;
  // Those within this of where it began are its members.
  float catchment;
};

struct Forms final : Memory {
  void save(ByteWriter& out) const override {
    out.put(next_id);
    out.put_list<Form>(all);
  }
  void load(ByteReader& in) override {
    next_id = in.get<uint32_t>();
    all = in.get_list<Form>();
  }

  uint32_t next_id = 0;
  std::vector<Form> all;
  // Made on first use.
  std::optional<shape::Body> body;
  std::optional<shape::Terrain> terrain;
  // By form, in the scene's axes.
  std::vector<std::vector<Vec3>> posed;
};

struct Merge final : Behavior {
  Attention attention{.when = Attention::When::touch, .reach = 5};
  std::shared_ptr<const shape::BodyPlan> form;
  int members = 2000;
  int most = 4;
  float hold = 12;
  float speed = 0.15F;
  float haste = 2.5F;

  void describe(config::Table& table) override {
    attention.describe(table);
    table.group("form", form, "The body whose outline they take", shape::body_kinds());
    table.add("members", members, "Agents in one, who are the nearest").range(1, 1e7).cueable();
    table.add("most", most, "Forms at a time").range(0, 100).cueable();
    table.add("hold", hold, "Until it splits").range(0.1, 1e6).unit("s").cueable();
    table.add("speed", speed, "At which it swims along the wall").range(0, 100).unit("m/s").cueable();
    table.add("haste", haste, "Multiplies their speed as they join and leave it").range(1, 20).cueable();
  }

  void declare(Needs& needs) const override {
    needs.room = attention.place;
    needs.errand = true;
  }

  std::unique_ptr<Memory> remember() const override { return std::make_unique<Forms>(); }

  float catchment_at(const Agents& agents, Vec3 place) const {
    std::vector<float> distances;
    for (size_t agent = 0; agent < agents.count; ++agent)
      if (agents.mind[agent].mode == Mode::cruise) distances.push_back(glm::length(agents.position[agent] - place));
    if (distances.size() <= static_cast<size_t>(members)) return attention.reach;
    std::nth_element(distances.begin(), distances.begin() + members, distances.end());
    return std::min(distances[members], attention.reach);
  }

  void begin(const FlockView& flock, const Visitor& visitor, Forms& forms, Deeds& deeds) const {
    const Vec3 place = flock.company.room.beyond(visitor.wall, attention.beyond);
    const float length = forms.body.value().mesh.bounds().size().z;
    const auto beside = [&](const Form& other) { return glm::length(other.position - place) < 0.8F * length; };
    if (std::ssize(forms.all) >= most || std::ranges::any_of(forms.all, beside)) return;
    // It faces the middle of its wall.
    const Vec3 along = glm::cross(world_up, visitor.outward);
    const Vec3 heading = glm::dot(along, visitor.wall - flock.company.room.position) > 0 ? -along : along;
    forms.all.push_back({forms.next_id++, 0, place, heading, catchment_at(flock.agents, place)});
    deeds.events.push_back({"merge", forms.all.back().id, place});
  }

  std::any recall(const FlockView& flock, Memory& memory, Deeds& deeds) const override {
    auto& forms = dynamic_cast<Forms&>(memory);
    if (!forms.body) forms.terrain.emplace(forms.body.emplace(form->build()).mesh);
    std::erase_if(forms.all, [&](Form& each) {
      each.position += each.heading * (speed * smoothstep(2, 5, each.age) * flock.seconds);
      if ((each.age += flock.seconds) > hold) deeds.events.push_back({"split", each.id, each.position});
      return each.age > hold;
    });
    for (const Visitor& visitor : flock.company.visitors)
      if (attention.drawn_by(visitor)) begin(flock, visitor, forms, deeds);
    forms.posed.clear();
    for (const Form& each : forms.all) {
      forms.posed.push_back(forms.body->pose(forms.body->mesh, {0.45F * each.age, 0}).positions);
      for (Vec3& position : forms.posed.back()) position = each.position + basis_along(each.heading) * position;
    }
    return static_cast<const Forms*>(&forms);
  }

  static void enlist(const FlockView& flock, const Forms& forms, size_t agent, Steering& steering) {
    for (const Form& each : forms.all) {
      if (each.age > 0 || glm::length(flock.agents.position[agent] - each.position) >= each.catchment) continue;
      steering.minds[agent].enter(Mode::merge);
      steering.errands[agent].host = each.id;
      steering.errands[agent].spot = forms.terrain.value().anywhere(flock.draw("seat", agent).in_cube());
    }
  }

  void steer(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const Forms& forms = *std::any_cast<const Forms*>(survey);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      Errand& errand = steering.errands[agent];
      if (mind.mode == Mode::pass) {
        // The form has split, and it bursts out of where that was.
        steering.add(agent, 4.0F * mind.aim);
        mind.hurry(haste, 3);
        if (mind.since > 0.8F) mind.enter(Mode::cruise);
      }
      if (mind.mode == Mode::cruise) enlist(flock, forms, agent, steering);
      if (mind.mode != Mode::merge) continue;
      const size_t index = position_in(forms.all, errand.host, &Form::id);
      if (index == forms.all.size()) {
        mind.enter(Mode::pass);
        continue;
      }
      const Form& own = forms.all[index];
      errand.point = shape::interpolate(
          forms.posed[index], forms.terrain.value().mesh().triangles[errand.spot.triangle], errand.spot.corners);
      mind.aim = normalize_or(errand.point - own.position, world_up);
      const Vec3 offset = errand.point - flock.agents.position[agent];
      const float far = smoothstep(flock.length, 8 * flock.length, glm::length(offset));
      steering.add(agent, 50.0F * glm::mix(own.heading, normalize_or(offset, own.heading), far));
      mind.hurry(glm::mix(1.0F, haste, far), 3);
    }
  }

  // Far from its seat it swims there. Near it, it is drawn in, but never faster than it could swim.
  void follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const override {
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      if (steering.minds[agent].mode != Mode::merge) continue;
      const Vec3 from = flock.agents.position[agent];
      const Vec3 offset = steering.errands[agent].point - from;
      const float gap = glm::length(offset);
      const Vec3 drawn = normalize_or(offset, Vec3(0)) *
                         std::min(gap * saturate(6 * flock.seconds), haste * flock.speed * flock.seconds);
      const float near =
          smoothstep(12 * flock.length, 5 * flock.length, gap) * smoothstep(0, 1, steering.minds[agent].since);
      moved.position.set(agent, glm::mix(moved.position[agent], from + drawn, near));
    }
  }
};

}  // namespace

config::Kind<Behavior> merge_behavior() {
  return config::Kind<Behavior>::of<Merge>("merge",
                                           "Flows together into one large form where a visitor is, and later splits");
}

}  // namespace throng::sim
