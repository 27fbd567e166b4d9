#include "shape/fish.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

// From (x, y, along), in lengths.
Vec3 placed(const Fish& fish, Vec3 point) { return Vec3(point.x, point.y, 0.5F - point.z) * fish.length; }

// The left one, in (x, y, along).
struct Eyeball {
  // In radii of the iris.
  static constexpr float roundness = 1.3F;

  explicit Eyeball(const Fish& fish) : radius(roundness * 0.5F * fish.eye.size) {
    const Vec2 at = fish.eye_center();
    const auto skin = [&](Vec2 offset) {
      const Fish::Section section = fish.section(at.x + offset.x);
      const float rise = 2 * (at.y + offset.y - section.bottom) / (section.top - section.bottom + 1e-6F) - 1;
      return fish.skin_point(at.x + offset.x, exact::angle({rise, std::sqrt(saturate(1 - rise * rise))}));
    };
    const float step = 0.5F * radius;
    const Vec3 normal = glm::cross(skin({0, step}) - skin({0, -step}), skin({step, 0}) - skin({-step, 0}));
    axes = basis_along(normalize_or(normal, {1, 0, 0}));
    center = skin({0, 0}) - axes[2] * (radius * glm::mix(0.75F, 0.45F, fish.eye.bulge));
  }

  float radius;
  Vec3 center{0};
  Mat3 axes{1};
};

// Builds in (x, y, along), in lengths.
class FishMesher {
 public:
  FishMesher(const Fish& fish, int detail) : fish_(fish), spine_(fish.spine()), detail_(detail) {}

  Mesh build() {
    add_body();
    add_fin(Fin::tail, 1, {6, 3});
    for (const Fin fin : {Fin::dorsal, Fin::anal})
      add_fin(fin, 1, {fish_.fin(fin).length > 0.25F || !fish_.fin(fin).edge.empty() ? 8 : 3, 1});
    for (const float side : {-1.0F, 1.0F}) {
      add_fin(Fin::pectoral, side, {2, 1});
      add_fin(Fin::pelvic, side, {2, 1});
      if (fish_.eye.bulge > 0) add_eye(side);
    }
    mesh_.smooth_normals();
    return std::move(mesh_);
  }

 private:
  void add_vertex(Vec3 point, Vec2 uv, const Binding& limb = {}) {
    mesh_.rest.positions.push_back(placed(fish_, point));
    mesh_.uvs.push_back(uv);
    mesh_.bindings.push_back(spine_.bind(mesh_.rest.positions.back()));
    mesh_.limb_bindings.push_back(limb);
  }

  void add_body() {
    const int rings = 17 * detail_;
    const int sides = 12 * detail_;
    for (int ring = 0; ring <= rings; ++ring) {
      // Rings crowd at the nose, where the outline curves most.
      const float t = share_of(ring, rings);
      const float along = fish_.body_end() * glm::mix(t * t, t, 0.25F + 0.75F * t);
      for (int side = 0; side < sides; ++side) {
        const Vec3 point = fish_.skin_point(along, 2 * pi * share_of(side, sides));
        add_vertex(point, flank_uv(fish_, along, point.y));
      }
    }
    mesh_.stitch(rings + 1, sides, true);
  }

  // A sheet of so many rays, in so many segments.
  void add_fin(Fin fin, float side, Int2 cuts) {
    if (fin != Fin::tail && fish_.fin(fin).height == 0) return;
    cuts *= detail_;
    for (int ray = 0; ray <= cuts.x; ++ray) {
      for (int segment = 0; segment <= cuts.y; ++segment) {
        const Vec2 at(share_of(ray, cuts.x), share_of(segment, cuts.y));
        // The last rays lag, which cups the fin as it spreads.
        const float free = fin == Fin::pectoral ? std::sqrt(at.y) * (1 - 0.3F * at.x) : 0;
        add_vertex(fish_.fin_point(fin, at.x, at.y) * Vec3(side, 1, 1), fin_uv(fin, at.x, at.y),
                   {{Limbs::trunk, side > 0 ? Limbs::left_fin : Limbs::right_fin}, {1 - free, free}});
      }
    }
    mesh_.stitch(cuts.x + 1, cuts.y + 1, false);
  }

  void add_eye(float side) {
    const Eyeball ball(fish_);
    const int rings = 2 + 2 * detail_;
    const int sides = 4 + 4 * detail_;
    for (int ring = 0; ring <= rings; ++ring) {
      const float down = 0.5F * pi * share_of(ring, rings);
      for (int step = 0; step < sides; ++step) {
        const float around = 2 * pi * side * share_of(step, sides);
        const Vec3 way(Vec2(exact::cos(around), exact::sin(around)) * exact::sin(down), exact::cos(down));
        add_vertex((ball.center + ball.axes * way * ball.radius) * Vec3(side, 1, 1),
                   eye_uv(Eyeball::roundness * exact::sin(down)), {{side > 0 ? Limbs::left_eye : Limbs::right_eye}});
      }
    }
    mesh_.stitch(rings + 1, sides, true);
  }

  const Fish& fish_;
  Spine spine_;
  int detail_;
  Mesh mesh_;
};

}  // namespace

Mesh fish_mesh(const Fish& fish, int detail) { return FishMesher(fish, detail).build(); }

Limbs fish_limbs(const Fish& fish) {
  return {.fin = placed(fish, fish.fin_point(Fin::pectoral, 0.5F, 0)),
          .eye = placed(fish, Eyeball(fish).center),
          .rigid = true};
}

}  // namespace throng::shape
