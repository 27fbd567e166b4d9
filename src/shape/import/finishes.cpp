#include "shape/import/finishes.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <charconv>

#include "base/text.h"
#include "media/image_file.h"

namespace throng::shape {
namespace {

// glTF names its files by URI, and Assimp passes those on as they are.
std::string unescaped(std::string_view uri) {
  std::string text;
  for (size_t at = 0; at < uri.size(); ++at) {
    uint8_t byte = 0;
    const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                        std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
    text += escape ? static_cast<char>(byte) : uri[at];
    at += escape ? 2 : 0;
  }
  return text;
}

// A model often names a texture by where it lay on its maker's machine, where letter case did not matter.
std::optional<Path> find_texture(const Path& folder, const Path& name) {
  for (const Path& place : {(folder / name).parent_path(), folder, folder / "textures"}) {
    std::error_code error;
    if (std::filesystem::is_regular_file(place / name.filename(), error)) return place / name.filename();
    if (!std::filesystem::is_directory(place, error)) continue;
    for (const std::string& found : names_in(place))
      if (lowercase(found) == lowercase(name.filename().string())) return place / found;
  }
  return std::nullopt;
}

Finish::Wrap wrap_of(int mode) {
  if (mode == aiTextureMapMode_Wrap) return Finish::Wrap::repeat;
  return mode == aiTextureMapMode_Mirror ? Finish::Wrap::mirror : Finish::Wrap::clamp;
}

// Left as it is if the material does not have it.
template <typename T>
T property(const aiMaterial& material, const char* key, unsigned type, unsigned index, T usual) {
  material.Get(key, type, index, usual);
  return usual;
}

}  // namespace

FinishReader::FinishReader(const aiScene& scene, const Path& file)
    : scene_(scene), file_(file), gltf_(extension_of(file) == ".gltf" || extension_of(file) == ".glb") {}

bool FinishReader::chosen(const aiMaterial& material) {
  if (material.GetTextureCount(aiTextureType_DIFFUSE) > 0) return true;
  const aiColor3D color = property(material, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(1));
  return material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
         (material.GetName().length > 0 || color != aiColor3D(1));
}

unsigned FinishReader::uv_channel(const aiMaterial& material) {
  return property(material, AI_MATKEY_UVWSRC_DIFFUSE(0), 0);
}

Bitmap FinishReader::load(const std::string& name, Bitmap::Holds holds) const {
  const aiTexture* inside = scene_.GetEmbeddedTexture(name.c_str());
  if (inside == nullptr) {
    const std::string plain = replaced(gltf_ ? unescaped(name) : name, "\\", "/");
    const std::optional<Path> found = find_texture(file_.has_parent_path() ? file_.parent_path() : ".", plain);
    if (!found) throw InputError("its texture '{}' is missing; put that beside it", plain);
    return {media::read_image(*found), holds};
  }
  // With no height, the width is the size of a file.
  if (inside->mHeight != 0) throw InputError("its texture '{}' is not kept as an image file", name);
  const std::string label = inside->mFilename.length > 0 ? inside->mFilename.C_Str() : name;
  return {media::decode_image({reinterpret_cast<const char*>(inside->pcData), inside->mWidth},
                              fmt::format("{}.{}", label, static_cast<const char*>(inside->achFormatHint))),
          holds};
}

std::shared_ptr<const Bitmap> FinishReader::picture(const aiMaterial& material, unsigned type, Bitmap::Holds holds) {
  aiString name;
  if (material.GetTexture(static_cast<aiTextureType>(type), 0, &name) != AI_SUCCESS || name.length == 0) return nullptr;
  std::shared_ptr<const Bitmap>& kept = pictures_[{name.C_Str(), holds}];
  if (!kept) kept = std::make_shared<Bitmap>(load(name.C_Str(), holds));
  return kept;
}

void FinishReader::read_opacity(const aiMaterial& material, Finish& finish) {
  const float opacity = saturate(property(material, AI_MATKEY_OPACITY, 1.0F));
  if (!gltf_) {
    // FBX exporters disagree on which way round this goes, and nobody means a part to be unseen.
    finish.opacity = opacity > 0 ? opacity : 1;
    finish.mask = picture(material, aiTextureType_OPACITY, Bitmap::Holds::data);
    return;
  }
  const aiString mode = property(material, AI_MATKEY_GLTF_ALPHAMODE, aiString("OPAQUE"));
  if (mode == aiString("OPAQUE")) return;
  finish.opacity = opacity;
  if (finish.texture && finish.texture->has_alpha()) finish.mask = finish.texture;
  if (mode == aiString("MASK")) finish.cutoff = property(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
}

Finish FinishReader::read(const aiMaterial& material) {
  Finish finish;
  if (!chosen(material)) return finish;
  finish.texture = picture(material, aiTextureType_DIFFUSE, Bitmap::Holds::color);
  finish.normals = picture(material, aiTextureType_NORMALS, Bitmap::Holds::data);
  finish.wraps = {wrap_of(property(material, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), 0)),
                  wrap_of(property(material, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0), 0))};
  // In glTF the color multiplies the texture. Elsewhere the texture takes its place.
  const aiColor3D color = property(material, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(1));
  if (gltf_ || !finish.texture) finish.color = glm::clamp(Rgb(color.r, color.g, color.b), 0.0F, 1.0F);
  read_opacity(material, finish);
  return finish;
}

}  // namespace throng::shape
