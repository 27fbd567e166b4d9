#if defined(THRONG_RENDER_CROWD_PROBES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_CROWD_PROBES_INL_H
#undef THRONG_RENDER_CROWD_PROBES_INL_H
#else
#define THRONG_RENDER_CROWD_PROBES_INL_H
#endif

#include "render/bounce.h"
#include "render/wide/crowd_views-inl.h"
#include "render/wide/gatherer-inl.h"
#include "render/wide/glints-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The soft light on every member of the crowd, and on the giants.
class CrowdProbes {
 public:
  CrowdProbes(const Paths& paths, const Light& light, const SkyMap& sky, const Acuity& acuity, int bounces,
              const Effort& effort)
      : cast_(paths.cast), full_light_(light.full_light(acuity.eye.y)[0]), views_(cast_, sky, acuity, effort) {
    if (bounces == 0 && !light.water()) return;
    const Crowd& crowd = views_.crowd;
    if (!crowd.members.empty()) {
      const bool shiny = std::ranges::any_of(
          crowd.members, [&](uint32_t member) { return cast_.material(cast_.actors()[member]).mirror > 0; });
      if (shiny && bounces > 0 && light.has_sun() && effort.lamps > 0)
        glints_.emplace(cast_, light, views_.near, effort.lamps);
      std::vector<Standing> standings;
      standings.reserve(crowd.members.size());
      for (const uint32_t actor : crowd.members)
        standings.push_back({views_.cards[actor].exposure, glints_ ? views_.cards[actor].detail : 0});
      surroundings_ = crowd_surroundings(paths, crowd, acuity, standings, effort.bounce_rays, glints_.has_value());
    }
    surroundings_.resize(crowd.members.size() + views_.giants.size());
    run_tasks(views_.giants.size(), [&](size_t giant) {
      surroundings_[crowd.members.size() + giant] =
          own_surroundings(paths, views_.giants[giant], 4 * effort.bounce_rays);
    });
  }

  // Some hits on those that carry probes.
  struct Places {
    explicit Places(const Bodies& hit) : bodies(hit) {}

    const Bodies& bodies;
    Lanes lanes;
    // As in their Cards.
    Packet<int32_t> members;
    Packet<int32_t> probed;
    Wide detail;
    Lanes giants;
    Lanes glinting;
    Glints::Reading glints;
  };

  HWY_INLINE void find(Places& places, const Wide3& own_point, Lanes lanes) const {
    const Bodies& bodies = places.bodies;
    const Packet<int32_t> actors = stored(bodies.hits.body);
    const Wide4 cards = fetch(lanes, [&](size_t lane) { return std::bit_cast<Quad>(views_.cards[actors[lane]]); });
    places.lanes = lanes;
    places.members = stored(bits_of(cards.xyz.x));
    places.probed = stored(bits_of(cards.xyz.y));
    places.detail = cards.xyz.z;
    places.giants = lanes & bodies.that_are(trait::of(Role::giant));
    places.glinting = glints_ ? (places.detail > 0).without(places.giants) : Lanes();
    if (!places.glinting) return;
    const Wide middle =
        fetch(lanes, [&](size_t lane) { return quad(bodies.actors[lane]->prototype->bounds().center()); }).xyz.z;
    places.glints =
        glints_->read(places.probed, 2 * (own_point.z - middle) * bodies.scale / bodies.length, places.glinting);
    places.glints.color = places.glints.color * places.detail;
  }

  // For the matte coat.
  SoftLight all_round(const Places& at, const Side& side, Lanes lanes) const {
    const Bodies& bodies = at.bodies;
    Wide4 open = fetch(lanes & (at.detail > 0), [&](size_t lane) {
      const size_t face = side.back.has(lane) ? 1 : 0;
      const CrowdViews::Probe* probes = views_.matte[at.probed[lane]][face].data();
      return bodies.across(lane, [&, all = bodies.actors[lane]->form->shares->data()](uint32_t vertex) {
        const ProbeSites::Shares& shares = all[vertex];
        const auto probe = [&](size_t slot) {
          return CrowdViews::unpacked(probes[shares.sites[slot]]) * shares.weights[slot];
        };
        return (probe(0) + probe(1) + probe(2)) * (1 - shares.hidden[face].w);
      });
    });
    open.xyz.x = max(mul_add(open.w, side.normal.y, open.xyz.x), 0);
    open.xyz = open.xyz * (1.0F / CrowdViews::whole);
    if (const Lanes far = lanes & (at.detail < 1))
      open.xyz = choose(far,
                        mix(views_.from_afar(at.members, side.normal, far) * (1 - hidden(bodies, side.back, far).w),
                            open.xyz, at.detail),
                        open.xyz);
    if (surroundings_.empty()) return {open.xyz.x, zeros, open.xyz.z};
    const Packet<Quad> squares = rows(side.normal * side.normal, 0);
    const std::array facing{side.normal.x > 0, side.normal.y > 0, side.normal.z > 0};
    Wide3 around =
        fetch(lanes,
              [&](size_t lane) {
                const auto face = [&](size_t axis) {
                  return quad(surroundings_[at.members[lane]].faces[2 * axis + (facing[axis].has(lane) ? 1 : 0)]) *
                         squares[lane][axis];
                };
                return face(0) + face(1) + face(2);
              })
            .xyz *
        (1 - open.xyz.y);
    if (const Lanes giants = at.giants & lanes) {
      const Wide own = hidden(bodies, side.back, giants).w;
      // What hides a sheer fin is the flank beside it, which is lit through it and has much the same color.
      around =
          mul_add(around, 1 - square(own), side.matte * full_light_ * only(bodies.that_are(trait::sheer), 0.6F * own));
    }
    if (at.glinting) around += only(at.glinting, at.glints.color * at.glints.on_white(side.normal));
    return {open.xyz.x, around, open.xyz.z};
  }

