#include "shape/sculptor.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

// The texture has the trunk in its first rows, and the patches side by side in its last. Gaps keep them from
// blurring into each other.
constexpr float trunk_rows = 0.68F;
constexpr float patch_start = 0.78F;
constexpr float patch_margin = 0.1F;
constexpr float patch_count = 4;

// `round` runs from the trailing edge over the upper side, at 0.5 passes the leading edge, and comes back beneath.
Vec2 patch_uv(Patch patch, float outward, float round) {
  return {(static_cast<float>(patch) + glm::mix(patch_margin, 1 - patch_margin, outward)) / patch_count,
          glm::mix(patch_start, 1.0F, round)};
}

// The trunk's skin, in (x, y, along).
class Trunk {
 public:
  Trunk(const Anatomy& anatomy, float bulk)
      : bulk_(bulk),
        top_(by_root(anatomy, anatomy.tops)),
        bottom_(by_root(anatomy, anatomy.bottoms)),
        half_width_(by_root(anatomy, anatomy.half_widths)) {}

  // `down` runs on past 1, up the right side, to 2.
  Vec3 at(float along, float down) const {
    const float root = std::sqrt(along);
    return {bulk_ * half_width_(root) * exact::sin(pi * down),
            bulk_ * glm::mix(bottom_(root), top_(root), 0.5F + 0.5F * exact::cos(pi * down)), along};
  }

 private:
  // A curve that is smooth in the square root of `along` has a round nose.
  static Profile by_root(const Anatomy& anatomy, const std::vector<float>& values) {
    std::vector<float> roots = anatomy.stations;
    for (float& root : roots) root = std::sqrt(root);
    return {roots, values};
  }

  float bulk_;
  Profile top_;
  Profile bottom_;
  Profile half_width_;
};

class Sculptor {
 public:
  Sculptor(const Anatomy& anatomy, const Trunk& trunk, const Spine& spine, int detail)
      : anatomy_(anatomy), trunk_(trunk), spine_(spine), detail_(detail) {}

  Mesh build() {
    add_trunk();
    add_lining(false);
    add_lining(true);
    for (const Blade& blade : anatomy_.blades) {
      add_blade(blade, 1);
      if (blade.root.x != 0 || blade.reach.x != 0) add_blade(blade, -1);
    }
    mesh_.smooth_normals();
    return std::move(mesh_);
  }

 private:
  void add_vertex(Vec3 point, Vec2 uv, const Binding& limb = {}) {
    const Vec3 position = Vec3(point.x, point.y, 0.5F - point.z) * spine_.length;
    mesh_.rest.positions.push_back(position);
    mesh_.uvs.push_back(uv);
    mesh_.bindings.push_back(spine_.bind(position));
    mesh_.limb_bindings.push_back(limb);
  }

  // For the skin below the lips; `depth` is 0 at them and 1 in the middle. The lips go with the jaw's bone, and the
  // skin between them is dragged along.
  Binding jaw_binding(float along, float depth) const {
    const float hinge = anatomy_.hinge;
    const float slack = anatomy_.greatest_swell > 0 ? smoothstep(0, 0.7F, depth) : 0.3F * depth;
    const float jaw = along < anatomy_.mouth_start ? 0
                                                   : 1 - smoothstep(hinge * glm::mix(0.97F, 0.15F, slack),
                                                                    hinge * glm::mix(1.0F, 1.7F, slack), along);
    const float end = anatomy_.throat_end;
    const float bulge =
        end > 0 ? exact::sin(0.5F * pi * saturate(along / (0.4F * end))) * smoothstep(1.25F * end, 0.4F * end, along)
                : 0;
    const float throat = bulge * smoothstep(0.6F * smoothstep(0.6F * hinge, 1.2F * hinge, along) - 0.3F, 0.85F, depth) *
                         smoothstep(0, 0.2F, depth);
    // The two moves add up, so the trunk's weight may be negative.
    if (anatomy_.neck.y == 0) return {{Limbs::trunk, Limbs::jaw, Limbs::throat}, {1 - jaw - throat, jaw, throat}};
    return head_binding(along, jaw);
  }

