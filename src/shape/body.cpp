#include "shape/body.h"

#include "base/bytes.h"
#include "shape/anatomy.h"
#include "shape/fish.h"
#include "shape/import/model_body.h"

namespace throng::shape {

namespace {

Vertices with_limbs(const Body& body, const Mesh& detail, float phase, const Posture& posture) {
  if (!body.limbs) return detail.rest;
  Vertices vertices = skin(detail.rest, detail.limb_bindings, body.limbs->pose(phase, posture));
  if (!body.limbs->rigid) vertices.normals = detail.normals_for(vertices.positions);
  return vertices;
}

// The reel beats, so the wave and the wings keep still.
Vertices from_reel(const Body& body, const Mesh& detail, const Reel& reel, float share, Posture& posture) {
  posture.gesture.vigor = 0;
  if (posture.play) posture.fins *= posture.play->idle;
  return skin(with_limbs(body, detail, 0, posture), detail.rig_bindings, reel.at(share));
}

Vertices in_clip(const Body& body, const Mesh& detail, Stroke stroke, Posture posture, const std::optional<Reel>& reel,
                 float share) {
  Vertices vertices =
      reel ? from_reel(body, detail, *reel, share, posture) : with_limbs(body, detail, stroke.phase, posture);
  if (!body.spine || (reel && posture.play)) return vertices;
  return skin(std::move(vertices), detail.bindings, body.spine->pose(stroke, posture));
}

}  // namespace

Vertices Body::pose(const Mesh& detail, Stroke stroke, const Posture& posture) const {
  if (!posture.play) return in_clip(*this, detail, stroke, posture, cycle, fraction(stroke.phase));
  // A model's clips need not meet exactly, nor match the generated ones, so they are mixed.
  const Posture::Play& play = *posture.play;
  Vertices mixed;
  float total = 0;
  const auto add = [&](float weight, const std::optional<Reel>& reel, float share) {
    if (weight == 0) return;
    Vertices vertices = in_clip(*this, detail, stroke, posture, reel, share);
    const float earlier = total / (total + weight);
    for (size_t vertex = 0; vertex < mixed.positions.size(); ++vertex) {
      vertices.positions[vertex] = glm::mix(vertices.positions[vertex], mixed.positions[vertex], earlier);
      vertices.normals[vertex] =
          normalize_or(glm::mix(vertices.normals[vertex], mixed.normals[vertex], earlier), world_up);
    }
    mixed = std::move(vertices);
    total += weight;
  };
  float generated = 0;
  for (size_t clip = 0; clip < reels.size(); ++clip) {
    if (reels[clip]) add(play.weights[clip], reels[clip], play.shares[clip]);
    if (!reels[clip]) generated += play.weights[clip];
  }
  add(generated, std::nullopt, 0);
  return mixed;
}

Sieve Body::sieve(const Mesh& detail) const {
  if (std::ranges::any_of(finishes, [](const Finish& finish) { return finish.sheer(); }))
    return [this, &detail](uint32_t triangle, Vec2 corners) {
      const Vec2 uv = detail.uvs.empty() ? Vec2(0) : interpolate(detail.uvs, detail.triangles[triangle], corners);
      return finishes[detail.finishes[triangle]].clear_at(uv, 0);
    };
  if (!markings || !markings->sheer()) return {};
  // A fin's rays are too fine to cast shadows, so one value does for a triangle.
  std::vector<float> clears;
  clears.reserve(detail.triangles.size());
  for (const Triangle& triangle : detail.triangles)
    clears.push_back(
        markings->at(interpolate(detail.uvs, triangle, Vec2(1.0F / 3)), 0.02F * spine.value().length).clear);
  return [clears](uint32_t triangle, Vec2 /*corners*/) { return clears[triangle]; };
}

uint64_t Body::hash() const {
  ByteWriter out;
  out.put_all<Vec3>(mesh.rest.positions);
  out.put_all<Vec3>(mesh.rest.normals);
  out.put_all<Triangle>(mesh.triangles);
  out.put_all<Vec2>(mesh.uvs);
  out.put_all<Vec3>(mesh.colors);
  out.put_all<Binding>(mesh.rig_bindings);
  out.put_all<uint16_t>(mesh.finishes);
  for (const Finish& finish : finishes) out.put(finish.hash());
  if (cycle) out.put_all<Affine>(cycle->poses);
  for (const std::optional<Reel>& reel : reels)
    if (reel) out.put_all<Affine>(reel->poses);
  return hash_bytes(out.take());
}

const config::Kinds<BodyPlan>& body_kinds() {
  using Kind = config::Kind<BodyPlan>;
  static const config::Kinds<BodyPlan> kinds{
      {
          Kind::of<Fish>("fish", "A finned fish that swims with a sideways wave; the defaults make a pilchard"),
          shark_body(),
          dolphin_body(),
          whale_body(),
          bird_body(),
          butterfly_body(),
          beetle_body(),
          sculpture_body(),
          rock_body(),
          model_body(),
      },
      "fish"};
  return kinds;
}

}  // namespace throng::shape
