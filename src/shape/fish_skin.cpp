#include "base/random.h"
#include "shape/fish.h"

namespace throng::shape {
namespace {

// Rows of the texture. The gap keeps the fin's color off the back when the texture is blurred.
constexpr float flank_rows = 0.625F;
constexpr float fin_start = 0.8125F;
// Where the columns of each fin begin, then those of the eye, and their end.
constexpr std::array<float, 7> columns{0, 0.22F, 0.52F, 0.76F, 0.84F, 0.96F, 1};
constexpr size_t eye_columns = 5;
constexpr float gutter = 0.008F;

Vec2 patch_uv(size_t patch, float across, float outward) {
  return {glm::mix(columns.at(patch) + gutter, columns.at(patch + 1) - gutter, across),
          glm::mix(fin_start, 1.0F, outward)};
}

class FishPainter {
 public:
  explicit FishPainter(const Fish& fish)
      : fish_(fish),
        markings_(fish.markings),
        head_(fish.eye.at + 0.135F - 0.4F * std::max(0.0F, fish.eye.at - 0.07F)),
        eye_(fish.eye_center()) {}

  Texel paint(Vec2 uv) const {
    if (uv.y > 0.75F) {
      const auto patch = static_cast<size_t>(std::ranges::upper_bound(columns, uv.x) - columns.begin()) - 1;
      const Vec2 first = patch_uv(patch, 0, 0);
      const Vec2 at = glm::clamp((uv - first) / (patch_uv(patch, 1, 1) - first), 0.0F, 1.0F);
      return patch == eye_columns ? eyeball(2 * at.y) : fin(static_cast<Fin>(patch), at.x, at.y);
    }
    const Vec2 point(uv.x, (uv.y / flank_rows - fish_.outline.belly) * fish_.outline.height);
    const Fish::Section section = fish_.section(point.x);
    // From 0 on the back to 1 under the belly.
    const float down = saturate((section.top - point.y) / std::max(section.top - section.bottom, 1e-4F));
    const float gill = head_ - 0.13F * square(down - 0.55F);
    const float behind_gill = smoothstep(gill - 0.002F, gill + 0.004F, point.x);

    Texel texel = countershade(point.x, down);
    texel.color = glm::mix(texel.color, markings_.ink, ink(point, section, down) * behind_gill);
    add_patches(texel, point, FishPatch::On::body);
    add_scales(texel, point, behind_gill);
    add_head(texel, point, down, gill);
    add_eye(texel, point);
    return texel;
  }

 private:
  Texel fin(Fin which, float across, float outward) const {
    const FinWeb& web = which == Fin::tail ? fish_.tail.web : fish_.fin(which).web;
    const bool paired = which == Fin::pelvic || which == Fin::pectoral;
    // Toward the edge each ray forks in two.
    const float place = std::abs(fraction(across * static_cast<float>(web.rays) + 0.5F) - 0.5F);
    const float ray =
        inside(std::abs(place - 0.2F * smoothstep(0.55F, 1, outward)), 0.14F, 0.13F) * smoothstep(0.05F, 0.3F, outward);
    // The flesh reaches a way into the tail.
    const float free =
        smoothstep(0.03F, web.color ? 0.35F : 0.5F, outward - (web.color && which == Fin::tail ? 0.22F : 0));
    Texel texel{web.color.value_or(markings_.fins) * (web.clear > 0 ? 1 - 0.3F * ray : 0.75F + 0.25F * ray), 0.4F,
                Vec2(0), 1.4F};
    if (!web.color && !paired)
      texel.color *= 1 - 0.5F * std::max(smoothstep(0.6F, 1, outward), smoothstep(0.75F, 1, std::abs(2 * across - 1)));
    // Paired fins are all but clear, so unless they really are, they take the color of the flank behind them.
    if (!web.color && paired)
      texel = {glm::mix(markings_.flank, markings_.fins, 0.7F + 0.3F * ray) * (0.8F - 0.3F * outward), 0.15F, Vec2(0),
               1.3F};
    float cover = 0;
    if (!paired) {
      texel.color = glm::mix(0.5F * (markings_.back + markings_.band), texel.color, free);
      const Vec3 point = fish_.fin_point(which, across, outward);
      cover = add_patches(texel, {point.z, point.y}, FishPatch::On::fins);
    }
    const float rim = web.rim ? smoothstep(1 - 1.3F * web.rim_width, 1 - 0.7F * web.rim_width, outward) : 0;
    texel.color = glm::mix(texel.color, web.rim.value_or(Rgb(0)), rim);
    texel.clear = web.clear * free * (1 - 0.6F * ray) * (1 - 0.7F * std::max(cover, rim));
    return texel;
  }

