// The patterns that a body may have, each averaged over a footprint.
#if defined(THRONG_RENDER_PAINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_PAINTS_INL_H
#undef THRONG_RENDER_PAINTS_INL_H
#else
#define THRONG_RENDER_PAINTS_INL_H
#endif

#include <cstring>

#include "render/wide/vectors-inl.h"
#include "shape/texture.h"
#include "stage/material.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Of a picture that is kept at every size: the finer of the two levels to read, and the share of the coarser.
struct Detail {
  HWY_INLINE Detail(const Wide& texels, size_t levels) {
    const int last = static_cast<int>(levels) - 1;
    const Wide level = min(rough_log2(max(texels, 1)), last);
    both = {index_of(level, last), index_of(level + 1, last)};
    coarse_share = level - real(both[0]);
  }

  std::array<Whole, 2> both;
  Wide coarse_share;
};

// A Texel's numbers, in two fours.
inline std::array<Wide4, 2> markings_at(const shape::Texture& texture, const Wide2& uv, const Wide& footprint,
                                        Lanes lanes) {
  const std::vector<shape::Texture::Level>& levels = texture.levels();
  const Detail detail(footprint * texture.texels_per_metre(), levels.size());
  struct Reading {
    Packet<int32_t> level;
    Packet<int32_t> first;
    std::array<Packet<float>, 4> weights;
  };
  std::array<Reading, 2> readings;
  for (size_t which = 0; which < 2; ++which) {
    const Wide shrink = two_to(0 - detail.both[which]);
    const Wide2 size{shrink * levels[0].size.x, shrink * levels[0].size.y};
    const Wide2 at{clamp(mul_add(uv.x, size.x, -0.5F), 0, size.x - 1.001F),
                   clamp(mul_add(uv.y, size.y, -0.5F), 0, size.y - 1.001F)};
    const Wide weight = which == 0 ? 1 - detail.coarse_share : detail.coarse_share;
    const Wide lower = weight * fraction(at.y);
    const Wide2 right{(weight - lower) * fraction(at.x), lower * fraction(at.x)};
    readings[which] = {stored(detail.both[which]),
                       stored(truncated(at.y) * truncated(size.x) + truncated(at.x)),
                       {stored(weight - lower - right.x), stored(right.x), stored(lower - right.y), stored(right.y)}};
  }
  using Eight = float __attribute__((vector_size(sizeof(shape::Texel))));
  std::array<Packet<Quad>, 2> halves;
  clear(halves[0]);
  clear(halves[1]);
  for (const size_t lane : lanes) {
    Eight sum{};
#pragma GCC unroll 8
    for (size_t tap = 0; tap < 8; ++tap) {
      const Reading& reading = readings[tap / 4];
      const shape::Texture::Level& level = levels[reading.level[lane]];
      Eight texel;
      std::memcpy(&texel, &level.texels[reading.first[lane] + tap % 2 + tap / 2 % 2 * level.size.x], sizeof texel);
      sum += texel * reading.weights[tap % 4][lane];
    }
    halves[0][lane] = __builtin_shufflevector(sum, sum, 0, 1, 2, 3);
    halves[1][lane] = __builtin_shufflevector(sum, sum, 4, 5, 6, 7);
  }
  return {columns(halves[0]), columns(halves[1])};
}

// Adds so much of a Grain's map, in bytes, to each of its channels.
inline void add_grain(const shape::Bitmap& map, const Wide2& uv, const Detail& detail, const Wide& weight, Lanes lanes,
                      std::array<Wide, 4>& sums) {
  for (size_t which = 0; which < 2; ++which) {
    const Wide share = only(lanes, weight * (which == 0 ? 1 - detail.coarse_share : detail.coarse_share));
    if (!(share > 0)) continue;
    const Wide size = two_to(0 - detail.both[which]) * map.size().x;
    const Whole last = truncated(size) - 1;
    const Wide2 at{mul_add(fraction(uv.x), size, -0.5F), mul_add(1 - fraction(uv.y), size, -0.5F)};
    const Whole x = truncated(floor(at.x));
    const Whole y = truncated(floor(at.y));
    const std::array places{stored(detail.both[which]), stored(x & last), stored((x + 1) & last),
                            stored((y & last) * (last + 1)), stored(((y + 1) & last) * (last + 1))};
    const Wide4 corners = fetch(all_lanes, [&, levels = map.levels().data()](size_t lane) {
      const glm::u8vec4* pixels = levels[places[0][lane]].pixels.data();
      const auto at_corner = [&](size_t column, size_t row) {
        return std::bit_cast<float>(pixels[places[column][lane] + places[row][lane]]);
      };
      return Quad{at_corner(1, 3), at_corner(2, 3), at_corner(1, 4), at_corner(2, 4)};
    });
    const std::array bytes{bits_of(corners.xyz.x), bits_of(corners.xyz.y), bits_of(corners.xyz.z), bits_of(corners.w)};
    const Wide2 part{fraction(at.x), fraction(at.y)};
    for (int channel = 0; channel < 4; ++channel) {
      std::array<Wide, 4> values;
      for (size_t corner = 0; corner < 4; ++corner) values[corner] = real(bytes[corner] >> 8 * channel & 255);
      const Wide value = mix(mix(values[0], values[1], part.x), mix(values[2], values[3], part.x), part.y);
      sums[channel] = choose(lanes, mul_add(value, share, sums[channel]), sums[channel]);
    }
  }
}