  // For a rough mirror: from about one direction.
  SoftLight toward(const Places& at, const Surface& surface, const Wide3& direction, Lanes lanes) const {
    const Bodies& bodies = at.bodies;
    const Wide2 chart = chart_of(direction);
    const Wide4 own = hidden(bodies, surface.back, lanes);
    const Among<Bins> bins(chart);
    Wide open = unhidden(at, bins, lanes & (at.detail > 0));
    if (const Lanes far = lanes & (at.detail < 1)) {
      const Wide4 corners = fetch(far, [&](size_t lane) {
        const Outlook& outlook = views_.outlooks[at.members[lane]];
        const std::array<int, 4> cells = bins.cells(lane);
        return real(Ints{outlook[cells[0]], outlook[cells[1]], outlook[cells[2]], outlook[cells[3]]}) *
               bins.weights[lane];
      });
      open = choose(far, mix((dot(corners.xyz, ones) + corners.w) / 255, open, at.detail), open);
    }
    open *= saturate(1 - own.w - dot(own.xyz, bodies.turn.in(direction)));
    if (surroundings_.empty()) return {open, zeros, 1};
    const Wide band = saturate(mul_add(direction.y, 0.5F, 0.5F)) * (Surroundings::bands - 1.001F);
    const Packet<int32_t> below = stored(index_of(band, Surroundings::bands - 2));
    const Packet<Quad> ways = rows({direction.x, fraction(band), direction.z}, 0);
    const Wide4 ring = fetch(lanes, [&](size_t lane) {
      const Surroundings& round = surroundings_[at.members[lane]];
      const Quad lower = quad(round.rings[below[lane]]);
      return (lower + (quad(round.rings[below[lane] + 1]) - lower) * ways[lane][1]) *
             std::max(0.0F, 1 + round.lean.x * ways[lane][0] + round.lean.y * ways[lane][2]);
    });
    Wide3 around = ring.xyz * ((1 - open) * (1 - only(at.giants, square(own.w))));
    if (const Lanes glinting = at.glinting & lanes)
      around += only(glinting, glints_->for_mirror(at.probed, at.glints, surface.normal, chart, glinting));
    return {open, around, 1};
  }

 private:
  // The way in which a body hides itself more, and the share that it hides. A giant's creases and mouth are deep
  // enough to be dark.
  HWY_INLINE static Wide4 hidden(const Bodies& bodies, Lanes back, Lanes lanes) {
    return fetch(lanes, [&](size_t lane) {
      return bodies.across(lane, [&, all = bodies.actors[lane]->form->shares->data()](uint32_t vertex) {
        return quad(all[vertex].hidden[back.has(lane) ? 1 : 0]);
      });
    });
  }

  // The share that other bodies leave open. Mixing four whole rows in vectors is quicker than picking nine probes out
  // of each.
  HWY_INLINE Wide unhidden(const Places& at, const Among<Bins>& bins, Lanes lanes) const {
    std::array<std::array<uint16_t, ProbeSites::count>, packet_size> mixed;
    Packet<float> sums{};
    for (const size_t lane : lanes) {
      const Ints weights = truncated(bins.weights[lane] * 256);
      const Openness& all = views_.openness[at.probed[lane]];
      const std::array<int, 4> cells = bins.cells(lane);
#pragma omp simd
      for (size_t site = 0; site < ProbeSites::count; ++site)
        mixed[lane][site] = static_cast<uint16_t>(all[cells[0]][site] * weights[0] + all[cells[1]][site] * weights[1] +
                                                  all[cells[2]][site] * weights[2] + all[cells[3]][site] * weights[3]);
      sums[lane] = static_cast<float>(255 * (weights[0] + weights[1] + weights[2] + weights[3]));
    }
    const Wide3 open =
        fetch(lanes, [&](size_t lane) {
          return at.bodies.across(lane, [&, all = at.bodies.actors[lane]->form->shares->data()](uint32_t vertex) {
            const ProbeSites::Shares& shares = all[vertex];
            const Ints probes{mixed[lane][shares.sites[0]], mixed[lane][shares.sites[1]], mixed[lane][shares.sites[2]]};
            return real(probes) * Quad{shares.weights[0], shares.weights[1], shares.weights[2]};
          });
        }).xyz;
    return only(lanes, dot(open, ones) / Wide(sums));
  }

  const Cast& cast_;
  Rgb full_light_;
  CrowdViews views_;
  // By member, and then by giant. There are none if they would all be black.
  std::vector<Surroundings> surroundings_;
  std::optional<Glints> glints_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
