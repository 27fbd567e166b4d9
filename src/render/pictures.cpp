#include "render/pictures.h"

namespace throng::render {
namespace {

// A point of one triangle, averaged over a footprint in the body's own units.
struct Dab {
  const Actor& actor;
  const shape::Mesh& mesh;
  const Hit& hit;
  const shape::Triangle& triangle;
  float footprint;

  template <typename T>
  T edge(const std::vector<T>& values, size_t corner) const {
    return values[triangle[corner]] - values[triangle[0]];
  }
};

// A finish's pictures, by the texture coordinates of the triangle's corners. Returns the place and its width in those.
Vec3 add_pictures(Pictured& skin, const Dab& dab, const shape::Finish& finish, const std::array<Vec2, 3>& uvs) {
  const Vec2 one = uvs[1] - uvs[0];
  const Vec2 other = uvs[2] - uvs[0];
  const Vec2 uv = uvs[0] + one * dab.hit.corners.x + other * dab.hit.corners.y;
  const float uv_area = one.x * other.y - one.y * other.x;
  const float width = dab.footprint * std::sqrt(std::abs(uv_area) / (glm::length(dab.hit.facet) + 1e-30F));
  skin.color *= finish.color_at(uv, width);
  if (!finish.normals || uv_area == 0) return {uv, width};
  const Vec3 first = dab.edge(dab.actor.form->vertices.positions, 1) / uv_area;
  const Vec3 second = dab.edge(dab.actor.form->vertices.positions, 2) / uv_area;
  const Vec3 bumped = 2.0F * Vec3(finish.read(*finish.normals, uv, width)) - 1.0F;
  skin.tilt += (normalize_or(first * other.y - second * one.y, Vec3(0)) * bumped.x +
                normalize_or(second * one.x - first * other.x, Vec3(0)) * bumped.y) /
               std::max(bumped.z, 0.2F);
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

void add_finish(Pictured& skin, const Dab& dab) {
  const shape::Finish& finish = dab.actor.prototype->body().finishes[dab.mesh.finishes[dab.hit.triangle]];
  const Vec3 place = add_pictures(skin, dab, finish, dab.mesh.uvs.empty() ? std::array<Vec2, 3>{} : uvs_of(dab, 1));
  if (finish.sheer()) skin.clear = finish.cutoff ? 0 : finish.clear_at(place, place.z);
  skin.translucency = finish.translucency;
}

}  // namespace

Pictured pictured(const Actor& actor, const stage::Material& material, const Hit& hit, float footprint) {
  const shape::Mesh& mesh = *actor.form->mesh;
  const Dab dab{actor, mesh, hit, mesh.triangles[hit.triangle], footprint};
  Pictured skin;
  if (!actor.prototype->body().finishes.empty()) add_finish(skin, dab);
  if (material.pictures) add_pictures(skin, dab, *material.pictures, uvs_of(dab, material.tile));
  return skin;
}

}  // namespace throng::render
