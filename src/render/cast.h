#pragma once

#include <map>

#include "render/effort.h"
#include "render/prototype.h"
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

// What is known of an Actor, as bits, so that a whole packet can be asked at once.
namespace trait {

constexpr int32_t of(Role role) { return 1 << static_cast<int>(role); }
// It is large enough for a penumbra to show.
constexpr int32_t broad = of(Role::scenery) | of(Role::soft);
constexpr int32_t carries_probes = of(Role::crowd) | of(Role::giant);
// A soft body with an inside.
constexpr int32_t plump = 1 << 5;
constexpr int32_t hairy = 1 << 6;
constexpr int32_t fleshy = 1 << 7;
constexpr int32_t smooth = 1 << 8;
constexpr int32_t sheer = 1 << 9;
// The probes' bins are too coarse for what it mirrors.
constexpr int32_t traces_mirror = 1 << 10;
// It is watched so closely that its markings must stay sharp, as a fish of a tank is.
constexpr int32_t fine = 1 << 11;
// A few samples show as grain, because it glints or blurs a long way.
constexpr int32_t grainy = 1 << 12;
// Its pattern is busy, but already averaged over each pixel.
constexpr int32_t speckled = 1 << 13;
// Its edges are in color, and few samples will not do for them.
constexpr int32_t vivid = 1 << 14;

}  // namespace trait

// One body in one frame, at the middle of the shutter.
struct Actor {
  Mat3 turn;
  Vec3 position;
  float scale;
  float length;
  uint32_t batch;
  int32_t traits;
  const Form* form;
  const Prototype* prototype;
  const stage::Instance* instance;
  Role role;

  bool is(int32_t any_of) const { return (traits & any_of) != 0; }
  Vec3 to_world(Vec3 point) const { return position + turn * point * scale; }
  Vec3 center() const { return to_world(prototype->bounds().center()); }
  // The most that any part of it moves while the shutter is open, in metres.
  float travel() const;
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
  // Indices of actors.
  std::vector<uint32_t> in_role(Role role) const;
  const stage::Material& material(const Actor& actor) const { return snapshot_.batches[actor.batch].material; }
  const Troupe& tracer() const { return tracer_; }
  // The scenery and the soft bodies, if there is a crowd for it to shade.
  const Troupe& scenery() const { return scenery_; }

 private:
  void add_actors(const Device& device, Prototypes& prototypes);
  void choose_roles(const Acuity& acuity);
  void note_traits(const Acuity& acuity);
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
constexpr float clearance_per_metre = 2e-6F;
constexpr float least_clearance = 1e-7F;
inline float clearance(Vec3 point, float distance) {
  return clearance_per_metre * (largest(glm::abs(point)) + distance) + least_clearance;
}

// Beyond so many sheer surfaces, the next is taken as solid.
constexpr int most_sheer_layers = 6;

// The nearest hit that `ignored` does not rule out, of the first `layers`. Its distance is from the ray's own origin.
template <typename Ignored>
Hit first_but(const Troupe& bodies, const Ray& ray, int layers, const Ignored& ignored) {
  Hit hit = bodies.nearest(ray);
  for (int layer = 0; layer < layers && hit && ignored(hit); ++layer) {
    const float start = hit.distance + 8 * clearance(ray.origin, hit.distance);
    hit = bodies.nearest({ray.at(start), ray.time, ray.direction});
    hit.distance += start;
  }
  return hit;
}

}  // namespace throng::render