  Binding head_binding(float along, float jaw = 0) const {
    const float head = anatomy_.neck.y > 0 ? smoothstep(anatomy_.neck.y, anatomy_.neck.x, along) : 0;
    return {{Limbs::trunk, Limbs::jaw, Limbs::head}, {1 - jaw - head, jaw, head}};
  }

  // Each ring is an upper arc from lip to lip and then a lower one. They part along the mouth, and join behind it.
  void add_trunk() {
    const int rings = 36 * detail_;
    const int arc = 10 * detail_;
    const int columns = 2 * (arc + 1);
    std::vector<float> alongs;
    for (int ring = 0; ring <= rings; ++ring) {
      const float t = share_of(ring, rings);
      const float along =
          alongs.emplace_back(anatomy_.stations.back() * t * glm::mix(0.08F, 1.0F, exact::pow(t, 0.75F)));
      const float lip = anatomy_.lips(along);
      const float gap =
          0.25F / static_cast<float>(arc) * smoothstep(anatomy_.hinge, anatomy_.hinge + 0.05F, along) + 0.002F;
      for (int step = 0; step <= arc; ++step) {
        const float down = (lip - gap) * (2 * share_of(step, arc) - 1);
        add_vertex(trunk_.at(along, down), {along, trunk_rows * std::abs(down)}, head_binding(along));
      }
      for (int step = 0; step <= arc; ++step) {
        const float down = glm::mix(lip + gap, 2 - lip - gap, share_of(step, arc));
        add_vertex(trunk_.at(along, down), {along, trunk_rows * (1 - std::abs(1 - down))},
                   jaw_binding(along, 1 - std::abs(2 * share_of(step, arc) - 1)));
      }
    }
    mesh_.stitch(rings + 1, columns, true);
    std::erase_if(mesh_.triangles, [&](const Triangle& triangle) {
      const auto lower = [&](uint32_t vertex) { return vertex % columns > static_cast<uint32_t>(arc); };
      const auto [first, last] = std::minmax({triangle[0], triangle[1], triangle[2]});
      const bool across_lips = lower(triangle[0]) != lower(triangle[1]) || lower(triangle[0]) != lower(triangle[2]);
      return across_lips && alongs[last / columns] > anatomy_.mouth_start &&
             alongs[first / columns] < 0.93F * anatomy_.hinge;
    });
  }

  // The roof or the floor of the mouth: a shallower copy of the skin outside it. They meet at the hinge.
  void add_lining(bool floor) {
    const int rows = 8 * detail_;
    const int arc = 6 * detail_;
    for (int row = 0; row <= rows; ++row) {
      const float back = share_of(row, rows);
      const float along = glm::mix(anatomy_.mouth_start, anatomy_.hinge, back);
      const float lip = anatomy_.lips(along);
      const Vec3 corner = trunk_.at(along, lip);
      const float hollow = (floor ? 0.6F : 0.3F) * (1 - square(square(back)));
      for (int step = 0; step <= arc; ++step) {
        const float across = 2 * share_of(step, arc) - 1;
        const Vec3 outside = trunk_.at(along, floor ? 1 + across * (1 - lip) : across * lip);
        const Vec3 point = glm::mix(Vec3(corner.x * (floor ? -across : across), corner.y, along), outside, hollow);
        add_vertex(point * Vec3(0.98F, 1, 1),
                   patch_uv(Patch::mouth, back, 0.5F + (floor ? 0.5F : -0.5F) * glm::mix(0.1F, 1.0F, std::abs(across))),
                   floor ? jaw_binding(along, hollow * (1 - std::abs(across))) : head_binding(along));
      }
    }
    mesh_.stitch(rows + 1, arc + 1, false);
  }

  static Binding wing_binding(const Blade& blade, float outward, float side) {
    if (blade.wrist == 0) return {};
    const float arm = smoothstep(0, 0.1F, outward);
    const float hand = smoothstep(blade.wrist - 0.1F, blade.wrist + 0.1F, outward);
    return {
        {Limbs::trunk, side > 0 ? Limbs::left_arm : Limbs::right_arm, side > 0 ? Limbs::left_hand : Limbs::right_hand},
        {1 - arm, arm - hand, hand}};
  }

