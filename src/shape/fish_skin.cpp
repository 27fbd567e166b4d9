#include "base/random.h"
#include "shape/fish.h"

namespace throng::shape {
namespace {

// Rows of the texture. The gap keeps the fin's color off the back when the texture is blurred.
constexpr float flank_rows = 0.625F;
constexpr float fin_start = 0.8125F;
constexpr float fin_columns = 0.45F;

class FishPainter {
 public:
  explicit FishPainter(const Fish& fish) : fish_(fish), markings_(fish.markings), head_(fish.eye.at + 0.135F) {}

  Texel paint(Vec2 uv) const {
    if (uv.y > 0.75F) {
      const float outward = saturate((uv.y - fin_start) / (1 - fin_start));
      return uv.x < 0.5F ? fin(saturate(uv.x / fin_columns), outward)
                         : paired_fin(saturate((1 - uv.x) / fin_columns), outward);
    }
    const Vec2 point(uv.x, (uv.y / flank_rows - fish_.outline.belly) * fish_.outline.height);
    const Fish::Section section = fish_.section(point.x);
    // From 0 on the back to 1 under the belly.
    const float down = saturate((section.top - point.y) / std::max(section.top - section.bottom, 1e-4F));
    const float gill = head_ - 0.13F * square(down - 0.55F);
    const float behind_gill = smoothstep(gill - 0.002F, gill + 0.004F, point.x);

    Texel texel = countershade(point.x, down);
    add_scales(texel, point, behind_gill);
    texel.color = glm::mix(texel.color, markings_.ink, ink(point, section, down) * behind_gill);
    add_head(texel, point, down, gill);
    add_eye(texel, point);
    return texel;
  }

 private:
  Texel fin(float across, float outward) const {
    const float ray = 0.5F + 0.5F * std::cos(2 * pi * 18 * across) * smoothstep(0.1F, 0.4F, outward);
    const float edge = std::max(smoothstep(0.6F, 1, outward), smoothstep(0.75F, 1, std::abs(2 * across - 1)));
    const Rgb web = markings_.fins * (0.75F + 0.25F * ray) * (1 - 0.5F * edge);
    return {glm::mix(0.5F * (markings_.back + markings_.band), web, smoothstep(0.05F, 0.5F, outward)), 0.4F, Vec3(0),
            1.4F};
  }

  // Paired fins are all but clear, so they take the color of the flank behind them.
  Texel paired_fin(float across, float outward) const {
    const float ray = 0.5F + 0.5F * std::cos(2 * pi * 7 * across);
    return {glm::mix(markings_.flank, markings_.fins, 0.7F + 0.3F * ray) * (0.8F - 0.3F * outward), 0.15F, Vec3(0),
            1.3F};
  }

  Texel countershade(float along, float down) const {
    // The dark of the back closes over the snout and the root of the tail.
    const float line =
        markings_.back_depth * (1 + 0.6F * inside(along, 0.02F, 0.03F) +
                                2.2F * square(smoothstep(fish_.body_end() - 0.13F, fish_.body_end(), along)));
    const float silver = smoothstep(line - 0.03F, line + 0.13F, down);
    const float belly = smoothstep(0.72F, 0.95F, down);
    Texel texel;
    texel.color = glm::mix(markings_.back, markings_.band, smoothstep(line - 0.14F, line + 0.01F, down));
    texel.color = glm::mix(texel.color, glm::mix(markings_.flank, markings_.belly, belly), silver);
    texel.mirror = glm::mix(0.6F, 1 - 0.45F * belly, silver);
    // The platelets in a flank are not flush with the skin: low down they stand upright and mirror the water
    // beside the fish, and over the muscles they lie in gentle folds.
    const float fold = std::sin(70 * along + 9 * std::abs(down - 0.5F));
    texel.tilt =
        silver *
        Vec3(0, 0.07F + 0.9F * std::max(0.0F, down - 0.5F) * (1 - belly) + 0.05F * std::sin(17 * along + 5 * down),
             0.025F * fold);
    const float sheen = inside(std::abs(down - line - 0.2F), 0.05F, 0.1F);
    texel.color *=
        glm::mix(Rgb(1), glm::mix(Rgb(0.8F, 1, 0.95F), Rgb(1, 0.9F, 0.93F), 0.5F + 0.5F * std::sin(13 * along)), sheen);
    return texel;
  }