struct Grained {
  Wide3 color;
  // To add to the normal.
  Wide3 tilt;
};

// How much a pattern that is cast on from three sides comes from each.
HWY_INLINE Wide3 three_sides(const Wide3& normal) {
  const Wide3 weights = max(abs(normal) - Wide3(0.8F * largest(abs(normal))), zeros);
  return weights / (weights.x + weights.y + weights.z);
}

// At points in metres, averaged over `footprint` across the view. `up` is how squarely the surface faces the sky.
inline Grained grain_at(const stage::Material& material, const Wide3& point, const Wide3& normal, const Wide3& view,
                        const Wide& up, const Wide& footprint, Lanes lanes) {
  const stage::Grain& grain = *material.grain;
  const shape::Bitmap& map = grain.map();
  const float per_metre = 1 / grain.span();
  const Wide3 weights = three_sides(normal);
  // At a slant a pixel is drawn out along the surface, so the map is read at a few places in a row.
  const Wide rise = dot(view, normal);
  const Wide stretch = 1 / max(abs(rise), 0.08F);
  const Wide taps = 1 + only(stretch >= 2.5F, 1) + only(stretch >= 4.2F, 1);
  const Wide3 step = mul_add(normal, -rise, view) * (1.3F * footprint * stretch / taps);
  const Detail detail(footprint * max(0.7F, 0.4F * stretch / taps) * (per_metre * static_cast<float>(map.size().x)),
                      map.levels().size());
  Wide2 looks{0, 0};
  std::array<Wide, 3> tilt{0, 0, 0};
  for (int axis = 0; axis < 3; ++axis) {
    const Lanes facing = lanes & (weights.on(axis) > 0);
    if (!facing) continue;
    const int across = (axis + 1) % 3;
    const int along = (axis + 2) % 3;
    std::array<Wide, 4> sums{0, 0, 0, 0};
    for (int tap = 0; const Lanes reading = facing & (taps > tap); ++tap) {
      const Wide3 place = mul_add(step, 0.5F * (2 * tap + 1 - taps), point) * per_metre;
      add_grain(map, {place.on(across), place.on(along)}, detail, weights.on(axis) / (255 * taps), reading, sums);
    }
    looks = {looks.x + sums[0], looks.y + sums[1]};
    tilt[across] += 2 * sums[2] - weights.on(axis);
    tilt[along] += 2 * sums[3] - weights.on(axis);
  }
  Wide3 mixed = mix(material.color, material.other,
                    grain.kind == stage::Grain::Kind::sand ? looks.y : smoothstep(0.4F, 0.85F, looks.y));
  if (grain.moss > 0)
    mixed = mix(mixed, grain.moss_color,
                smoothstep(0, 0.22F, 0.6F * up + (1.5F * grain.moss - 0.2F) - 0.9F * looks.y - 0.7F * looks.x) *
                    saturate(10 * grain.moss));
  const Wide3 lean(tilt[0], tilt[1], tilt[2]);
  return {min(mixed * (2 * looks.x), ones), mul_add(normal, -dot(lean, normal), lean) * grain.bump};
}

// The mean of a square wave over a width, both in its squares.
HWY_INLINE Wide mean_square(const Wide& at, const Wide& width) {
  // A triangle wave is its integral.
  const Wide near = fraction(0.5F * at);
  return (abs(2 * fraction(near + 0.25F * width) - 1) - abs(2 * fraction(near - 0.25F * width) - 1)) / width;
}

// A material's marks and checker, averaged over a square of side `footprint`.
inline Wide3 painted_at(const stage::Material& material, const Wide2& point, const Wide& footprint) {
  if (material.square > 0) {
    const Wide width = footprint / material.square + 1e-4F;
    return mix(material.other, material.color,
               saturate(0.5F + 0.5F * mean_square(point.x / material.square, width) *
                                   mean_square(point.y / material.square, width)));
  }
  Wide3 painted = material.color;
  for (const stage::Material::Mark& mark : material.marks) {
    Wide across = point.x - mark.center.x;
    if (material.repeat > 0) across = material.repeat * (fraction(across / material.repeat + 0.5F) - 0.5F);
    const float radius = 0.5F * mark.round * std::min(mark.size.x, mark.size.y);
    const Wide2 beyond{abs(across) + (radius - 0.5F * mark.size.x),
                       abs(point.y - mark.center.y) + (radius - 0.5F * mark.size.y)};
    if (!(max(beyond.x, beyond.y) <= radius + footprint)) continue;
    const Wide outside =
        sqrt(square(max(beyond.x, 0)) + square(max(beyond.y, 0))) + min(max(beyond.x, beyond.y), 0) - radius;
    painted = mix(painted, mark.color, saturate(0.5F - outside / (footprint + 1e-6F)));
  }
  return painted;
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
