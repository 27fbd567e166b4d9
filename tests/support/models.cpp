#include "support/models.h"

#include <nlohmann/json.hpp>

#include "base/bytes.h"
#include "media/image_file.h"

namespace throng::test {
namespace {

using Json = nlohmann::json;

class Buffer {
 public:
  // Returns the accessor's index.
  template <typename T>
  size_t add(const std::vector<T>& items, const std::string& type, int component = 5126) {
    views.push_back({{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", items.size() * sizeof(T)}});
    accessors.push_back(
        {{"bufferView", views.size() - 1}, {"componentType", component}, {"count", items.size()}, {"type", type}});
    ByteWriter out;
    out.put_all<T>(items);
    bytes += out.take();
    return accessors.size() - 1;
  }

  std::string bytes;
  std::vector<Json> views;
  std::vector<Json> accessors;
};

Json rod(Buffer& buffer) {
  std::vector<Vec3> positions;
  std::vector<Vec2> uvs;
  std::vector<std::array<uint16_t, 4>> joints;
  std::vector<uint32_t> indices;
  const auto add = [&](Vec3 position, uint16_t joint) {
    positions.push_back(position);
    // In glTF, V runs downward.
    uvs.emplace_back(0.5F, 0.9F - 0.2F * position.x);
    joints.push_back({joint, 0, 0, 0});
  };
  const auto quad = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    indices.insert(indices.end(), {a, b, c, a, c, d});
  };
  const std::array<Vec2, 4> section{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
  const std::array<uint16_t, 5> joint_of_ring{2, 2, 0, 1, 1};
  for (uint32_t ring = 0; ring <= 4; ++ring) {
    for (uint32_t corner = 0; corner < 4; ++corner) {
      add({ring, section.at(corner).x, section.at(corner).y}, joint_of_ring.at(ring));
      if (ring > 0)
        quad(4 * ring - 4 + corner, 4 * ring - 4 + (corner + 1) % 4, 4 * ring + (corner + 1) % 4, 4 * ring + corner);
    }
  }
  quad(3, 2, 1, 0);
  quad(16, 17, 18, 19);
  for (const uint32_t first : {20, 24}) {
    for (const Vec2 corner : {Vec2(2, 0.5), Vec2(3, 0.5), Vec2(3, 1.5), Vec2(2, 1.5)})
      add({corner.x, first == 20 ? corner.y : -corner.y, 0}, first == 20 ? 3 : 4);
    quad(first, first + 1, first + 2, first + 3);
  }
  return {{"attributes",
           {{"POSITION", buffer.add(positions, "VEC3")},
            {"TEXCOORD_0", buffer.add(uvs, "VEC2")},
            {"JOINTS_0", buffer.add(joints, "VEC4", 5123)},
            {"WEIGHTS_0", buffer.add(std::vector(positions.size(), Vec4(1, 0, 0, 0)), "VEC4")}}},
          {"indices", buffer.add(indices, "SCALAR", 5125)},
          {"material", 0}};
}

Json animations(Buffer& buffer) {
  const size_t times = buffer.add<float>({1, 1.5F, 2}, "SCALAR");
  const Vec4 rest(0, 0, 0, 1);
  const auto sampler = [&](size_t values) { return Json{{"input", times}, {"output", values}}; };
  const auto channel = [](int index, int node, const std::string& path) {
    return Json{{"sampler", index}, {"target", {{"node", node}, {"path", path}}}};
  };
  const float cosine = std::sqrt(0.75F);
  return {{{"name", "Wag"},
           {"samplers",
            {sampler(buffer.add<Vec4>({rest, {0, 0, -0.5F, cosine}, rest}, "VEC4")),
             sampler(buffer.add<Vec3>({{2, 0, 0}, {7, 0, 0}, {12, 0, 0}}, "VEC3"))}},
           {"channels", {channel(0, 2, "rotation"), channel(1, 0, "translation")}}},
          {{"name", "Rig|Nod"},
           {"samplers", Json::array({sampler(buffer.add<Vec4>({rest, {0, 0.5F, 0, cosine}, rest}, "VEC4"))})},
           {"channels", Json::array({channel(0, 1, "rotation")})}}};
}

}  // namespace

std::string png_of(const std::vector<std::string>& rows) {
  media::Pixels pixels{{{rows[0].size(), rows.size()}, media::Depth::byte, true}, {}};
  for (const std::string& row : rows)
    for (const char letter : row)
      for (const std::string_view has : {"rw", "gw", "bw", "rgbwk"})
        pixels.bytes.push_back(has.contains(letter) ? 255 : 0);
  media::SequenceDelivery png;
  png.format = media::SequenceDelivery::Format::png;
  return media::encode_image("a.png", pixels, png);
}

Path rigged_model(const Folder& folder) {
  Buffer buffer;
  std::vector<std::array<float, 16>> inverse_binds;
  for (const Vec2 at : {Vec2(2, 0), Vec2(2, 0), Vec2(2, 0), Vec2(2.5, 0.5), Vec2(2.5, -0.5)})
    inverse_binds.push_back({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, 0, 1});
  Json file = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 5]}],
    "nodes": [{"name": "hips", "translation": [2, 0, 0], "children": [1, 2, 3, 4]}, {"name": "chest"}, {"name": "tail"},
              {"name": "left", "translation": [0.5, 0.5, 0]}, {"name": "right", "translation": [0.5, -0.5, 0]},
              {"name": "rod", "mesh": 0, "skin": 0}],
    "images": [{"uri": "its%20skin.png"}], "textures": [{"source": 0}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
  file["meshes"][0]["primitives"][0] = rod(buffer);
  file["skins"][0] = {{"joints", {0, 1, 2, 3, 4}}, {"inverseBindMatrices", buffer.add(inverse_binds, "MAT4")}};
  file["animations"] = animations(buffer);
  file["buffers"][0] = {{"uri", "model.bin"}, {"byteLength", buffer.bytes.size()}};
  file["bufferViews"] = buffer.views;
  file["accessors"] = buffer.accessors;
  folder.write("model.bin", buffer.bytes);
  folder.write("its skin.png", png_of({"r", "r", "r", "r", "b", "b", "b", "b"}));
  return folder.write("model.gltf", file.dump());
}

}  // namespace throng::test
