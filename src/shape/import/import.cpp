#include "shape/import/import.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "base/error.h"
#include "base/lists.h"
#include "shape/import/creases.h"
#include "shape/import/finishes.h"

namespace throng::shape {
namespace {

constexpr float farthest = 1e9F;

Vec3 converted(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Quat converted(const aiQuaternion& q) { return glm::normalize(Quat(q.w, q.x, q.y, q.z)); }
Affine converted(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

template <typename Key, typename T>
std::vector<Rig::Key<T>> keys_of(std::span<const Key> given, T usual, double rate, Rig::Animation& animation) {
  if (given.empty()) return {{0, usual}};
  std::vector<Rig::Key<T>> keys;
  for (const Key& key : given) keys.push_back({key.mTime / rate, converted(key.mValue)});
  // For a part that a clip leaves alone, Assimp makes up one key at time zero.
  if (keys.size() == 1) return keys;
  animation.begin = std::min(animation.begin, keys.front().time);
  animation.end = std::max(animation.end, keys.back().time);
  return keys;
}

// It keeps the four heaviest.
void add_weight(Binding& binding, uint32_t joint, float weight) {
  const auto lightest = std::ranges::min_element(binding.weights) - binding.weights.begin();
  if (!(weight > binding.weights[lightest])) return;
  binding.joints[lightest] = joint;
  binding.weights[lightest] = weight;
}

class Reader {
 public:
  Reader(const aiScene& scene, const Path& file) : scene_(scene), finishes_(scene, file) {}

  Model read(Wanted wanted) {
    list_nodes();
    placed_ = model_.rig.placed_nodes();
    for (size_t node = 0; node < nodes_.size(); ++node)
      for (const unsigned part : std::span(nodes_[node]->mMeshes, nodes_[node]->mNumMeshes))
        add_part(*scene_.mMeshes[part], node);
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) add_animation(*animation);

    Mesh& mesh = model_.mesh;
    if (mesh.triangles.empty()) throw InputError("the model has no triangles");
    for (size_t index = 0; index < materials_.size() && colored_ && wanted == Wanted::looks; ++index)
      model_.finishes.push_back(finishes_.read(*scene_.mMaterials[materials_[index]]));
    if (model_.finishes.empty()) mesh.finishes = {};
    if (!mapped_) mesh.uvs = {};
    if (!painted_) mesh.colors = {};
    add_missing_normals(mesh);
    return std::move(model_);
  }

 private:
  void list_nodes() {
    nodes_ = {&top_, scene_.mRootNode};
    std::vector<size_t> parents{Rig::no_parent, 0};
    for (size_t index = 0; index < nodes_.size(); ++index) {
      const aiNode& node = *nodes_[index];
      model_.rig.nodes.push_back({node.mName.C_Str(), parents[index], converted(node.mTransformation)});
      // A bone is found by name, so it outranks a mesh of the same one.
      const auto [named, fresh] = by_name_.try_emplace(node.mName.C_Str(), index);
      if (!fresh && nodes_[named->second]->mNumMeshes > 0) named->second = index;
      nodes_.insert(nodes_.end(), node.mChildren, node.mChildren + node.mNumChildren);
      parents.resize(nodes_.size(), index);
    }
  }

  size_t node_named(const aiString& name) const {
    const auto found = by_name_.find(name.C_Str());
    if (found == by_name_.end())
      throw InputError("the model is damaged: it has no node for its bone '{}'", name.C_Str());
    return found->second;
  }

  uint32_t add_joint(size_t node, const Affine& from_rest) {
    model_.rig.joints.push_back({node, from_rest});
    return static_cast<uint32_t>(model_.rig.joints.size() - 1);
  }

  // A skinned part stands where the topmost of its bones puts it, whatever its own node says.
  Affine place_of(const aiMesh& part, size_t node) const {
    const std::span bones(part.mBones, part.mNumBones);
    if (bones.empty()) return placed_[node];
    const aiBone* top = *std::ranges::min_element(
        bones, [&](const aiBone* a, const aiBone* b) { return node_named(a->mName) < node_named(b->mName); });
    return placed_[node_named(top->mName)].apply(converted(top->mOffsetMatrix));
  }

  void bind(const aiMesh& part, size_t node, const Affine& place) {
    std::vector<Binding> bindings(part.mNumVertices, {{}, {0, 0, 0, 0}});
    for (const aiBone* bone : std::span(part.mBones, part.mNumBones)) {
      const uint32_t joint = add_joint(node_named(bone->mName), converted(bone->mOffsetMatrix).apply(place.inverse()));
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
        add_weight(bindings[weight.mVertexId], joint, weight.mWeight);
    }
    const uint32_t own = add_joint(node, placed_[node].inverse());
    for (Binding& binding : bindings) {
      const float sum = binding.weights[0] + binding.weights[1] + binding.weights[2] + binding.weights[3];
      for (float& weight : binding.weights) weight /= sum;
      model_.mesh.rig_bindings.push_back(sum > 0 ? binding : Binding{{own}});
    }
  }

  Rgb color_of(const aiMesh& part, unsigned vertex) const {
    if (!part.HasVertexColors(0)) return Rgb(1);
    const aiColor4D& given = part.mColors[0][vertex];
    const Rgb color = glm::clamp(Rgb(given.r, given.g, given.b), 0.0F, 1.0F);
    return finishes_.gltf() ? color
                            : Rgb(linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b));
  }

  void add_vertices(const aiMesh& part, const Affine& place) {
    Mesh& mesh = model_.mesh;
    const Mat3 for_normals = glm::transpose(glm::inverse(place.turn));
    const unsigned channel = FinishReader::uv_channel(*scene_.mMaterials[part.mMaterialIndex]);
    for (unsigned vertex = 0; vertex < part.mNumVertices; ++vertex) {
      const Vec3 position = place.apply(converted(part.mVertices[vertex]));
      if (!(glm::length(position) < farthest))
        throw InputError("the model has a vertex that is not a number, or is absurdly far away");
      const Vec2 uv = part.HasTextureCoords(channel) ? converted(part.mTextureCoords[channel][vertex]) : Vec3(0);
      mesh.rest.positions.push_back(position);
      mesh.rest.normals.push_back(
          part.HasNormals() ? normalize_or(for_normals * converted(part.mNormals[vertex]), Vec3(0)) : Vec3(0));
      mesh.uvs.push_back(glm::length(uv) < farthest ? uv : Vec2(0));
      mesh.colors.push_back(color_of(part, vertex));
    }
  }

  void add_part(const aiMesh& part, size_t node) {
    Mesh& mesh = model_.mesh;
    const auto first = static_cast<uint32_t>(mesh.rest.positions.size());
    const Affine place = place_of(part, node);
    const float volume = glm::determinant(place.turn);
    // A part is hidden by giving it no size.
    if (volume == 0 || (part.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) return;
    add_vertices(part, place);
    bind(part, node, place);
    const size_t finish = position_in(materials_, part.mMaterialIndex);
    if (finish == materials_.size()) materials_.push_back(part.mMaterialIndex);
    mapped_ = mapped_ || part.HasTextureCoords(0);
    painted_ = painted_ || part.HasVertexColors(0);
    colored_ = colored_ || painted_ || FinishReader::chosen(*scene_.mMaterials[part.mMaterialIndex]);
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      Triangle triangle{first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]};
      if (volume < 0) std::swap(triangle[1], triangle[2]);
      if (mesh.area_normal(triangle) == Vec3(0)) continue;
      mesh.triangles.push_back(triangle);
      mesh.finishes.push_back(static_cast<uint16_t>(finish));
    }
  }