  // Overlapping discs, each a little mirror that is set slightly askew.
  void add_scales(Texel& texel, Vec2 point, float strength) const {
    if (markings_.scales == 0) return;
    const Vec2 at = point * static_cast<float>(markings_.scales) * Vec2(2, 0.9F);
    for (int column = floor_to_int(at.x) - 1; column <= floor_to_int(at.x) + 1; ++column) {
      const float stagger = column % 2 == 0 ? 0 : 0.5F;
      const int row = floor_to_int(at.y + stagger);
      const Vec2 offset(0.5F * (at.x - static_cast<float>(column)), at.y + stagger - static_cast<float>(row) - 0.5F);
      const float reach = glm::length(offset) / 0.6F;
      if (reach > 1) continue;
      const Vec3 chance = Key(column).with(row).in_cube() - 0.5F;
      texel.tilt += strength * Vec3(0, 0.16F * chance.x + 0.08F * offset.y, 0.16F * chance.y - 0.05F * offset.x);
      texel.color *= 1 - strength * (0.16F * smoothstep(0.78F, 1, reach) + 0.1F * (chance.z + 0.5F));
      return;
    }
  }

  float ink(Vec2 point, const Fish::Section& section, float down) const {
    float cover = 0;
    const float flank = (point.x - head_) / (fish_.body_end() - head_);
    if (const auto spots = static_cast<float>(markings_.spots); spots > 0 && flank > 0 && flank < 0.7F) {
      const float at = flank / 0.7F * spots;
      const Vec3 chance = Key(floor_to_int(at)).in_cube() - 0.5F;
      const float spacing = 0.7F * (fish_.body_end() - head_) / spots;
      const Vec2 offset((fraction(at) - 0.5F + 0.25F * chance.x) * spacing,
                        (down - markings_.back_depth - 0.11F + 0.03F * chance.y) * (section.top - section.bottom));
      cover = inside(glm::length(offset), 0.0085F * (1 - 0.75F * flank + 0.3F * chance.z), 0.003F) * 0.9F;
    }
    if (markings_.stripes > 0) {
      const float at = (down - 0.15F) / 0.7F;
      const float stripe = inside(std::abs(fraction(at * static_cast<float>(markings_.stripes)) - 0.5F), 0.27F, 0.06F);
      if (at > 0 && at < 1) cover = std::max(cover, stripe);
    }
    if (markings_.bars > 0) {
      const float at = flank * static_cast<float>(markings_.bars) + 0.3F * std::sin(26 * down + 11 * flank);
      const float bar = inside(std::abs(fraction(at) - 0.5F), 0.22F, 0.07F);
      cover = std::max(cover, bar * inside(down, markings_.back_depth + 0.15F, 0.04F));
    }
    return cover;
  }

  void add_head(Texel& texel, Vec2 point, float down, float gill) const {
    const float side = smoothstep(0.18F, 0.3F, down);
    const float cover = smoothstep(gill - 0.075F, gill - 0.02F, point.x) * inside(point.x, gill, 0.002F) * side;
    texel.color *= glm::mix(Rgb(1), Rgb(1, 0.93F, 0.74F), 0.45F * cover);
    texel.tilt += Vec3(0, 0.12F, 0.16F) * cover;
    const float slit = inside(std::abs(point.x - gill), 0.002F, 0.002F);
    const float cheek = inside(std::abs(point.x - gill + 0.055F + 0.1F * square(down - 0.5F)), 0.001F, 0.002F);
    const float mouth = inside(std::abs(point.y + 0.42F * point.x - 0.002F), 0.001F, 0.002F) *
                        inside(point.x, 0.9F * fish_.eye.at, 0.008F);
    texel.color *= 1 - std::max({0.6F * slit * side, 0.25F * cheek * side, 0.8F * mouth});
  }

  void add_eye(Texel& texel, Vec2 point) const {
    const Vec2 offset = (point - Vec2(fish_.eye.at, 0.2F * fish_.section(fish_.eye.at).top)) / (0.5F * fish_.eye.size);
    const float reach = glm::length(offset);
    const float ball = inside(reach, 1, 0.08F);
    const Rgb iris = fish_.eye.color * (1 - 0.7F * smoothstep(0.78F, 1, reach));
    texel.color = glm::mix(texel.color, glm::mix(iris, Rgb(0.004F), inside(reach, 0.6F, 0.06F)), ball);
    texel.mirror = glm::mix(texel.mirror, 0.8F, ball);
    texel.tilt = glm::mix(texel.tilt, 0.45F * Vec3(0, offset.y, -offset.x), ball);
    texel.roughness = glm::mix(texel.roughness, 0.7F, ball);
  }

  const Fish& fish_;
  const FishMarkings& markings_;
  // Where the gill cover ends.
  float head_;
};

}  // namespace

Vec2 flank_uv(const Fish& fish, float along, float height) {
  return {along, (height / fish.outline.height + fish.outline.belly) * flank_rows};
}

Vec2 fin_uv(FinSkin skin, float across, float outward) {
  return {skin == FinSkin::keel ? across * fin_columns : 1 - across * fin_columns, glm::mix(fin_start, 1.0F, outward)};
}

Texture fish_skin(const Fish& fish) {
  const FishPainter painter(fish);
  return {{1024, fish.outline.height > 0.3F ? 1024 : 256}, fish.length, [&](Vec2 uv) { return painter.paint(uv); }};
}

}  // namespace throng::shape
