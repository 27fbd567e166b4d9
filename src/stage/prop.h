#pragma once

#include "base/files.h"
#include "shape/primitive.h"
#include "stage/snapshot.h"

namespace throng::stage {

// A model that stands still, once or many times.
struct Prop {
  std::optional<Path> model;
  std::optional<shape::Primitive> primitive;
  std::optional<Path> placements;
  Vec3 position{0};
  Vec3 rotation{0};
  float scale = 1;
  int copies = 1;
  Vec3 step{1, 0, 0};
  bool smooth = true;
  std::shared_ptr<const MaterialKind> material;

  void describe(config::Table& table);
};

// A prop's files, read once for all frames.
class LoadedProp {
 public:
  // Throws InputError.
  explicit LoadedProp(const Prop& prop);

  // `prop` is the same prop, as the cues have left it.
  Batch batch(const Prop& prop) const;
  // A model may draw on further files, so this is of the mesh that it came to.
  uint64_t mesh_hash() const;

 private:
  std::shared_ptr<const shape::Body> body_;
  std::vector<shape::Placement> placements_;
};

}  // namespace throng::stage
