#pragma once

#include <map>

#include "base/files.h"
#include "shape/finish.h"

// NOLINTBEGIN(readability-identifier-naming): they are Assimp's.
struct aiMaterial;
struct aiScene;
// NOLINTEND(readability-identifier-naming)

namespace throng::shape {

// Turns a model's materials into finishes, reading each picture once.
class FinishReader {
 public:
  FinishReader(const aiScene& scene, const Path& file);

  bool gltf() const { return gltf_; }
  // Throws InputError.
  Finish read(const aiMaterial& material);
  // Whether a person chose it, and it is not what Assimp makes up for a file that has none.
  static bool chosen(const aiMaterial& material);
  // The set of texture coordinates that it uses.
  static unsigned uv_channel(const aiMaterial& material);

 private:
  std::shared_ptr<const Bitmap> picture(const aiMaterial& material, unsigned type, Bitmap::Holds holds);
  Bitmap load(const std::string& name, Bitmap::Holds holds) const;
  void read_opacity(const aiMaterial& material, Finish& finish);

  const aiScene& scene_;
  Path file_;
  bool gltf_;
  std::map<std::pair<std::string, Bitmap::Holds>, std::shared_ptr<const Bitmap>> pictures_;
};

}  // namespace throng::shape
