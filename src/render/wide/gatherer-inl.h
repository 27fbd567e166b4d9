#if defined(THRONG_RENDER_GATHERER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_GATHERER_INL_H
#undef THRONG_RENDER_GATHERER_INL_H
#else
#define THRONG_RENDER_GATHERER_INL_H
#endif

#include "render/gatherer.h"
#include "render/wide/path-inl.h"
#include "render/wide/sky_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// A Gatherer that traces a packet of paths at a time.
class Paths final : public Gatherer {
 public:
  Paths(const Cast& frame, const Light& light, const SkyMap& sky, int bounces)
      : Gatherer(frame), paths_(PathTracer::for_probes(frame, light)), sky_(sky), bounces_(bounces) {}

  Gathered gather(Vec3 position, Vec3 normal, int count, bool buried_in_soft) const override {
    const Basis basis = basis_of(basis_along(normal));
    Gathered gathered;
    Vec2 sky(0);
    const int packets = divide_up(count, static_cast<int>(packet_size));
    for (int packet = 0; packet < packets; ++packet) {
      // Each packet is spread over the whole view.
      const Whole indices = lane_numbers() * packets + packet;
      const Lanes lanes = real(indices) < static_cast<float>(count);
      const Samplers samplers(0, indices);
      const Rays rays = rays_from(position, 0.5F, basis.out(cosine_weighted(lattice_points(indices, count))));
      const Hits hits = trace(rays, lanes, buried_in_soft);
      const Wide brightness = luminance(sky_.at(rays.direction, lanes)) + 1e-12F;
      sky += Vec2(total(brightness, lanes.without(hits.lanes)), total(brightness, lanes));
      if (!hits.lanes) continue;
      gathered.light += Vec4(total_of(paths_.arriving(rays, hits, bounces_, samplers)), 0);
      const Bodies bodies(cast, hits, hits.lanes);
      const Lanes plump = bodies.that_are(trait::plump);
      const Wide closeness = 1 / ((hits.distance + 1e-9F) * count);
      const Wide lean = dot(normalize_or(bodies.turn.out(hits.facet), rays.direction), rays.direction);
      // A wall that is met at a slant comes nearer than that between the rays.
      const Wide clearance = hits.distance * choose(plump, 1, max(0.4F, abs(lean)));
      gathered.nearest = std::min(gathered.nearest, least(clearance, hits.lanes));
      gathered.closeness += Vec2(total(closeness, hits.lanes), total(closeness, plump));
      // The dark under a soft body is its contact shadow.
      const Lanes inside = hits.lanes.without(plump) & (lean > 0);
      if (!buried_in_soft && packet == 0 && count > lanes.count() && 2 * inside.count() > lanes.count() &&
          sky.x + largest(Rgb(gathered.light)) == 0)
        return {Vec4(0), gathered.nearest, gathered.closeness, true};
    }
    gathered.light = {Rgb(gathered.light) / static_cast<float>(count), sky.x / sky.y};
    return gathered;
  }

  // Each lane gathers for itself, by chance.
  SoftLight glance(const Side& side, Lanes lanes, const Whole& keys, int count) const {
    const Basis basis = basis_along(side.smooth);
    SoftLight light{0, zeros, 1};
    for (int path = 0; path < count; ++path) {
      Samplers samplers(keys, path);
      const Rays rays = rays_from(side.position, 0.5F, basis.out(cosine_weighted(samplers.next())));
      const Hits hits = trace(rays, lanes, false);
      light.open += only(~hits.lanes, 1.0F / static_cast<float>(count));
      light.bounced += paths_.arriving(rays, hits, bounces_, samplers) / count;
    }
    return light;
  }

  Vec4 mirrored(Vec3 position, Vec3 normal, Vec3 toward_viewer, float roughness, int count) const override {
    const Lanes lanes = Lanes::first(std::min<size_t>(packet_size, count));
    const Lobe::Draw draw = Lobe(normal, toward_viewer, roughness).draw(lattice_points(lane_numbers(), lanes.count()));
    const Rays rays = rays_from(position, 0.5F, draw.direction);
    const Hits hits = trace(rays, lanes, true);
    const Rgb bounced =
        hits.lanes ? total_of(only(hits.lanes, paths_.arriving(rays, hits, bounces_, {0, lane_numbers()}) * draw.share))
                   : zeros;
    return Vec4(bounced, total(draw.share, lanes.without(hits.lanes))) / (total(draw.share, lanes) + 1e-9F);
  }

  void follow(std::span<Bounce> bounces) const override {
    for (; !bounces.empty(); bounces = bounces.subspan(std::min(packet_size, bounces.size()))) {
      const Lanes lanes = Lanes::first(std::min(packet_size, bounces.size()));
      const Wide4 start = fetch(lanes, [&](size_t lane) { return quad(bounces[lane].ray.origin, bounces[lane].sun); });
      const Wide3 way = fetch(lanes, [&](size_t lane) { return quad(bounces[lane].ray.direction); }).xyz;
      const Wide3 lots =
          fetch(lanes, [&](size_t lane) {
            return Quad{std::bit_cast<float>(bounces[lane].key), std::bit_cast<float>(bounces[lane].path)};
          }).xyz;
      const Wide3 light = paths_.arriving(rays_from(start.xyz, 0.5F, way),
                                          hits_from(lanes, [&](size_t lane) { return bounces[lane].hit; }), bounces_,
                                          {bits_of(lots.x), bits_of(lots.y)}, start.w);
      // The starkest glints are seen from few places. Spread over all the neighbors, they would flicker.
      const Wide ceiling = paths_.light.brightest_bounce(start.xyz.y);
      const Wide3 capped = light * (ceiling / max(ceiling, luminance(light)));
      for (const size_t lane : lanes) bounces[lane].light = capped[lane];
    }
  }

  Rgb level_light(float height) const override {
    return bounces_ > 0 ? paths_.light.open_sky(height, Vec3(1, 0, 0))[0] : zeros;
  }

 private:
  HWY_INLINE static Rgb total_of(const Wide3& light) {
    return {total(light.x, all_lanes), total(light.y, all_lanes), total(light.z, all_lanes)};
  }

  // A soft body's parts overlap, so its probe may start inside one. It does not see that from within.
  Hits trace(const Rays& rays, Lanes lanes, bool buried_in_soft) const {
    Packet<Hit> hits;
    for (const size_t lane : lanes) {
      const Ray ray = rays[lane];
      hits[lane] = first_but(cast.tracer(), ray, buried_in_soft ? 6 : 0, [&](const Hit& hit) {
        return cast.actors()[hit.body].is(trait::plump) && glm::dot(hit.facet, ray.direction) > 0;
      });
    }
    return hits_from(lanes, [&](size_t lane) { return hits[lane]; });
  }

  PathTracer paths_;
  const SkyMap& sky_;
  int bounces_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
