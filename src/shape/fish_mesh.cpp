#include "shape/fish.h"

namespace throng::shape {
namespace {

// Builds in (x, y, along), in lengths.
class FishMesher {
 public:
  FishMesher(const Fish& fish, int detail) : fish_(fish), spine_(fish.spine()), detail_(detail) {}

  Mesh build() {
    add_body();
    add_tail();
    add_keel_fin(fish_.dorsal, 1);
    add_keel_fin(fish_.anal, -1);
    for (const float side : {-1.0F, 1.0F}) {
      add_paired_fin(fish_.pectoral, side * 2.15F, {side * 0.4F, -0.22F, 0.89F}, {side * 0.3F, -0.6F, 0.74F});
      add_paired_fin(fish_.pelvic, side * 2.8F, {side * 0.3F, -0.55F, 0.78F}, {side * 0.1F, -0.25F, 0.96F});
    }
    mesh_.smooth_normals();
    return std::move(mesh_);
  }

 private:
  static float share(int index, int count) { return static_cast<float>(index) / static_cast<float>(count); }

  void add_vertex(Vec3 point, Vec2 uv) {
    const Vec3 position = Vec3(point.x, point.y, 0.5F - point.z) * fish_.length;
    mesh_.rest.positions.push_back(position);
    mesh_.uvs.push_back(uv);
    mesh_.bindings.push_back(spine_.bind(position));
  }

  // `around` is radians from the top of the back. The section is an egg, with the belly as its keel.
  Vec3 skin_point(float along, float around) const {
    const Fish::Section section = fish_.section(along);
    const float rise = std::cos(around);
    return {section.half_width * std::sin(around) * (1 + 0.16F * rise),
            glm::mix(section.bottom, section.top, 0.5F + 0.5F * rise), along};
  }

  void add_body() {
    const int rings = 17 * detail_;
    const int sides = 12 * detail_;
    for (int ring = 0; ring <= rings; ++ring) {
      // Rings crowd at the nose, where the outline curves most.
      const float t = share(ring, rings);
      const float along = fish_.body_end() * glm::mix(t * t, t, 0.25F + 0.75F * t);
      for (int side = 0; side < sides; ++side) {
        const Vec3 point = skin_point(along, 2 * pi * share(side, sides));
        add_vertex(point, flank_uv(fish_, along, point.y));
      }
    }
    mesh_.stitch(rings + 1, sides, true);
  }

  // A sheet of rays. `point` takes shares across the fin and out along a ray.
  template <typename Point>
  void add_fin(FinSkin skin, int rays, int segments, const Point& point) {
    for (int ray = 0; ray <= rays * detail_; ++ray) {
      for (int segment = 0; segment <= segments * detail_; ++segment) {
        const Vec2 at(share(ray, rays * detail_), share(segment, segments * detail_));
        add_vertex(point(at.x, at.y), fin_uv(skin, at.x, at.y));
      }
    }
    mesh_.stitch(rays * detail_ + 1, segments * detail_ + 1, false);
  }

  void add_tail() {
    const FishTail& tail = fish_.tail;
    const float root = 1 - 1.05F * tail.length;
    const Fish::Section section = fish_.section(root);
    add_fin(FinSkin::keel, 6, 3, [&](float across, float outward) {
      const float lobe = 2 * across - 1;
      const Vec3 base(0, glm::mix(section.bottom, section.top, across) * 0.95F, root);
      const Vec3 tip(0, 0.5F * tail.height * lobe, 1 - tail.fork * tail.length * (1 - std::pow(std::abs(lobe), 0.9F)));
      const float bow = 0.07F * tail.height * lobe * std::abs(lobe) * std::sin(pi * outward);
      return glm::mix(base, tip, outward) + Vec3(0, bow, 0);
    });
  }

  // A fin in the body's own plane: above for `up` 1, below for -1.
  void add_keel_fin(const FishFin& fin, float up) {
    if (fin.height == 0) return;
    add_fin(FinSkin::keel, fin.length > 0.25F ? 8 : 3, 1, [&](float across, float outward) {
      const float along = std::min(fin.at + fin.length * across, fish_.body_end());
      const Fish::Section section = fish_.section(along);
      const float ray = fin.height * (1 - fin.taper * std::pow(across, 0.7F));
      const float rake = glm::mix(0.7F, 1.05F, across);
      return Vec3(0, (up > 0 ? section.top : section.bottom) * 0.93F, along) +
             Vec3(0, up * std::cos(rake), std::sin(rake)) * (ray * outward);
    });
  }

  void add_paired_fin(const FishFin& fin, float around, Vec3 first_ray, Vec3 last_ray) {
    if (fin.height == 0) return;
    add_fin(FinSkin::paired, 2, 1, [&](float across, float outward) {
      const float along = std::min(fin.at + 0.5F * fin.length * across, fish_.body_end());
      const Vec3 base = skin_point(along, around + std::copysign(0.2F * across, around)) * Vec3(0.9F, 0.95F, 1);
      return base + glm::mix(first_ray, last_ray, across) * (fin.height * (1 - fin.taper * across) * outward);
    });
  }

  const Fish& fish_;
  Spine spine_;
  int detail_;
  Mesh mesh_;
};

}  // namespace

Mesh fish_mesh(const Fish& fish, int detail) { return FishMesher(fish, detail).build(); }

}  // namespace throng::shape
