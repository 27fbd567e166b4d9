#pragma once

#include "shape/mesh.h"

namespace throng::shape {

// Gives a normal to each vertex that has none: smooth, but for sharp edges, along which it is split. Assimp's own
// step is wrong where triangles share vertices, as they do in glTF and PLY.
void add_missing_normals(Mesh& mesh);

}  // namespace throng::shape
