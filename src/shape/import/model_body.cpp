#include "shape/import/model_body.h"

#include "base/lists.h"
#include "shape/import/import.h"

namespace throng::shape {
namespace {

enum class Axis { x, minus_x, y, minus_y, z, minus_z };
const std::vector<std::string> axis_names{"+x", "-x", "+y", "-y", "+z", "-z"};

Vec3 direction_of(Axis axis) {
  return Mat3(1)[static_cast<int>(axis) / 2] * (static_cast<int>(axis) % 2 == 0 ? 1.0F : -1.0F);
}

struct ClipNames {
  config::Place place;
  std::string cycle;
  std::array<std::string, clip_names.size()> scheme;

  void describe(config::Table& table) {
    table.note_place(place);
    table.add("cycle", cycle, "For a flock: a swim, flap or run, played once in each swim.stride");
    const std::array<std::string_view, clip_names.size()> meanings{
        "a loop at rest",      "one beat of a slow swim",  "two beats of a fast swim",
        "a shallow turn left", "a shallow turn right",     "a sharp turn left",
        "a sharp turn right",  "from still to mid-stroke", "from mid-stroke to still"};
    for (size_t clip = 0; clip < scheme.size(); ++clip)
      table.add(std::string(clip_names[clip]), scheme[clip], fmt::format("For a tank: {}", meanings[clip]))
          .by_default(swims(static_cast<Clip>(clip)) ? "the cycle, or generated" : "generated");
  }
};

struct JointNames {
  config::Place place;
  std::vector<std::string> spine;
  std::string jaw;
  std::vector<std::string> fins;
  std::vector<std::string> wings;

  void describe(config::Table& table) {
    table.note_place(place);
    table.add("spine", spine, "Those that the wave and the turns bend").by_default("the mesh bends evenly");
    table.add("jaw", jaw, "It opens as the creature feeds");
    table.add("fins", fins, "The two pectoral fins");
    table.add("wings", wings, "The two shoulders, and then if wanted the two wrists");
    table.check("fins", [this] { return fins.empty() || fins.size() == 2 ? "" : "must be two names"; });
    table.check("wings",
                [this] { return wings.size() % 2 == 0 && wings.size() <= 4 ? "" : "must be two names, or four"; });
  }
};

// Exporters put the armature's name before a clip's, as in Armature|Swim.
template <typename T>
size_t index_named(const std::vector<T>& all, const std::string& name, std::string_view what, const Path& file,
                   const config::Place& place) {
  std::vector<std::string> names = mapped(all, &T::name);
  auto found = std::ranges::find(names, name);
  if (found == names.end())
    found = std::ranges::find_if(
        names, [&](const std::string& each) { return lowercase(each.substr(each.rfind('|') + 1)) == lowercase(name); });
  if (found != names.end()) return found - names.begin();
  std::erase_if(names, [](const std::string& each) { return each.empty() || each.contains("$Assimp"); });
  place.fail(fmt::format("{} has no {} '{}'; {}", file.string(), what, name,
                         names.empty() ? "it has none at all" : fmt::format("its {}s are {}", what, join(names))));
}

// For each node, the tag of the nearest at or above it that has one.
using Tags = std::vector<std::optional<uint32_t>>;

std::vector<Binding> rebound(const Model& model, Tags tags, uint32_t usual) {
  for (size_t node = 1; node < tags.size(); ++node)
    if (!tags[node]) tags[node] = tags[model.rig.nodes[node].parent];
  std::vector<Binding> bindings = model.mesh.rig_bindings;
  for (Binding& binding : bindings)
    for (uint32_t& joint : binding.joints) joint = tags[model.rig.joints[joint].node].value_or(usual);
  return bindings;
}

class ModelBody final : public BodyPlan {
 public:
  void describe(config::Table& table) override {
    table.add("model", file_, "A glTF, FBX, OBJ or PLY file, or any other that Assimp reads").required().moves();
    table.add("length", swim_.length, "It is scaled to this, from nose to tail")
        .range(0.001, 100)
        .unit("m")
        .required()
        .moves();
    table.choice("forward", forward_, axis_names, "The way that its nose points").moves();
    table.choice("up", up_, axis_names, "The way that its back does").moves();
    table.group("swim", swim_, "The wave that runs down the body");
    table.group("clips", clips_, "Its own clips, by name");
    table.group("joints", joints_, "Its own joints, by name");
    table.check("up", [this] {
      return glm::dot(direction_of(up_), direction_of(forward_)) != 0 ? "must be square to forward" : "";
    });
  }

