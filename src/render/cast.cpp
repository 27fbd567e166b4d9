#include "render/cast.h"

#include "render/tasks.h"

namespace throng::render {
namespace {

shape::Stroke middle_stroke(const stage::Instance& instance) {
  return {0.5F * (instance.open.stroke.phase + instance.close.stroke.phase),
          0.5F * (instance.open.stroke.bend + instance.close.stroke.bend)};
}

// A smooth surface bulges above its facets. Rays that start on the bulge do not find
// the facets' shadows along the terminator (Hanika, 2021).
Vec3 bulge(const shape::Vertices& vertices, const shape::Triangle& triangle, Vec2 corners, float side) {
  const Vec3 flat = interpolate(vertices.positions, triangle, corners);
  const Vec3 shares(1 - corners.x - corners.y, corners);
  Vec3 lift(0);
  for (int corner = 0; corner < 3; ++corner) {
    const Vec3 normal = vertices.normals[triangle[corner]] * side;
    lift += normal * (shares[corner] * std::max(0.0F, glm::dot(vertices.positions[triangle[corner]] - flat, normal)));
  }
  return lift;
}

shape::Texel markings_at(const Actor& actor, const Hit& hit, float footprint) {
  const shape::Texture& markings = *actor.prototype->body().markings;
  const shape::Mesh& mesh = *actor.form->mesh;
  const shape::Triangle& triangle = mesh.triangles[hit.triangle];
  // A wing or a flipper is large in the picture, but has a small corner of the texture.
  if (actor.role == Role::giant)
    footprint *= markings.thinning({mesh.uvs[triangle[0]], mesh.uvs[triangle[1]], mesh.uvs[triangle[2]]},
                                   glm::length(mesh.area_normal(triangle)));
  return markings.at(interpolate(mesh.uvs, triangle, hit.corners), footprint / actor.scale);
}

// In the body's own axes. The texel's color is the whole of it.
struct Skin {
  Vec3 normal;
  Vec3 lift;
  shape::Texel texel;
  bool back;
};

// `facet` is a unit vector, on the viewer's side.
Skin skin_at(const Actor& actor, const stage::Material& material, const Hit& hit, Vec3 facet, float footprint) {
  const shape::Body& body = actor.prototype->body();
  const shape::Mesh& mesh = *actor.form->mesh;
  const shape::Triangle& triangle = mesh.triangles[hit.triangle];
  const Vec3 rounded = interpolate(actor.form->vertices.normals, triangle, hit.corners);
  const float side = std::copysign(1.0F, glm::dot(rounded, facet));
  Skin skin{facet, Vec3(0), body.markings ? markings_at(actor, hit, footprint) : shape::Texel{}, side < 0};
  if (body.smooth) {
    skin.lift = bulge(actor.form->vertices, triangle, hit.corners, side) * actor.scale;
    skin.normal = normalize_or(rounded * side + skin.texel.tilt, facet);
  }
  if (!mesh.colors.empty()) skin.texel.color *= interpolate(mesh.colors, triangle, hit.corners);
  if (material.square == 0 && material.marks.empty()) {
    skin.texel.color *= material.color;
    return skin;
  }
  const Vec3 rest = interpolate(mesh.rest.positions, triangle, hit.corners);
  const Vec2 at =
      mesh.uvs.empty() || body.markings ? Vec2(rest.x, rest.z) : interpolate(mesh.uvs, triangle, hit.corners);
  skin.texel.color *= material.color_at(at, footprint / actor.scale);
  return skin;
}

}  // namespace

Cast::Cast(const Device& device, const stage::Snapshot& snapshot, const Acuity& acuity, const Effort& effort,
           Prototypes& prototypes)
    : snapshot_(snapshot) {
  add_actors(device, prototypes);
  choose_roles(acuity);
  pose_actors(acuity, effort, prototypes);

  std::vector<Tracer::Copy> copies;
  std::vector<Tracer::Copy> scenery;
  bool crowded = false;
  copies.reserve(actors_.size());
  for (const Actor& actor : actors_) {
    copies.push_back({&actor.form->tracer, actor.instance->open.placement, actor.instance->close.placement});
    if (actor.broad()) scenery.push_back(copies.back());
    crowded = crowded || actor.role == Role::crowd;
  }
  tracer_ = Tracer(device, copies);
  if (crowded) scenery_ = Tracer(device, scenery);
}

void Cast::add_actors(const Device& device, Prototypes& prototypes) {
  std::erase_if(prototypes, [](const auto& entry) { return !entry.second || entry.second->forsaken(); });
  std::vector<const stage::Batch*> fresh;
  for (const stage::Batch& batch : snapshot_.batches)
    if (prototypes.try_emplace(batch.body.get()).second) fresh.push_back(&batch);
  run_tasks(fresh.size(), [&](size_t index) {
    prototypes.at(fresh[index]->body.get()) = std::make_unique<Prototype>(device, fresh[index]->body);
  });
  for (size_t index = 0; index < snapshot_.batches.size(); ++index) {
    const stage::Batch& batch = snapshot_.batches[index];
    const std::unique_ptr<Prototype>& prototype = prototypes.at(batch.body.get());
    const Role role = batch.body->flesh || batch.body->strands ? Role::soft : Role::crowd;
    for (const stage::Instance& instance : batch.instances) {
      const shape::Placement middle = shape::blend(instance.open.placement, instance.close.placement, 0.5F);
      actors_.push_back({glm::mat3_cast(middle.rotation), middle.position, middle.scale, batch.dust ? Role::dust : role,
                         static_cast<uint32_t>(index), nullptr, prototype.get(), &instance});
    }
  }
}

// A few dozen probes do for a swimmer, and for one of many props that is small in the picture.
// But a body much larger than the rest is too poorly drawn by the crowd's depth maps.
void Cast::choose_roles(const Acuity& acuity) {
  constexpr size_t fewest_props = 64;
  constexpr float widest_prop = 0.3F;
  constexpr float widest_ratio = 8;
  constexpr size_t most_giants_of_a_kind = 300;
  std::vector<float> lengths;
  for (Actor& actor : actors_) {
    if (actor.role != Role::crowd) continue;
    const bool few = snapshot_.batches[actor.batch].instances.size() < fewest_props;
    if (!actor.prototype->body().spine &&
        (few || actor.length() > widest_prop * glm::length(actor.center() - acuity.eye)))
      actor.role = Role::scenery;
    else
      lengths.push_back(actor.length());
  }
  if (lengths.empty()) return;
  const float median = quantile(lengths, 0.5F);
  for (Actor& actor : actors_) {
    if (actor.role != Role::crowd) continue;
    const bool few = snapshot_.batches[actor.batch].instances.size() <= most_giants_of_a_kind;
    if (actor.length() > widest_ratio * median || (actor.instance->open.posture && few))
      actor.role = actor.prototype->body().spine ? Role::giant : Role::scenery;
  }
}

void Cast::pose_actors(const Acuity& acuity, const Effort& effort, Prototypes& prototypes) {
  constexpr size_t most_close_ups = 400;
  // The largest in the picture come first.
  std::vector<std::pair<float, size_t>> near;
  std::vector<std::pair<float, size_t>> posed;
  for (size_t index = 0; index < actors_.size(); ++index) {
    Actor& actor = actors_[index];
    Prototype& prototype = *prototypes.at(&actor.prototype->body());
    if (actor.carries_probes()) prototype.join_crowd();
    const float smallness = acuity.footprint(actor.position) * effort.close_up_length / actor.length();
    if (actor.role == Role::giant || actor.instance->open.posture) {
      posed.emplace_back(smallness, index);
      continue;
    }
    actor.form = &prototype.banked(middle_stroke(*actor.instance));
    if (actor.prototype->body().spine && smallness < 1) near.emplace_back(smallness, index);
  }
  for (const auto& entry : prototypes) entry.second->build_banked();
  std::sort(near.begin(), near.end());
  posed.insert(posed.end(), near.begin(), near.begin() + static_cast<ptrdiff_t>(std::min(near.size(), most_close_ups)));
  posed_.resize(posed.size());
  run_tasks(posed.size(), [&](size_t index) {
    Actor& actor = actors_[posed[index].second];
    posed_[index] = actor.prototype->posed(actor.instance->open, actor.instance->close, posed[index].first < 1);
    actor.form = &posed_[index];
  });
}

Surface Cast::surface(const Ray& ray, const Hit& hit, float footprint) const {
  const Actor& actor = actors_[hit.body];
  const stage::Material& base = material(actor);
  const Vec3 view = -ray.direction * actor.turn;
  const Vec3 point = ray.at(hit.distance);
  Vec3 facet = normalize_or(hit.facet, view);
  if (glm::dot(facet, view) < 0) facet = -facet;
  const std::optional<shape::Strands>& strands = actor.prototype->body().strands;
  // Strands are satin: a sharp highlight on something so thin would sparkle.
  const Skin skin = strands ? Skin{facet,
                                   facet * (1e-4F * actor.scale),
                                   {strands->colors[hit.triangle] * base.color, 0.5F, Vec3(0), 2},
                                   false}
                            : skin_at(actor, base, hit, facet, footprint);
  const Rgb color = skin.texel.color;
  const float mirror = base.mirror * skin.texel.mirror;
  Surface surface{point + actor.turn * (facet * clearance(point, hit.distance + actor.length()) + skin.lift),
                  actor.turn * skin.normal,
                  color * (1 - mirror),
                  Rgb(0),
                  {},
                  skin.back,
                  base.milkiness};
  if (mirror == 0) return surface;
  // At an outline the rounded normal can face away from the viewer.
  constexpr float least_rise = 0.05F;
  const float rise = std::max(least_rise, glm::dot(skin.normal, view));
  if (rise == least_rise)
    surface.normal = actor.turn * glm::normalize(skin.normal + view * (rise - glm::dot(skin.normal, view)));
  const float slant = square(square(1 - rise)) * (1 - rise);
  surface.mirror =
      base.coat ? Rgb(glm::mix(mirror, 1.0F, 0.25F * slant)) : mirror * glm::mix(color, glm::sqrt(color), slant);
  if (base.coat) surface.matte = color * (1.0F - surface.mirror);
  surface.lobe = Lobe(surface.normal, -ray.direction, base.roughness * skin.texel.roughness);
  return surface;
}

}  // namespace throng::render
