#include "shape/primitive.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

constexpr int sides = 360;

void add_vertex(Mesh& mesh, Vec3 position, Vec3 normal, Vec2 uv) {
  mesh.rest.positions.push_back(position);
  mesh.rest.normals.push_back(normal);
  mesh.uvs.push_back(uv);
}

// The face of a box that looks along an axis, to one side.
void add_face(Mesh& mesh, Vec3 half, int axis, float side) {
  const int across = (axis + 1) % 3;
  const int along = (axis + 2) % 3;
  for (int corner = 0; corner < 4; ++corner) {
    Vec3 point = half * side;
    point[across] *= corner % 2 == 0 ? -1 : 1;
    point[along] = corner / 2 == 0 ? -half[along] : half[along];
    add_vertex(mesh, point, Mat3(1)[axis] * side, {point[across], point[along]});
  }
  mesh.stitch(2, 2, false);
}

// The seam is behind, at +Z.
Vec2 around(int side) { return exact::circle(2 * std::numbers::pi * (static_cast<double>(side) / sides - 0.5)); }

void add_wall(Mesh& mesh, Vec3 half) {
  for (const float y : {half.y, -half.y}) {
    for (int side = 0; side <= sides; ++side) {
      const Vec3 outward(around(side).y, 0, -around(side).x);
      const float way_round = (static_cast<float>(side) / sides - 0.5F) * pi * (half.x + half.z);
      add_vertex(mesh, outward * half + world_up * y, glm::normalize(outward / half), {way_round, y});
    }
  }
  mesh.stitch(2, sides + 1, false);
}

// In strips from side to side, which rays find faster than the slivers of a fan.
void add_cap(Mesh& mesh, Vec3 half, float up) {
  for (const float hand : {-1.0F, 1.0F}) {
    for (int side = 0; side <= sides / 2; ++side) {
      const Vec3 point = Vec3(around(side).y * hand * up, up, -around(side).x) * half;
      add_vertex(mesh, point, world_up * up, {point.x, point.z});
    }
  }
  mesh.stitch(2, sides / 2 + 1, false);
}

}  // namespace

void Primitive::describe(config::Table& table) {
  table.choice("type", type, {"box", "cylinder", "tube", "plane"},
               "A cylinder is upright, a tube is one with open ends, and a plane is level");
  table.add("size", size, "Its width, height and depth").range(1e-4, 1e5).unit("m");
}

Mesh Primitive::mesh() const {
  const Vec3 half = 0.5F * size;
  Mesh made;
  if (type == Type::plane) add_face(made, half * Vec3(1, 0, 1), 1, 1);
  if (type == Type::cylinder || type == Type::tube) add_wall(made, half);
  for (const float side : {-1.0F, 1.0F}) {
    if (type == Type::cylinder) add_cap(made, half, side);
    for (int axis = 0; axis < 3 && type == Type::box; ++axis) add_face(made, half, axis, side);
  }
  return made;
}

}  // namespace throng::shape
