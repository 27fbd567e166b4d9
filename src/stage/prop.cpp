#include "stage/prop.h"

#include "base/bytes.h"
#include "shape/import.h"
#include "shape/ply.h"

namespace throng::stage {

void Prop::describe(config::Table& table) {
  table.add("model", model, "A model in any format that Assimp reads");
  table.group("shape", primitive, "Or a built-in shape");
  table.add("placements", placements, "A PLY file with one vertex for each copy").by_default("one copy");
  table.position("position", position, "Moves the whole prop").cueable();
  table.add("rotation", rotation, "Turns it: yaw, pitch and roll").range(-36000, 36000).unit("degrees").cueable();
  table.add("scale", scale, "Resizes it").range(1e-6, 1e6).cueable();
  table.add("copies", copies, "Repeats the whole prop in a row").range(0, 1e5);
  table.position("step", step, "From each of those to the next").cueable();
  table.add("smooth", smooth, "Whether to round off the facets");
  table.group("material", material, "Its surface", usually_matte());
  table.one_of("model", "shape");
}

LoadedProp::LoadedProp(const Prop& prop)
    : body_(std::make_shared<shape::Body>(
          shape::Body{prop.model ? shape::import_mesh(*prop.model) : prop.primitive->mesh(), {}, {}, {}, prop.smooth})),
      placements_(prop.placements ? shape::read_placements(*prop.placements) : std::vector<shape::Placement>(1)) {}

Batch LoadedProp::batch(const Prop& prop) const {
  shape::Placement whole{prop.position, shape::rotation_from_angles(prop.rotation), prop.scale};
  Batch batch{body_, *prop.material, {}};
  batch.instances.reserve(placements_.size() * prop.copies);
  for (uint32_t id = 0; id < placements_.size() * prop.copies; ++id) {
    const size_t copy = id / placements_.size();
    whole.position = prop.position + prop.step * static_cast<float>(copy);
    const Pose pose{whole.apply(placements_[id % placements_.size()]), {}};
    // Scattering tools hide a copy by giving it no size.
    if (pose.placement.scale > 0) batch.instances.push_back({pose, pose, id});
  }
  return batch;
}

uint64_t LoadedProp::mesh_hash() const {
  ByteWriter out;
  out.put_all<Vec3>(body_->mesh.rest.positions);
  out.put_all<Vec3>(body_->mesh.rest.normals);
  out.put_all<shape::Triangle>(body_->mesh.triangles);
  out.put_all<Vec2>(body_->mesh.uvs);
  return hash_bytes(out.take());
}

}  // namespace throng::stage