  bool imported() const override { return true; }

  Spine spine() const override { return spine_of(load(Wanted::shape).mesh); }

  Body build() const override {
    Model model = load(Wanted::looks);
    Body body;
    body.spine = spine_of(model.mesh);
    bind_spine(model, *body.spine);
    body.limbs = bind_limbs(model);
    body.cycle = reel_of(model, clips_.cycle);
    for (size_t clip = 0; clip < body.reels.size(); ++clip) {
      const bool cycles = clips_.scheme[clip].empty() && swims(static_cast<Clip>(clip));
      body.reels[clip] = cycles ? body.cycle : reel_of(model, clips_.scheme[clip]);
    }
    body.mesh = std::move(model.mesh);
    body.finishes = std::move(model.finishes);
    return body;
  }

 private:
  size_t clip_named(const Model& model, const std::string& name) const {
    return index_named(model.rig.animations, name, "clip", file_, clips_.place);
  }
  size_t joint_named(const Model& model, const std::string& name) const {
    return index_named(model.rig.nodes, name, "joint", file_, joints_.place);
  }

  void check_names(const Model& model) const {
    for (const std::string& name : clips_.scheme)
      if (!name.empty()) clip_named(model, name);
    if (!clips_.cycle.empty()) clip_named(model, clips_.cycle);
    for (const std::vector<std::string>& names : {joints_.spine, joints_.fins, joints_.wings})
      for (const std::string& name : names) joint_named(model, name);
    if (!joints_.jaw.empty()) joint_named(model, joints_.jaw);
  }

  // Turned, scaled and centered.
  Model load(Wanted wanted) const {
    Model model = import_model(file_, wanted);
    check_names(model);
    const Vec3 forward = direction_of(forward_);
    const Mat3 turn = glm::transpose(Mat3(glm::cross(direction_of(up_), forward), direction_of(up_), forward));
    const Box bounds = model.mesh.bounds();
    const float length = std::abs(glm::dot(bounds.size(), forward));
    if (length < 1e-3F * largest(bounds.size()))
      throw InputError("{}: the model is flat along {}, so that cannot be forward", file_.string(),
                       axis_names[static_cast<size_t>(forward_)]);
    const Affine fit{turn * (swim_.length / length), turn * bounds.center() * (-swim_.length / length)};
    for (Vec3& position : model.mesh.rest.positions) position = fit.apply(position);
    for (Vec3& normal : model.mesh.rest.normals) normal = turn * normal;
    model.rig.nodes[0].local = fit.apply(model.rig.nodes[0].local);
    for (Rig::Joint& joint : model.rig.joints) joint.from_rest = joint.from_rest.apply(fit.inverse());
    return model;
  }

  Spine spine_of(const Mesh& mesh) const {
    Spine spine = swim_;
    for (const Vec3 position : mesh.rest.positions) {
      const Binding near = spine.bind(position);
      // Rounded, so that the motion does not hang on the last bits of an importer's arithmetic.
      const Vec2 reach = glm::ceil(glm::abs(Vec2(position)) / spine.length * 256.0F - 0.01F) / 256.0F;
      Vec2& breadth = spine.breadths.at(near.joints[near.weights[0] > 0.5F ? 0 : 1]);
      breadth = glm::max(breadth, reach);
    }
    const Vec2 most = spine.broadest();
    spine.girth = std::clamp(joints_.wings.empty() ? std::max(most.x, most.y) : most.y, 0.01F, 0.5F);
    spine.jointed = !joints_.jaw.empty() || !joints_.wings.empty();
    return spine;
  }

  // Where it is in the rest pose.
  static Vec3 pivot_of(const Model& model, size_t node) {
    for (const Rig::Joint& joint : model.rig.joints)
      if (joint.node == node) return joint.from_rest.inverse().move;
    return model.rig.placed_nodes()[node].move;
  }