  void add_animation(const aiAnimation& given) {
    const double rate = given.mTicksPerSecond > 0 ? given.mTicksPerSecond : 25;
    std::vector<Rig::Animation>& all = model_.rig.animations;
    Rig::Animation made{given.mName.length > 0 ? given.mName.C_Str() : std::to_string(all.size() + 1), 1e30, -1e30, {}};
    for (const aiNodeAnim* channel : std::span(given.mChannels, given.mNumChannels)) {
      const auto node = by_name_.find(channel->mNodeName.C_Str());
      if (node == by_name_.end()) continue;
      aiVector3D scale;
      aiQuaternion rotation;
      aiVector3D position;
      nodes_[node->second]->mTransformation.Decompose(scale, rotation, position);
      made.channels.push_back(
          {node->second,
           keys_of<aiVectorKey>({channel->mPositionKeys, channel->mNumPositionKeys}, converted(position), rate, made),
           keys_of<aiQuatKey>({channel->mRotationKeys, channel->mNumRotationKeys}, converted(rotation), rate, made),
           keys_of<aiVectorKey>({channel->mScalingKeys, channel->mNumScalingKeys}, converted(scale), rate, made)});
    }
    if (made.end < made.begin) made.begin = made.end = 0;
    all.push_back(std::move(made));
  }

  const aiScene& scene_;
  FinishReader finishes_;
  Model model_;
  aiNode top_;
  // In the rig's order.
  std::vector<const aiNode*> nodes_;
  std::vector<Affine> placed_;
  std::map<std::string, size_t> by_name_;
  // Those that triangles use.
  std::vector<unsigned> materials_;
  // Whether it has texture coordinates, colors at its vertices, and any colors at all.
  bool mapped_ = false;
  bool painted_ = false;
  bool colored_ = false;
};

}  // namespace

Model import_model(const Path& file, Wanted wanted) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(file.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                              aiProcess_TransformUVCoords | aiProcess_SortByPType |
                                                              aiProcess_JoinIdenticalVertices);
  if (scene == nullptr) throw InputError("{}: cannot read the model: {}", file.string(), importer.GetErrorString());
  try {
    return Reader(*scene, file).read(wanted);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

Body import_prop(const Path& file, Wanted wanted) {
  Model model = import_model(file, wanted);
  Body body;
  body.mesh = std::move(model.mesh);
  body.finishes = std::move(model.finishes);
  if (!model.rig.animations.empty())
    body.mesh.rest = skin(std::move(body.mesh.rest), body.mesh.rig_bindings, model.rig.pose());
  body.mesh.rig_bindings = {};
  return body;
}

}  // namespace throng::shape
