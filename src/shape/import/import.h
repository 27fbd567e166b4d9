#pragma once

#include "base/files.h"
#include "shape/body.h"
#include "shape/import/rig.h"

namespace throng::shape {

// A file in any format that Assimp reads, in its own axes and units.
struct Model {
  // Every triangle, in the pose in which it was bound to the rig.
  Mesh mesh;
  // Empty if the file has no colors of its own.
  std::vector<Finish> finishes;
  Rig rig;
};

// Throws InputError. The simulation needs no textures, so it can leave them out.
enum class Wanted { shape, looks };
Model import_model(const Path& file, Wanted wanted);

// As it stands when no clip is playing.
Body import_prop(const Path& file, Wanted wanted);

}  // namespace throng::shape
