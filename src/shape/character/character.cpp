#include "shape/character/character.h"

#include "base/exact.h"
#include "shape/character/hair.h"

namespace throng::shape {
namespace {

constexpr Rgb ink{0.008F, 0.007F, 0.012F};
// Keeps a channel of the brightest skin from giving back all of its light.
constexpr float vinyl = 0.9F;

// The part of a ball of radius one that lies within an angle of its top, as a profile.
std::vector<Vec2> cap(float angle, int rings) {
  std::vector<Vec2> profile;
  for (int ring = rings; ring >= 0; --ring) {
    const Vec2 point = exact::circle(angle * static_cast<float>(ring) / static_cast<float>(rings));
    profile.emplace_back(std::max(0.0F, point.y), point.x);
  }
  return profile;
}

// One character at one moment.
class Sculpture {
 public:
  Sculpture(const Dna& dna, const Physique& physique, const Carriage& carriage)
      : dna_(dna),
        physique_(physique),
        face_(carriage.face),
        warp_(physique, carriage.lattice),
        skin_(vinyl * dna.color()),
        eye_radius_(dna.eye_size * physique.head_radius()),
        eye_height_(dna.height - 0.62F * physique.head_radius() - 0.75F * eye_radius_) {
    // The base is drawn sunk a little into the belt, which gives it weight.
    turn(physique.profile(), 36, 4, skin_, [&](Vec3 point) {
      const float sunk = 0.02F * dna.height * smoothstep(0.25F * dna.height, 0, point.y);
      return warp_(point * Vec3(1, 1, Warp::depth) - world_up * sunk);
    });
    for (const float side : {-1.0F, 1.0F}) {
      if (physique.limb()) add_limb(*physique.limb(), side);
      if (dna.feet > 0) add_foot(side);
      add_eye(side);
    }
    add_mouth();
    add_hair(dna, physique, warp_, carriage.sway, strands);
  }

  Mesh mesh;
  std::vector<Lookouts> lookouts;
  Strands strands;

 private:
  // A profile, turned about +Y as on a lathe. Light is gathered at every so many vertices each way, which must divide
  // the sides.
  template <typename Place>
  void turn(std::span<const Vec2> profile, int sides, int every, Rgb color, const Place& place) {
    const int rings = static_cast<int>(profile.size());
    const auto first = static_cast<int>(mesh.rest.positions.size());
    const auto vertex = [&](int ring, int side) { return static_cast<uint32_t>(first + ring * sides + side % sides); };
    std::vector<Vec2> around(sides);
    for (int side = 0; side < sides; ++side)
      around[side] = exact::circle(2 * pi * static_cast<float>(side) / static_cast<float>(sides));
    for (int ring = 0; ring < rings; ++ring) {
      const int low = ring / every * every;
      const int high = std::min(low + every, rings - 1);
      for (int side = 0; side < sides; ++side) {
        mesh.rest.positions.push_back(
            place(Vec3(profile[ring].x * around[side].x, profile[ring].y, -profile[ring].x * around[side].y)));
        mesh.colors.push_back(color);
        const int left = side / every * every;
        lookouts.push_back(
            {{vertex(low, left), vertex(low, left + every), vertex(high, left), vertex(high, left + every)},
             Vec2(side - left, ring - low) / Vec2(every, std::max(1, high - low))});
      }
    }
    mesh.stitch(rings, sides, true);
  }

  void add_limb(const Physique::Limb& limb, float side) {
    const Vec2 reach = limb.hand - limb.shoulder;
    // It swells from the shoulder to a round hand.
    std::vector<Vec2> profile{{0, -limb.radius}, {0.7F * limb.radius, -0.6F * limb.radius}};
    for (int ring = 0; ring < 6; ++ring) {
      const float along = static_cast<float>(ring) / 6;
      profile.emplace_back(limb.radius * (0.85F + 0.15F * smoothstep(0.2F, 1, along)), along * glm::length(reach));
    }
    for (const Vec2 point : cap(0.5F * pi, 5)) profile.push_back(point * limb.radius + Vec2(0, glm::length(reach)));
    const Placement arm{
        {side * limb.shoulder.x, limb.shoulder.y, 0}, about({0, 0, -side}, std::atan2(reach.x, reach.y)), 1};
    turn(profile, 15, 3, skin_, [&](Vec3 point) { return warp_(arm.apply(point)); });
  }

