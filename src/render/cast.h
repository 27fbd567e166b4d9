#pragma once

#include <map>

#include "render/effort.h"
#include "render/prototype.h"
#include "render/surface.h"
#include "render/troupe.h"
#include "stage/snapshot.h"

namespace throng::render {

// How a body gets its soft light.
enum class Role : uint8_t {
  // From probes that it carries.
  crowd,
  // From the same, but filled with rays: a large animal, posed by itself.
  giant,
  // From a lattice of probes as fine as the picture needs.
  scenery,
  // From probes that ride on its skin or its strands.
  soft,
  // From the open sky.
  dust
};

// One body in one frame, at the middle of the shutter.
struct Actor {
  Mat3 turn;
  Vec3 position;
  float scale;
  Role role;
  // Whether it is watched so closely that its markings must stay sharp, as a fish of a tank is.
  bool fine;
  uint32_t batch;
  const Form* form;
  const Prototype* prototype;
  const stage::Instance* instance;

  bool carries_probes() const { return role == Role::crowd || role == Role::giant; }
  // Whether it is large enough for a penumbra to show.
  bool broad() const { return role == Role::scenery || role == Role::soft; }
  // Whether it is a soft body with an inside.
  bool plump() const { return role == Role::soft && !(prototype->body().flesh && prototype->body().flesh->thin); }
  Vec3 to_world(Vec3 point) const { return position + turn * point * scale; }
  Vec3 center() const { return to_world(prototype->bounds().center()); }
  float length() const { return prototype->length() * scale; }
};

using Prototypes = std::map<const shape::Body*, std::unique_ptr<Prototype>>;

// Every body of a frame, ready to trace. A Hit's `body` is an index into actors().
class Cast {
 public:
  // Keeps references to the snapshot and the prototypes, adds the prototypes that are missing, and
  // drops those that are done with.
  Cast(const Device& device, const stage::Snapshot& snapshot, const Acuity& acuity, const Effort& effort,
       Prototypes& prototypes);

  const std::vector<Actor>& actors() const { return actors_; }
  const stage::Material& material(const Actor& actor) const { return snapshot_.batches[actor.batch].material; }
  const Troupe& tracer() const { return tracer_; }
  // The scenery and the soft bodies, if there is a crowd for it to shade.
  const Troupe& scenery() const { return scenery_; }

  // In skin.cpp. Markings are averaged over `footprint` metres.
  Surface surface(const Ray& ray, const Hit& hit, float footprint) const;

 private:
  void add_actors(const Device& device, Prototypes& prototypes);
  void choose_roles(const Acuity& acuity);
  void pose_actors(const Acuity& acuity, const Effort& effort, Prototypes& prototypes);

  const stage::Snapshot& snapshot_;
  std::vector<Actor> actors_;
  std::vector<Form> posed_;
  Troupe tracer_;
  Troupe scenery_;
};

// Reorders the values.
inline float quantile(std::vector<float>& values, float share) {
  const auto chosen =
      values.begin() + static_cast<ptrdiff_t>(std::round(share * static_cast<float>(values.size() - 1)));
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
}

// How far from a surface a ray must start, given the rounding of coordinates this large.
inline float clearance(Vec3 point, float distance) { return 2e-6F * (largest(glm::abs(point)) + distance) + 1e-7F; }

// Beyond so many sheer surfaces, the next is taken as solid.
constexpr int most_sheer_layers = 6;

// The same ray, from just beyond its hit.
inline Ray past(const Ray& ray, const Hit& hit) {
  return {ray.at(hit.distance + 8 * clearance(ray.origin, hit.distance)), ray.time, ray.direction};
}

}  // namespace throng::render