  void bind_spine(Model& model, Spine& spine) const {
    if (!joints_.wings.empty()) spine.sweep = 0;
    if (joints_.spine.empty()) {
      for (const Vec3 position : model.mesh.rest.positions) model.mesh.bindings.push_back(spine.bind(position));
      return;
    }
    // Each follows the part of the spine that lies in the middle of its own vertices.
    Tags tags(model.rig.nodes.size());
    for (size_t index = 0; index < joints_.spine.size(); ++index)
      tags[joint_named(model, joints_.spine[index])] = index;
    std::vector<Binding> bindings = rebound(model, tags, 0);
    std::vector<Vec2> sums(joints_.spine.size(), Vec2(0, 1e-9F));
    for (size_t vertex = 0; vertex < bindings.size(); ++vertex)
      for (size_t slot = 0; slot < 4; ++slot)
        sums[bindings[vertex].joints[slot]] +=
            Vec2(model.mesh.rest.positions[vertex].z, 1) * bindings[vertex].weights[slot];
    for (Binding& binding : bindings) {
      for (uint32_t& joint : binding.joints) {
        const Binding near = spine.bind({0, 0, sums[joint].x / sums[joint].y});
        joint = near.joints[near.weights[0] > 0.5F ? 0 : 1];
      }
    }
    model.mesh.bindings = std::move(bindings);
  }

  std::optional<Limbs> bind_limbs(Model& model) const {
    if (joints_.jaw.empty() && joints_.fins.empty() && joints_.wings.empty()) return std::nullopt;
    Limbs limbs{.widest_gape = 0.5F, .rigid = true};
    Tags tags(model.rig.nodes.size());
    const auto tag = [&](const std::string& name, Limbs::Joint left, Limbs::Joint right) {
      const size_t node = joint_named(model, name);
      const Vec3 pivot = pivot_of(model, node);
      tags[node] = pivot.x > 0 ? left : right;
      return Vec3(std::abs(pivot.x), pivot.y, pivot.z);
    };
    if (!joints_.jaw.empty()) limbs.hinge = tag(joints_.jaw, Limbs::jaw, Limbs::jaw);
    for (const std::string& name : joints_.fins) limbs.fin = tag(name, Limbs::left_fin, Limbs::right_fin);
    for (size_t index = 0; index < joints_.wings.size(); ++index) {
      if (index < 2) limbs.shoulder = tag(joints_.wings[index], Limbs::left_arm, Limbs::right_arm);
      if (index >= 2) limbs.wrist = tag(joints_.wings[index], Limbs::left_hand, Limbs::right_hand);
    }
    model.mesh.limb_bindings = rebound(model, tags, Limbs::trunk);
    return limbs;
  }

  std::optional<Reel> reel_of(const Model& model, const std::string& name) const {
    if (name.empty()) return std::nullopt;
    const Rig::Animation& animation = model.rig.animations[clip_named(model, name)];
    const auto center_at = [&](float share) {
      Box box;
      for (const Vec3 position :
           skin(model.mesh.rest, model.mesh.rig_bindings, model.rig.pose(&animation, share)).positions)
        box.grow(position);
      return box.center();
    };
    // The simulation moves the creature, so any travel in the clip is taken out.
    const Vec3 travel = center_at(1) - center_at(0);
    const int steps = static_cast<int>(std::clamp(60 * (animation.end - animation.begin), 64.0, 1024.0));
    Reel reel{model.rig.joints.size(), {}};
    for (int step = 0; step <= steps; ++step) {
      const float share = static_cast<float>(step) / static_cast<float>(steps);
      for (const Affine& joint : model.rig.pose(&animation, share)) {
        if (!std::isfinite(glm::determinant(joint.turn) + glm::length(joint.move + travel)))
          throw InputError("{}: the clip '{}' is damaged: it has a value that is not a number", file_.string(),
                           animation.name);
        reel.poses.push_back({joint.turn, joint.move - travel * share});
      }
    }
    return reel;
  }

  Path file_;
  Axis forward_ = Axis::z;
  Axis up_ = Axis::y;
  Spine swim_;
  ClipNames clips_;
  JointNames joints_;
};

}  // namespace

config::Kind<BodyPlan> model_body() {
  return config::Kind<BodyPlan>::of<ModelBody>("model", "A model of your own, which `model` alone chooses", {"model"});
}

}  // namespace throng::shape