  // Returns how much of the point they cover.
  float add_patches(Texel& texel, Vec2 point, FishPatch::On part) const {
    float most = 0;
    for (const FishPatch& patch : markings_.patches) {
      if (patch.on != FishPatch::On::all && patch.on != part) continue;
      Vec2 offset = point - patch.center;
      const float curve = 10 * offset.y / std::sqrt(1 + square(5 * offset.y));
      offset.x -= patch.lean * offset.y + 1.25F * patch.bow * square(curve);
      // To first order, the distance from the oval's edge.
      const Vec2 scaled = offset / (0.5F * patch.size);
      const float reach = glm::length(scaled) + 1e-6F;
      const float outside = (reach - 1) * reach / (glm::length(scaled / (0.5F * patch.size)) + 1e-6F);
      const float inked = patch.border > 0 ? inside(outside, patch.border, patch.blur) : 0;
      const float cover = inside(outside, 0, patch.blur);
      texel.color = glm::mix(glm::mix(texel.color, markings_.ink, inked), patch.color, cover);
      most = std::max({most, cover, inked});
    }
    return most;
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
        silver * markings_.silver *
        Vec2(0.07F + 0.9F * std::max(0.0F, down - 0.5F) * (1 - belly) + 0.05F * std::sin(17 * along + 5 * down),
             0.025F * fold);
    const float sheen = inside(std::abs(down - line - 0.2F), 0.05F, 0.1F);
    texel.color *=
        glm::mix(Rgb(1), glm::mix(Rgb(0.8F, 1, 0.95F), Rgb(1, 0.9F, 0.93F), 0.5F + 0.5F * std::sin(13 * along)),
                 sheen * markings_.silver);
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
      texel.tilt += strength * Vec2(0.16F * chance.x + 0.08F * offset.y, 0.16F * chance.y - 0.05F * offset.x);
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
    // On a tall fish, the gill cover spans little of the side.
    const float side = smoothstep(0.18F, 0.3F, down) * smoothstep(0.15F, 0.09F, std::abs(point.y + 0.01F));
    const float cover = smoothstep(gill - 0.075F, gill - 0.02F, point.x) * inside(point.x, gill, 0.002F) * side;
    texel.color *= glm::mix(Rgb(1), Rgb(1, 0.93F, 0.74F), 0.45F * cover);
    texel.tilt += Vec2(0.12F, 0.16F) * cover;
    const float slit = inside(std::abs(point.x - gill), 0.002F, 0.002F);
    const float cheek = inside(std::abs(point.x - gill + 0.055F + 0.1F * square(down - 0.5F)), 0.001F, 0.002F);
    const float mouth = inside(std::abs(point.y + 0.42F * point.x - 0.002F), 0.001F, 0.002F) *
                        inside(point.x, std::min(0.056F, 0.9F * fish_.eye.at), 0.008F);
    texel.color *= 1 - std::max({0.6F * slit * side, 0.25F * cheek * side, 0.8F * mouth});
  }

  // By the distance from its middle, in radii of the iris.
  Rgb eye_color(float reach) const {
    const Rgb iris = fish_.eye.color * (1 - 0.7F * smoothstep(0.78F, 1, reach));
    return glm::mix(iris, Rgb(0.004F), inside(reach, 0.6F, 0.06F));
  }

  Texel eyeball(float reach) const { return {eye_color(reach), 1.6F, Vec2(0), 0.6F}; }

  void add_eye(Texel& texel, Vec2 point) const {
    const Vec2 offset = (point - eye_) / (0.5F * fish_.eye.size);
    const float reach = glm::length(offset);
    const float ball = inside(reach, 1, 0.08F);
    texel.color = glm::mix(texel.color, eye_color(fish_.eye.bulge > 0 ? 1 : reach), ball);
    texel.mirror = glm::mix(texel.mirror, 0.8F, ball);
    texel.tilt = glm::mix(texel.tilt, 0.45F * Vec2(offset.y, -offset.x), ball);
    texel.roughness = glm::mix(texel.roughness, 0.7F, ball);
  }

  const Fish& fish_;
  const FishMarkings& markings_;
  // Where the gill cover ends.
  float head_;
  Vec2 eye_;
};

}  // namespace

Vec2 flank_uv(const Fish& fish, float along, float height) {
  return {along, (height / fish.outline.height + fish.outline.belly) * flank_rows};
}

Vec2 fin_uv(Fin fin, float across, float outward) { return patch_uv(static_cast<size_t>(fin), across, outward); }

Vec2 eye_uv(float reach) { return patch_uv(eye_columns, 0.5F, 0.5F * reach); }

Texture fish_skin(const Fish& fish) {
  const FishPainter painter(fish);
  return {{1024, fish.outline.height > 0.3F ? 1024 : 256 * std::min(2, fish.detail)}, fish.length, [&](Vec2 uv) {
            return painter.paint(uv);
          }};
}

}  // namespace throng::shape
