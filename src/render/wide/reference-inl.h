#if defined(THRONG_RENDER_REFERENCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_REFERENCE_INL_H
#undef THRONG_RENDER_REFERENCE_INL_H
#else
#define THRONG_RENDER_REFERENCE_INL_H
#endif

#include "render/eye.h"
#include "render/wide/path-inl.h"
#include "render/wide/pattern-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The truth that draft and final are measured against: the same number of paths for every pixel, and no probes.
class Reference {
 public:
  static constexpr Int2 tile_size{32, 8};

  Reference(const Sitting& sitting, const Light& light)
      : paths_{sitting.cast, light}, light_(light), settings_(sitting.settings), tally_(sitting.tally) {}

  std::vector<Vec4> render(const View& view, const Rect& tile) const {
    std::vector<Vec4> colors(tile.area() * (1 + tally_.passes().size()));
    for (int y = tile.origin.y; y < tile.end().y; ++y) {
      for (int x = tile.origin.x; x < tile.end().x; ++x) {
        std::vector<Vec4> tallied(tally_.passes().size());
        const size_t index = tile.index({x, y});
        colors[index] = render_pixel(view, {x, y}, tallied);
        for (size_t pass = 0; pass < tallied.size(); ++pass)
          colors[index + (pass + 1) * tile.area()] = tallied[pass] / static_cast<float>(settings_.reference_samples);
      }
    }
    return colors;
  }

 private:
  // Leaves the sums of the tally in `tallied`.
  Vec4 render_pixel(const View& view, Int2 pixel, std::span<Vec4> tallied) const {
    const Whole key = keys_of({pixel.x, pixel.y}) + scrambled(settings_.reference_seed);
    glm::dvec4 sum(0);
    for (int start = 0; start < settings_.reference_samples; start += packet_size) {
      const Whole path = lane_numbers() + start;
      Lanes lanes = real(path) < settings_.reference_samples;
      Samplers lens(key, path);
      const Wide2 place = lens.next();
      const Wide2 even = lens.next();
      Packet<Ray> each;
      for (const size_t lane : lanes)
        each[lane] =
            view.ray(layout::Pixel(pixel) + 0.5 + layout::Pixel(settings_.pixel_offset({place.x[lane], place.y[lane]})),
                     even.x[lane]);
      const Rays sights = rays_of(each, lanes);
      Rays rays = sights;
      Passage passage = Passage::none();
      const Hits hits = look_through(rays, lanes, scrambled(key) + path, passage);
      if (settings_.clear()) lanes = hits.lanes;
      Veil veil = passage.veil;
      const Wide3 radiance = seen(rays, hits, lanes, {key ^ -1, path}, veil);
      if (const Lanes wet = passage.depth > 0)
        veil.added += only(wet, light_.beams(light_.entered(sights).at(even.y * passage.depth)) * passage.depth);
      const Wide3 light = veil.over(radiance);
      for (const size_t lane : lanes) {
        sum += Vec4(light[lane], 1);
        tally_.add_water(tallied, veil.added[lane]);
        tally_.add_cover(tallied, static_cast<uint32_t>(hits.body[lane]), 1);
      }
    }
    return sum / static_cast<double>(settings_.reference_samples);
  }

  // Each ray passes a sheer surface, or stops there, by chance.
  Hits look_through(Rays& rays, Lanes lanes, const Whole& keys, Passage& passage) const {
    Hits last = Hits::none();
    Rays onward = rays;
    for (int layer = 0; lanes; ++layer) {
      Passage next = Passage::none();
      const Hits hits = light_.look(paths_.cast.tracer(), onward, lanes, next);
      passage = passage.then(next);
      last.take(lanes, hits);
      rays.origin = choose(lanes, onward.origin, rays.origin);
      rays.direction = choose(lanes, onward.direction, rays.direction);
      const Bodies bodies(paths_.cast, hits, hits.lanes);
      if (layer == most_sheer_layers || !bodies.that_are(trait::sheer)) break;
      lanes =
          hits.lanes & (unit_of(scrambled(scrambled(keys) + layer)) < surface_of(paths_.cast, bodies, onward, 0).clear);
      passage.veil = passage.veil.then(light_.veil(onward, lanes, hits.distance));
      onward = past(onward, hits);
    }
    return last;
  }

  // What camera rays end on. Adds the haze or the water and its shafts on the way to `veil`.
  Wide3 seen(const Rays& rays, const Hits& hits, Lanes lanes, Samplers samplers, Veil& veil) const {
    const Wide lot = samplers.next().x;
    const Lanes open = lanes.without(hits.lanes);
    Wide3 radiance = paths_.leaving(rays, hits, settings_.bounces + 1, samplers);
    if (light_.hazy()) veil = veil.then(light_.haze(rays.direction, hits.distance).in(hits.lanes));
    if (!light_.water()) return open ? choose(open, light_.seen(rays.direction), radiance) : radiance;

    // Bodies may still show in the surface, or through it.
    const Water& water = *light_.water();
    const Crossing crossing = water.cross(rays, open, true);
    radiance = choose(open, crossing.open(), radiance);
    for (size_t leg = 0; leg < crossing.legs.size(); ++leg) {
      const Rays onward = water.along(crossing, leg, rays.time);
      const Hits far = each_nearest(paths_.cast.tracer(), onward, open & crossing.carries(leg));
      radiance += only(
          far.lanes,
          water.added_by(crossing, leg, paths_.leaving(onward, far, settings_.bounces + 1, samplers), far.distance));
    }

    const Wide distance = choose(open, crossing.distance, hits.distance);
    const Wide falloff = water.shaft_falloff(rays.direction);
    const Wide way = min(distance, water.shaft_reach());
    const Wide3 point =
        rays.at(fetch(lanes, [&](size_t lane) {
                  return Quad{-std::log1p(lot[lane] * std::expm1(-falloff[lane] * way[lane])) / falloff[lane]};
                }).xyz.x);
    const Lanes dark = each_blocked(paths_.cast.tracer(), rays_from(point, rays.time, light_.toward_sun(true)), lanes);
    veil = veil.then(light_.veil(rays, lanes, distance, only(~dark, water.shaft(point))));
    return radiance;
  }

  PathTracer paths_;
  const Light& light_;
  const Settings& settings_;
  const Tally& tally_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
