#include "shape/import.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "base/error.h"

namespace throng::shape {
namespace {

// In a model without normals, edges sharper than this stay sharp.
constexpr float crease_degrees = 70;
constexpr float farthest = 1e9F;

void append(Mesh& mesh, const aiMesh& part) {
  const auto first = static_cast<uint32_t>(mesh.rest.positions.size());
  for (unsigned vertex = 0; vertex < part.mNumVertices; ++vertex) {
    const aiVector3D& position = part.mVertices[vertex];
    const aiVector3D normal = part.HasNormals() ? part.mNormals[vertex] : aiVector3D();
    mesh.rest.positions.emplace_back(position.x, position.y, position.z);
    mesh.rest.normals.push_back(normalize_or({normal.x, normal.y, normal.z}, Vec3(0)));
  }
  for (unsigned index = 0; index < part.mNumFaces; ++index) {
    const aiFace& face = part.mFaces[index];
    if (face.mNumIndices != 3) continue;
    const Triangle triangle{first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]};
    const Vec3 normal = mesh.area_normal(triangle);
    if (normal == Vec3(0)) continue;
    mesh.triangles.push_back(triangle);
    for (const uint32_t vertex : triangle)
      if (mesh.rest.normals[vertex] == Vec3(0)) mesh.rest.normals[vertex] = normalize_or(normal, world_up);
  }
}

}  // namespace

Mesh import_mesh(const Path& file) {
  Assimp::Importer importer;
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
  const aiScene* scene = importer.ReadFile(
      file.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices |
                         aiProcess_SortByPType | aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
  if (scene == nullptr) throw InputError("{}: cannot read the model: {}", file.string(), importer.GetErrorString());
  Mesh mesh;
  for (unsigned part = 0; part < scene->mNumMeshes; ++part) append(mesh, *scene->mMeshes[part]);
  for (const Vec3 position : mesh.rest.positions)
    if (!(glm::length(position) < farthest))
      throw InputError("{}: the model has a vertex that is not a number, or is absurdly far away", file.string());
  if (mesh.triangles.empty()) throw InputError("{}: the model has no triangles", file.string());
  return mesh;
}

}  // namespace throng::shape
