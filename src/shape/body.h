#pragma once

#include <optional>

#include "config/table.h"
#include "shape/finish.h"
#include "shape/mesh.h"
#include "shape/reel.h"
#include "shape/skeleton.h"
#include "shape/soft.h"
#include "shape/texture.h"

namespace throng::shape {

using Sieve = std::function<float(uint32_t triangle, Vec2 corners)>;

// What one species or prop looks like. Its nose points along +Z.
struct Body {
  Mesh mesh;
  // The same body in more detail, for when it is seen from close by.
  std::optional<Mesh> close_up{};
  // With a spine, the meshes are bound to its joints.
  std::optional<Spine> spine{};
  // With markings, the meshes have texture coordinates.
  std::optional<Texture> markings{};
  // Whether to shade with the vertices' normals, not the triangles'.
  bool smooth = true;
  std::optional<Limbs> limbs{};
  // A soft body has one of these, and lasts for one frame. With strands, it has no mesh.
  std::optional<Flesh> flesh{};
  std::optional<Strands> strands{};
  // The colors and pictures of its parts, if it brings its own.
  std::vector<Finish> finishes{};
  // An imported model's clips: one for each beat of a flock's, and those of the scheme.
  std::optional<Reel> cycle{};
  std::array<std::optional<Reel>, clip_names.size()> reels{};

  Vertices pose(const Mesh& detail, Stroke stroke, const Posture& posture = {}) const;
  // The share of the light that passes straight through a point of a triangle. Empty if there is no such point.
  Sieve sieve(const Mesh& detail) const;
  // Of all that came from files.
  uint64_t hash() const;
};

// The parameters of a body. The simulation reads only its spine. For a model, both throw InputError.
class BodyPlan {
 public:
  virtual ~BodyPlan() = default;
  virtual void describe(config::Table& table) = 0;
  virtual Spine spine() const = 0;
  virtual Body build() const = 0;
  virtual bool imported() const { return false; }
};

const config::Kinds<BodyPlan>& body_kinds();

// Each is in the file of its name.
config::Kind<BodyPlan> butterfly_body();
config::Kind<BodyPlan> beetle_body();
config::Kind<BodyPlan> sculpture_body();
config::Kind<BodyPlan> rock_body();

}  // namespace throng::shape
