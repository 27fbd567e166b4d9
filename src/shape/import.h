#pragma once

#include "base/files.h"
#include "shape/mesh.h"

namespace throng::shape {

// Every triangle of a model, in any format that Assimp reads, as one mesh. Throws InputError.
Mesh import_mesh(const Path& file);

}  // namespace throng::shape