  void add_foot(float side) {
    const float hips = physique_.half_width(0.06F * dna_.height);
    const Vec3 size = Vec3(1, 0.62F, 1.2F) * (hips * (0.26F + 0.12F * dna_.feet));
    const Placement foot = warp_.at({side * 0.48F * hips, 0.62F * size.y, 0.66F * hips});
    turn(cap(pi, 9), 15, 3, 0.8F * skin_, [&](Vec3 point) { return foot.apply(point * size); });
  }

  // On the front of the head, which turns a little with the gaze.
  Vec3 on_face(float across, float height, float sunk) const {
    const float radius = std::max(physique_.half_width(height), 1e-3F);
    const float angle = std::asin(std::clamp(across / radius, -0.8F, 0.8F)) + 0.3F * face_.gaze.x;
    return {(radius - sunk) * std::sin(angle), height, (Warp::depth * radius - sunk) * std::cos(angle)};
  }

  void add_eye(float side) {
    Placement socket =
        warp_.at(on_face(side * (dna_.eye_spacing + 0.1F) * eye_radius_, eye_height_, 0.25F * eye_radius_));
    socket.scale = eye_radius_;
    const auto add = [&](const std::vector<Vec2>& profile, Rgb color, Quat aim, float size, int every) {
      turn(profile, 20, every, color, [&](Vec3 point) { return socket.apply(aim * point * size); });
    };
    const Quat forward = about({1, 0, 0}, 0.5F * pi);
    add(cap(0.75F * pi, 10), Rgb(0.92F), forward, 1, 2);
    add(cap(std::asin(dna_.pupil), 3), ink,
        about(world_up, 0.72F * face_.gaze.x) * about({-1, 0, 0}, 0.1F + 0.55F * face_.gaze.y) * forward, 1.02F, 10);
    const Quat droop =
        about({0, 0, 1}, 0.45F * side * face_.scowl) * about({1, 0, 0}, glm::mix(-1.4F, 1.12F, face_.lids));
    add(cap(0.5F * pi, 7), 0.88F * skin_, droop, 1.065F, 4);
    // The lashes.
    add({{0.9F, -0.11F}, {1, -0.08F}, {1.015F, 0}, {0.98F, 0.03F}}, ink, droop, 1.065F, 10);
  }

  void add_mouth() {
    const float head = physique_.head_radius();
    const float curve = glm::mix(dna_.smile, -0.8F, face_.upset);
    const float half = head * (0.2F + 0.16F * std::abs(dna_.smile)) * (1 - 0.3F * face_.upset);
    const float height = eye_height_ - 1.1F * eye_radius_ - 0.22F * head;
    strands.add(10, ink, [&](float along) {
      const float across = 2 * along - 1;
      return Vec4(warp_(on_face(across * half, height + 0.5F * half * curve * (across * across - 0.5F), 0)),
                  0.008F + 0.02F * head);
    });
  }

  const Dna& dna_;
  const Physique& physique_;
  Face face_;
  Warp warp_;
  Rgb skin_;
  float eye_radius_;
  float eye_height_;
};

}  // namespace

Carriage blend(const Carriage& a, const Carriage& b, float share) {
  Carriage mixed{{},
                 {glm::mix(a.face.gaze, b.face.gaze, share), glm::mix(a.face.lids, b.face.lids, share),
                  glm::mix(a.face.scowl, b.face.scowl, share), glm::mix(a.face.upset, b.face.upset, share)},
                 glm::mix(a.sway, b.sway, share)};
  for (size_t point = 0; point < Lattice::size; ++point)
    mixed.lattice.points[point] = glm::mix(a.lattice.points[point], b.lattice.points[point], share);
  return mixed;
}

std::array<Body, 2> sculpt(const Dna& dna, const Carriage& open, const Carriage& close) {
  const Physique physique(dna);
  Sculpture first(dna, physique, open);
  Sculpture last(dna, physique, close);
  std::array<Body, 2> bodies;
  Mesh& mesh = bodies[0].mesh = std::move(first.mesh);
  const Flesh& flesh = bodies[0].flesh.emplace(
      Flesh{mesh.rest.positions, std::move(last.mesh.rest.positions), std::move(first.lookouts)});
  for (size_t vertex = 0; vertex < flesh.open.size(); ++vertex)
    mesh.rest.positions[vertex] = 0.5F * (flesh.open[vertex] + flesh.close[vertex]);
  mesh.smooth_normals();
  first.strands.close = std::move(last.strands.open);
  bodies[1].strands = std::move(first.strands);
  return bodies;
}

}  // namespace throng::shape
