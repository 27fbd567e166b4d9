// What a body's markings, finishes and material come to at a hit.
#include "render/cast.h"

namespace throng::render {
namespace {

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

// In the body's own axes. The texel's color is the whole of it.
struct Skin {
  Vec3 smooth;
  // To add to that.
  Vec3 tilt;
  // To where rays start, on this side and on the other.
  std::array<Vec3, 2> lifts;
  shape::Texel texel;
  bool back;
  float translucency;
};

// A point of one triangle, averaged over a footprint in the body's own units.
struct Dab {
  const Actor& actor;
  const shape::Mesh& mesh;
  const Hit& hit;
  const shape::Triangle& triangle;
  float footprint;

  template <typename T>
  T of(const std::vector<T>& values) const {
    return interpolate(values, triangle, hit.corners);
  }
  template <typename T>
  T edge(const std::vector<T>& values, size_t corner) const {
    return values[triangle[corner]] - values[triangle[0]];
  }
};

void add_markings(Skin& skin, const Dab& dab) {
  const shape::Texture& markings = *dab.actor.prototype->body().markings;
  const std::vector<Vec2>& uvs = dab.mesh.uvs;
  // A wing or a flipper is large in the picture, but has a small corner of the texture.
  const float thinning = dab.actor.role != Role::giant
                             ? 1
                             : markings.thinning({uvs[dab.triangle[0]], uvs[dab.triangle[1]], uvs[dab.triangle[2]]},
                                                 glm::length(dab.mesh.area_normal(dab.triangle)));
  skin.texel = markings.at(dab.of(uvs), dab.footprint * thinning);
  skin.tilt = {0, skin.texel.tilt};
  // A web that one can see through glows with the light behind it.
  skin.translucency = std::min(0.4F, 3 * skin.texel.clear);
}

// A finish's pictures, by the texture coordinates of the triangle's corners. Returns the place and its width in those.
Vec3 add_pictures(Skin& skin, const Dab& dab, const shape::Finish& finish, const std::array<Vec2, 3>& uvs) {
  const Vec2 one = uvs[1] - uvs[0];
  const Vec2 other = uvs[2] - uvs[0];
  const Vec2 uv = uvs[0] + one * dab.hit.corners.x + other * dab.hit.corners.y;
  const float uv_area = one.x * other.y - one.y * other.x;
  const float width = dab.footprint * std::sqrt(std::abs(uv_area) / (glm::length(dab.hit.facet) + 1e-30F));
  skin.texel.color *= finish.color_at(uv, width);
  if (!finish.normals || uv_area == 0) return {uv, width};
  const Vec3 first = dab.edge(dab.actor.form->vertices.positions, 1) / uv_area;
  const Vec3 second = dab.edge(dab.actor.form->vertices.positions, 2) / uv_area;
  const Vec3 bumped = 2.0F * Vec3(finish.read(*finish.normals, uv, width)) - 1.0F;
  skin.tilt += (normalize_or(first * other.y - second * one.y, Vec3(0)) * bumped.x +
                normalize_or(second * one.x - first * other.x, Vec3(0)) * bumped.y) *
               ((skin.back ? -1.0F : 1.0F) / std::max(bumped.z, 0.2F));
  return {uv, width};
}

// The mesh's own, if they are for a picture. Otherwise it is cast from the side that the triangle faces most.
std::array<Vec2, 3> uvs_of(const Dab& dab, float tile) {
  const shape::Mesh& mesh = dab.mesh;
  const bool own = !mesh.uvs.empty() && !mesh.uvs_in_metres;
  const Vec3 facing = own ? world_up : mesh.area_normal(dab.triangle);
  const int axis = largest_axis(glm::abs(facing));
  std::array<Vec2, 3> uvs{};
  for (size_t corner = 0; corner < 3; ++corner) {
    const Vec3 at = mesh.rest.positions[dab.triangle[corner]];
    const float side = std::copysign(1.0F, facing[axis]);
    const Vec2 cast = axis == 1 ? Vec2(at.x, -at.z) : Vec2(side * (axis == 0 ? -at.z : at.x), at.y);
    uvs[corner] = own ? mesh.uvs[dab.triangle[corner]] : cast / tile + 0.5F;
  }
  return uvs;
}

void add_finish(Skin& skin, const Dab& dab) {
  const shape::Finish& finish = dab.actor.prototype->body().finishes[dab.mesh.finishes[dab.hit.triangle]];
  const Vec3 place = add_pictures(skin, dab, finish, dab.mesh.uvs.empty() ? std::array<Vec2, 3>{} : uvs_of(dab, 1));
  if (finish.sheer()) skin.texel.clear = finish.cutoff ? 0 : finish.clear_at(place, place.z);
  skin.translucency = finish.translucency;
}

void add_material(Skin& skin, const Dab& dab, const stage::Material& material, Vec3 view) {
  const shape::Body& body = dab.actor.prototype->body();
  skin.translucency = std::max(skin.translucency, material.translucency);
  if (material.pictures) add_pictures(skin, dab, *material.pictures, uvs_of(dab, material.tile));
  if (!material.dyes.empty()) {
    skin.texel.color =
        material.dye_of(dab.actor.instance->id) * std::sqrt(saturate(1.6F * luminance(skin.texel.color)));
    return;
  }
  if (!material.palette.empty())
    skin.texel.color *= material.palette[scramble(dab.actor.instance->id) % material.palette.size()];
  if (material.bands) {
    skin.texel.color *= material.bands->at(dab.of(dab.mesh.rest.positions) / (0.5F * dab.actor.prototype->length()));
  } else if (material.grain) {
    const stage::Grain::Sample sample = material.grain->at(
        dab.of(dab.mesh.rest.positions) * dab.actor.scale, skin.smooth, view, (dab.actor.turn * skin.smooth).y,
        dab.footprint * dab.actor.scale, material.color, material.other);
    skin.texel.color *= sample.color;
    skin.tilt += sample.tilt;
  } else if (material.square > 0 || !material.marks.empty()) {
    const Vec3 rest = dab.of(dab.mesh.rest.positions);
    const bool in_metres = dab.mesh.uvs_in_metres;
    skin.texel.color *= material.color_at(in_metres ? dab.of(dab.mesh.uvs) : Vec2(rest.x, rest.z), dab.footprint);
  } else if (!material.yields || (body.finishes.empty() && !material.texture && material.palette.empty())) {
    skin.texel.color *= material.color;
  }
}

// `facet` is a unit vector, on the viewer's side.
Skin skin_at(const Actor& actor, const stage::Material& material, const Hit& hit, Vec3 facet, Vec3 view,
             float footprint) {
  const shape::Body& body = actor.prototype->body();
  // Strands are satin: a sharp highlight on something so thin would sparkle.
  if (body.strands)
    return {facet,
            Vec3(0),
            {facet * 1e-4F, Vec3(0)},
            {body.strands->colors[hit.triangle] * material.color, 0.5F, Vec2(0), 2},
            false,
            0};
  const shape::Mesh& mesh = *actor.form->mesh;
  const Dab dab{actor, mesh, hit, mesh.triangles[hit.triangle], footprint / actor.scale};
  const Vec3 rounded = dab.of(actor.form->vertices.normals);
  const float side = std::copysign(1.0F, glm::dot(rounded, facet));
  Skin skin{body.smooth ? normalize_or(rounded * side, facet) : facet, Vec3(0), {}, {}, side < 0, 0};
  if (body.markings) add_markings(skin, dab);
  if (!body.finishes.empty()) add_finish(skin, dab);
  if (!mesh.colors.empty()) skin.texel.color *= dab.of(mesh.colors);
  add_material(skin, dab, material, view);
  if (body.smooth) skin.lifts[0] = bulge(actor.form->vertices, dab.triangle, hit.corners, side);
  if (body.smooth && skin.translucency > 0)
    skin.lifts[1] = bulge(actor.form->vertices, dab.triangle, hit.corners, -side);
  return skin;
}

}  // namespace

Surface Cast::surface(const Ray& ray, const Hit& hit, float footprint) const {
  const Actor& actor = actors_[hit.body];
  const stage::Material& base = material(actor);
  const Vec3 view = -ray.direction * actor.turn;
  const Vec3 point = ray.at(hit.distance);
  Vec3 facet = normalize_or(hit.facet, view);
  if (glm::dot(facet, view) < 0) facet = -facet;
  const Skin skin = skin_at(actor, base, hit, facet, view, footprint);
  const Vec3 normal = skin.tilt == Vec3(0) ? skin.smooth : normalize_or(skin.smooth + skin.tilt, facet);
  const Vec3 clear = facet * clearance(point, hit.distance + actor.length());
  const Rgb color = skin.texel.color;
  const float mirror = std::min(1.0F, base.mirror * skin.texel.mirror);
  Surface surface{point + actor.turn * (skin.lifts[0] * actor.scale + clear),
                  actor.turn * normal,
                  color * (1 - mirror),
                  Rgb(0),
                  {},
                  skin.back,
                  base.milkiness,
                  actor.turn * skin.smooth,
                  skin.texel.clear};
  if (base.glow > 0) {
    // It is brightest face on, which is what shows its shape.
    surface.glow = color * (base.glow * (0.35F + 0.65F * std::abs(glm::dot(skin.smooth, view))));
  }
  if (mirror > 0) {
    // At an outline the rounded normal can face away from the viewer.
    constexpr float least_rise = 0.05F;
    const float rise = std::max(least_rise, glm::dot(normal, view));
    if (rise == least_rise)
      surface.normal = actor.turn * glm::normalize(normal + view * (rise - glm::dot(normal, view)));
    const float slant = square(square(1 - rise)) * (1 - rise);
    surface.mirror =
        base.coat ? Rgb(glm::mix(mirror, 1.0F, 0.25F * slant)) : mirror * glm::mix(color, glm::sqrt(color), slant);
    if (base.coat) surface.matte = color * (1.0F - surface.mirror);
    surface.lobe = Lobe(surface.normal, -ray.direction, base.roughness * skin.texel.roughness);
  }
  if (skin.translucency > 0) {
    surface.through = surface.matte * skin.translucency;
    surface.matte -= surface.through;
    surface.behind = point + actor.turn * (skin.lifts[1] * actor.scale - clear);
  }
  return surface;
}

}  // namespace throng::render