  void add_blade(const Blade& blade, float side) {
    const int rows = 7 * detail_;
    const int round = 8 * detail_;
    const auto edge = [](const std::array<float, 6>& places) {
      return Profile({0, 0.2F, 0.4F, 0.6F, 0.8F, 1}, {places.begin(), places.end()});
    };
    const Profile leading = edge(blade.leading);
    const Profile trailing = edge(blade.trailing);
    const Vec2 upper = glm::normalize(Vec2(-blade.reach.y, blade.reach.x));
    for (int row = 0; row <= rows; ++row) {
      // Rows crowd at the tip, which is rounded off.
      const float outward = exact::sin(0.5F * pi * share_of(row, rows));
      const float middle = 0.5F * (leading(outward) + trailing(outward));
      const float width = (trailing(outward) - leading(outward)) * std::sqrt(1 - exact::pow(outward, 30.0F));
      for (int step = 0; step <= round; ++step) {
        const float signed_root = 1 - 2 * share_of(step, round);
        const float back = signed_root * signed_root;
        const float rise =
            width * (1.3F * blade.thickness * signed_root * (1 - back) + 4 * blade.camber * back * (1 - back));
        const Vec2 across = blade.root + blade.reach * outward + upper * rise;
        add_vertex({side * across.x, across.y, middle + width * (back - 0.5F)},
                   patch_uv(blade.patch, outward, 0.5F - 0.5F * signed_root * std::abs(signed_root)),
                   wing_binding(blade, outward, side));
      }
    }
    const size_t first = mesh_.triangles.size();
    mesh_.stitch(rows + 1, round + 1, false);
    for (size_t index = first; index < mesh_.triangles.size() && side > 0; ++index)
      std::swap(mesh_.triangles[index][1], mesh_.triangles[index][2]);
  }

  const Anatomy& anatomy_;
  const Trunk& trunk_;
  const Spine& spine_;
  int detail_;
  Mesh mesh_;
};

Limbs limbs_of(const Anatomy& anatomy, const Trunk& trunk, float length) {
  const auto placed = [&](Vec2 across, float along) { return Vec3(across, 0.5F - along) * length; };
  const float hinge_height = trunk.at(anatomy.hinge, anatomy.lips(anatomy.hinge)).y;
  Limbs limbs{placed({0, hinge_height}, anatomy.hinge), anatomy.widest_gape,
              placed({0, hinge_height + 0.03F}, 0.6F * anatomy.throat_end), anatomy.greatest_swell,
              Vec3(0, 0.7F, -0.42F) * ((anatomy.neck.y - anatomy.neck.x) * length)};
  for (const Blade& blade : anatomy.blades) {
    if (blade.wrist == 0) continue;
    limbs.shoulder = placed(blade.root + 0.04F * blade.reach, glm::mix(blade.leading[0], blade.trailing[0], 0.2F));
    limbs.wrist = placed(blade.root + blade.wrist * blade.reach, glm::mix(blade.leading[2], blade.trailing[2], 0.3F));
  }
  return limbs;
}

Texel paint(const Anatomy& anatomy, const Trunk& trunk, Vec2 uv) {
  if (uv.y < 0.5F * (trunk_rows + patch_start)) {
    const float down = saturate(uv.y / trunk_rows);
    return anatomy.paint_trunk({uv.x, down, trunk.at(std::min(uv.x, anatomy.stations.back()), down).y});
  }
  const float round = saturate((uv.y - patch_start) / (1 - patch_start));
  return anatomy.paint_blade({static_cast<Patch>(floor_to_int(uv.x * patch_count)),
                              saturate((fraction(uv.x * patch_count) - patch_margin) / (1 - 2 * patch_margin)),
                              std::abs(2 * round - 1), round > 0.5F});
}

}  // namespace

Body sculpt(const Anatomy& anatomy, const Spine& spine, float bulk) {
  const Trunk trunk(anatomy, bulk);
  const Trunk as_drawn(anatomy, 1);
  return {Sculptor(anatomy, trunk, spine, 1).build(),
          Sculptor(anatomy, trunk, spine, 3).build(),
          spine,
          Texture({1024, 256}, spine.length, [&](Vec2 uv) { return paint(anatomy, as_drawn, uv); }),
          true,
          limbs_of(anatomy, trunk, spine.length)};
}

}  // namespace throng::shape
