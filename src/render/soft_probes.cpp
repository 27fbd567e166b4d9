#include "render/soft_probes.h"

namespace throng::render {
namespace {

// For each vertex: what it gathers, if it is a lookout; its blend of those; and what its coat mirrors. A sheet has
// the first two for its back as well.
size_t vertex_slots(const Actor& actor) { return actor.is(trait::plump) ? 3 : 5; }

Vec3 viewpoint_of(const stage::Camera& camera, const Acuity& acuity) {
  const float back = acuity.pixel_angle > 0 ? camera.focus() * camera.flatten / (1.001F - camera.flatten) : 1e5F;
  return camera.position + camera.orientation()[2] * back;
}

Vec3 clear_of(const Actor& actor, Vec3 point, Vec3 normal) {
  const Vec3 position = actor.to_world(point);
  return position + normal * (0.002F * actor.scale + clearance(position, 0));
}

template <typename Read>
Vec4 across_triangle(const Actor& actor, const Hit& hit, const Read& at) {
  const shape::Triangle& triangle = actor.form->mesh->triangles[hit.triangle];
  return at(triangle[0]) * (1 - hit.corners.x - hit.corners.y) + at(triangle[1]) * hit.corners.x +
         at(triangle[2]) * hit.corners.y;
}

}  // namespace

SoftProbes::SoftProbes(const Gatherer& gatherer, const stage::Camera& camera, const Acuity& acuity,
                       const Effort& effort)
    : gatherer_(gatherer),
      viewpoint_(viewpoint_of(camera, acuity)),
      rays_(effort.soft_rays),
      coat_rays_(effort.coat_rays) {
  size_t count = 0;
  const std::vector<Actor>& actors = gatherer.cast.actors();
  for (size_t index = 0; index < actors.size() && rays_ > 0; ++index) {
    if (actors[index].role != Role::soft) continue;
    const shape::Body& body = actors[index].prototype->body();
    first_.resize(index + 1, count);
    count +=
        body.strands ? 6 * body.strands->links.size() : vertex_slots(actors[index]) * body.mesh.rest.positions.size();
  }
  slots_ = std::vector<Slot>(count);
}

Vec4 SoftProbes::gather(const Actor& actor, Vec3 point, Vec3 normal, int rays) const {
  return gatherer_.gather(clear_of(actor, point, normal), normal, rays, true).light;
}

Vec4 SoftProbes::on_flesh(const Actor& actor, const Hit& hit, bool back) const {
  const shape::Body& body = actor.prototype->body();
  Slot* const slots = &slots_[first_[hit.body] + (back ? 3 : 0)];
  const size_t stride = vertex_slots(actor);
  const auto probe = [&](size_t vertex) {
    return slots[stride * vertex].get([&] {
      return gather(actor, body.mesh.rest.positions[vertex],
                    actor.turn * body.mesh.rest.normals[vertex] * (back ? -1.0F : 1.0F), rays_);
    });
  };
  const auto at = [&](size_t vertex) {
    return slots[stride * vertex + 1].get([&] {
      const shape::Lookouts& near = body.flesh->lookouts[vertex];
      Vec4 sum(0);
      for (size_t corner = 0; corner < near.vertices.size(); ++corner) {
        const Vec2 weights = glm::mix(1.0F - near.share, near.share, Vec2(corner % 2, corner / 2));
        if (weights.x * weights.y > 0) sum += probe(near.vertices[corner]) * (weights.x * weights.y);
      }
      return sum;
    });
  };
  return across_triangle(actor, hit, at);
}

Vec4 SoftProbes::in_coat(const Hit& hit) const {
  const Cast& cast = gatherer_.cast;
  const Actor& actor = cast.actors()[hit.body];
  return across_triangle(actor, hit, [&](size_t vertex) {
    return slots_[first_[hit.body] + vertex_slots(actor) * vertex + 2].get([&] {
      const Vec3 normal = actor.turn * actor.form->vertices.normals[vertex];
      const Vec3 origin = clear_of(actor, actor.form->vertices.positions[vertex], normal);
      // One that faces away is beside one that is seen, or is in a mirror.
      const Vec3 view = normalize_or(viewpoint_ - origin, normal);
      const Vec3 risen = normalize_or(view + normal * std::max(0.0F, 0.1F - glm::dot(view, normal)), normal);
      return gatherer_.mirrored(origin, normal, risen, cast.material(actor).roughness, coat_rays_);
    });
  });
}

// Six probes, one facing each way.
Vec4 SoftProbes::on_strand(const Actor& actor, const Hit& hit, Vec3 normal) const {
  const shape::Strands& strands = *actor.prototype->body().strands;
  const size_t group = strands.lookouts[hit.triangle];
  const Vec4 node = strands.midway(strands.links[group] + 1);
  Vec4 sum(0);
  for (int axis = 0; axis < 3; ++axis) {
    const size_t side = normal[axis] > 0 ? 1 : 0;
    const Vec3 facing = Mat3(1)[axis] * (side == 0 ? -1.0F : 1.0F);
    sum += square(normal[axis]) * slots_[first_[hit.body] + 6 * group + 2 * static_cast<size_t>(axis) + side].get(
                                      [&] { return gather(actor, Vec3(node) + facing * node.w, facing, rays_ / 8); });
  }
  return sum;
}

Vec4 SoftProbes::all_round(const Hit& hit, Vec3 normal, bool back) const {
  const Actor& actor = gatherer_.cast.actors()[hit.body];
  return actor.is(trait::hairy) ? on_strand(actor, hit, normal) : on_flesh(actor, hit, back && !actor.is(trait::plump));
}

}  // namespace throng::render
