#include "stage/prop.h"

#include "base/random.h"
#include "shape/import/import.h"
#include "shape/ply.h"
#include "shape/solid.h"

namespace throng::stage {
namespace {

// Each falls straight down onto the ground, and one that misses it is left out.
void drop(std::vector<shape::Placement>& copies, const shape::Placement& whole, const Prop& ground) {
  const shape::Solid solid(ground.solid_mesh());
  const shape::Placement place = ground.whole();
  const float height =
      2 * glm::length(glm::max(glm::abs(solid.bounds().low), glm::abs(solid.bounds().high))) * place.scale;
  for (shape::Placement& copy : copies) {
    Vec3 point = whole.apply(copy.position);
    point.y = place.position.y + height;
    const auto hit = solid.hit(place.to_local(point), glm::conjugate(place.rotation) * -world_up, infinity);
    if (hit) copy.position = whole.to_local(point - world_up * (hit->distance * place.scale));
    if (!hit) copy.scale = 0;
  }
}

std::shared_ptr<const shape::Body> body_of(const Prop& prop, double time) {
  shape::Body body = prop.model ? shape::import_prop(*prop.model, shape::Wanted::looks) : prop.fixture->build(time);
  body.smooth = prop.smooth;
  return std::make_shared<shape::Body>(std::move(body));
}

}  // namespace

void Prop::Scatter::describe(config::Table& table) {
  table.note_place(place);
  table.add("count", count, "Copies").range(0, 1e7);
  table.add("area", area, "Width and depth of the oval that they lie in").range(0, 1e5).unit("m");
  table.add("scales", scales, "The least and the greatest; most are small").range(1e-6, 1e6);
  table.add("tumble", tumble, "The most that one is tipped over; all are turned every way")
      .range(0, 180)
      .unit("degrees");
  table.add("on", on, "A prop that they are dropped onto");
  table.add("seed", seed, "Another value gives other places").range(0, 1e9);
}

void Prop::describe(config::Table& table) {
  table.add("model", model, "A model in any format that Assimp reads");
  table.group("shape", fixture, "Or a built-in shape", shape::fixture_kinds()).always_read = false;
  table.add("placements", placements, "A PLY file with one vertex for each copy").by_default("one copy");
  table.group("scatter", scatter, "Or copies at random places");
  table.position("position", position, "Moves the whole prop").cueable();
  table.add("rotation", rotation, "Turns it: yaw, pitch and roll").range(-36000, 36000).unit("degrees").cueable();
  table.add("scale", scale, "Resizes it").range(1e-6, 1e6).cueable();
  table.add("present", present, "Shrinks each copy where it stands; a cue to 0 removes it, and to 1 adds it")
      .range(0, 1)
      .cueable();
  table.add("copies", copies, "Repeats the whole prop in a row").range(0, 1e5);
  table.position("step", step, "From each of those to the next").cueable();
  table.add("solid", solid, "Whether fish in a tank keep out of it, and behaviors may name it");
  table.add("smooth", smooth, "Whether to round off the facets").moves(false);
  table.group("material", material, "Its surface", usually_matte()).moves(false);
  table.one_of("model", "shape");
  table.check("scatter", [this] { return scatter && placements ? "cannot be given with placements" : ""; });
}

void Prop::check_among(const Props& all) const {
  if (!scatter || !scatter->on) return;
  const Prop& ground = prop_named(all, *scatter->on, scatter->place);
  if (ground.scatter || ground.placements || ground.copies != 1)
    scatter->place.fail(fmt::format("'{}' has several copies, so nothing can be scattered on it", *scatter->on));
}

shape::Mesh Prop::solid_mesh() const {
  return model ? shape::import_prop(*model, shape::Wanted::shape).mesh : fixture->solid();
}

std::vector<shape::Placement> Prop::arrangement(const Props& all) const {
  if (placements) return shape::read_placements(*placements);
  if (!scatter) return std::vector<shape::Placement>(1);
  std::vector<shape::Placement> made;
  for (int copy = 0; copy < scatter->count; ++copy) {
    const Key key = Key(scatter->seed).with("scatter").with(copy);
    const Vec3 chance = key.in_cube();
    const Vec2 at = key.with("way").on_circle() * (0.5F * std::sqrt(chance.x)) * scatter->area;
    const Vec2 axis = key.with("axis").on_circle();
    made.push_back({{at.x, 0, at.y},
                    shape::about({axis.x, 0, axis.y}, radians(key.between(0, scatter->tumble))) *
                        shape::about(world_up, 2 * pi * chance.y),
                    glm::mix(scatter->scales.x, scatter->scales.y, chance.z * square(chance.z))});
  }
  if (scatter->on) drop(made, whole(), prop_named(all, *scatter->on, scatter->place));
  return made;
}

std::vector<shape::Placement> Prop::placed(const std::vector<shape::Placement>& within) const {
  std::vector<shape::Placement> all;
  all.reserve(within.size() * copies);
  shape::Placement row = whole();
  for (int copy = 0; copy < copies; ++copy) {
    row.position = position + step * static_cast<float>(copy);
    for (const shape::Placement& each : within)
      all.push_back(row.apply(shape::Placement{each.position, each.rotation, each.scale * present}));
  }
  return all;
}

const Prop& prop_named(const Props& all, const std::string& name, const config::Place& place) {
  std::vector<std::string> names;
  for (const auto& prop : all) {
    if (prop.name == name) return prop.value;
    names.push_back(prop.name);
  }
  place.fail(fmt::format("there is no prop '{}'{}{}", name, names.empty() ? "" : "; ",
                         names.empty() ? "" : suggest(name, names)));
}

LoadedProp::LoadedProp(const Prop& prop, const Props& all)
    : body_(prop.fixture && prop.fixture->sways() ? nullptr : body_of(prop, 0)),
      arrangement_(prop.arrangement(all)),
      pictures_(prop.material->load_pictures()) {}

Batch LoadedProp::batch(const Prop& prop, double time) const {
  Batch batch{body_ ? body_ : body_of(prop, time), *prop.material, {}, false, prop.scatter && prop.scatter->on};
  batch.material.pictures = pictures_;
  const std::vector<shape::Placement> placed = prop.placed(arrangement_);
  batch.instances.reserve(placed.size());
  for (uint32_t id = 0; id < placed.size(); ++id)
    if (placed[id].scale > 0) batch.instances.push_back({{placed[id], {}}, {placed[id], {}}, id});
  return batch;
}

}  // namespace throng::stage
