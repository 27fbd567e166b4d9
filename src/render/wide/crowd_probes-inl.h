#if defined(THRONG_RENDER_CROWD_PROBES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_CROWD_PROBES_INL_H
#undef THRONG_RENDER_CROWD_PROBES_INL_H
#else
#define THRONG_RENDER_CROWD_PROBES_INL_H
#endif

#include "render/bounce.h"
#include "render/giants.h"
#include "render/wide/gatherer-inl.h"
#include "render/wide/glints-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The soft light on every member of the crowd, and on the giants. It depends on the Snapshot alone, so screens agree at
// their seams.
class CrowdProbes {
 public:
  CrowdProbes(const Paths& paths, const Light& light, const SkyMap& sky, const Acuity& acuity, int bounces,
              const Effort& effort)
      : cast_(paths.cast),
        crowd_(cast_),
        full_light_(light.full_light(acuity.eye.y)[0]),
        member_(cast_.actors().size()) {
    std::vector<uint32_t> actors = crowd_.members;
    actors.insert(actors.end(), crowd_.giants.begin(), crowd_.giants.end());
    for (size_t member = 0; member < actors.size(); ++member) member_[actors[member]] = static_cast<int32_t>(member);
    if (!crowd_.members.empty()) openness_ = crowd_openness(cast_, crowd_, effort.depth_maps);
    hide_behind_giants(cast_, crowd_, openness_);
    for (const Openness& openness : giant_openness(cast_, crowd_, acuity, effort)) openness_.push_back(openness);

    const BinLights bins = bin_lights(sky);
    matte_.resize(actors.size());
    std::vector<float> exposures(actors.size());
    run_chunks(actors.size(), 128, [&](size_t begin, size_t end) {
      for (size_t member = begin; member < end; ++member)
        exposures[member] = sum_bins(cast_.actors()[actors[member]], bins, openness_[member], matte_[member]);
    });
    if (bounces == 0 && !light.water()) return;
    if (!crowd_.members.empty()) {
      const bool shiny = std::any_of(crowd_.members.begin(), crowd_.members.end(), [&](uint32_t member) {
        return cast_.material(cast_.actors()[member]).mirror > 0;
      });
      if (shiny && bounces > 0 && light.has_sun() && effort.lamps > 0)
        glints_.emplace(cast_, light, crowd_, effort.lamps);
      surroundings_ = crowd_surroundings(paths, crowd_, exposures, effort.bounce_rays, glints_.has_value());
    }
    surroundings_.resize(actors.size());
    run_tasks(crowd_.giants.size(), [&](size_t giant) {
      surroundings_[crowd_.members.size() + giant] =
          own_surroundings(paths, crowd_.giants[giant], 6 * effort.bounce_rays);
    });
  }

  // Some hits on those that carry probes.
  struct Places {
    const Bodies& bodies;
    Lanes lanes;
    Packet<int32_t> members;
    Lanes giants;
    Lanes glinting;
    Glints::Reading glints;
  };

  HWY_INLINE Places places(const Bodies& bodies, const Wide3& own_point, Lanes lanes) const {
    Places places{bodies, lanes, stored(bodies.hits.body), lanes & bodies.that_are(trait::of(Role::giant)), {}, {}};
    for (const size_t lane : lanes) places.members[lane] = member_[places.members[lane]];
    if (!glints_) return places;
    places.glinting = lanes.without(places.giants);
    const Wide middle =
        fetch(lanes, [&](size_t lane) { return quad(bodies.actors[lane]->prototype->bounds().center()); }).xyz.z;
    places.glints =
        glints_->read(places.members, 2 * (own_point.z - middle) * bodies.scale / bodies.length, places.glinting);
    return places;
  }

  // For the matte coat.
  SoftLight all_round(const Places& at, const Side& side, Lanes lanes) const {
    const Bodies& bodies = at.bodies;
    const Wide4 open = fetch(lanes, [&](size_t lane) {
      const size_t face = side.back.has(lane) ? 1 : 0;
      const Probe* probes = matte_[at.members[lane]][face].data();
      return bodies.across(lane, [&, all = bodies.actors[lane]->form->shares->data()](uint32_t vertex) {
        const ProbeSites::Shares& shares = all[vertex];
        const auto probe = [&](size_t slot) {
          return __builtin_convertvector(__builtin_convertvector(probes[shares.sites[slot]], Ints), Quad) *
                 shares.weights[slot];
        };
        return (probe(0) + probe(1) + probe(2)) * ((1 - shares.hidden[face].w) * (1.0F / brightest));
      });
    });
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
    const Wide open =
        unhidden(at, Among<Bins>(chart), lanes) * saturate(1 - own.w - dot(own.xyz, bodies.turn.in(direction)));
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
      around += only(glinting, glints_->for_mirror(at.members, at.glints, surface.normal, chart, glinting));
    return {open, around, 1};
  }

 private:
  // What a probe's bins come to on a matte surface: the share of the sky's light that arrives, and the shares of the
  // view and of the sky overhead that are open.
  using Probe = uint16_t __attribute__((vector_size(8)));
  using Ints = int32_t __attribute__((vector_size(16)));
  using Matte = std::array<std::array<Probe, ProbeSites::count>, 2>;
  static constexpr int brightest = 255 * 256;

  // For each bin, the sum of some directions in it, and last the sky's light from them.
  using BinLights = std::array<Vec4, Bins::cells>;

  static BinLights bin_lights(const SkyMap& sky) {
    BinLights all;
    for (int bin = 0; bin < Bins::cells; ++bin) {
      const Wide3 ways = fetch(all_lanes, [&](size_t lane) {
                           return quad(Bins::direction(bin, lattice_point(static_cast<int>(lane), packet_size)));
                         }).xyz;
      all[bin] = {total(ways.x, all_lanes), total(ways.y, all_lanes), total(ways.z, all_lanes),
                  total(luminance(sky.at(ways, all_lanes)) + 1e-12F, all_lanes)};
    }
    return all;
  }

  // Returns the share of the whole body's view that is open.
  static float sum_bins(const Actor& actor, const BinLights& bins, const Openness& openness, Matte& matte) {
    const ProbeSites& sites = actor.prototype->sites();
    float exposure = 0;
    for (size_t first = 0; first < ProbeSites::count; first += packet_size) {
      const Wide3 normal =
          basis_of(actor.turn)
              .out({Wide(&sites.normals[0][first]), Wide(&sites.normals[1][first]), Wide(&sites.normals[2][first])});
      // By side: the light, the view and the view overhead; what is open of them, and all.
      std::array<Wide3, 2> open{zeros, zeros};
      std::array<Wide3, 2> all{zeros, zeros};
      for (int bin = 0; bin < Bins::cells; ++bin) {
        const Wide cosine = dot(normal, Vec3(bins[bin]));
        const Wide share = from_bytes(&openness[bin][first]);
        const float high = bin >= Bins::cells * 3 / 4 ? 1 : 0;
        for (size_t side = 0; side < 2; ++side) {
          const Wide facing = max(side == 0 ? cosine : -cosine, 0);
          const Wide3 weights(facing * bins[bin].w, facing, (facing + 0.5F) * high);
          open[side] = mul_add(weights, share, open[side]);
          all[side] += weights;
        }
      }
      for (size_t side = 0; side < 2; ++side) {
        const Wide3 shares = open[side] / all[side];
        exposure += total(shares.y, all_lanes);
        const Packet<Quad> each = rows(shares * 256, 0);
        for (size_t lane = 0; lane < packet_size; ++lane)
          matte[side][first + lane] = __builtin_convertvector(__builtin_convertvector(each[lane], Ints), Probe);
      }
    }
    return exposure / (2 * 255 * ProbeSites::count);
  }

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
      const Ints weights = __builtin_convertvector(bins.weights[lane] * 256, Ints);
      const Openness& all = openness_[at.members[lane]];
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
            return __builtin_convertvector(probes, Quad) *
                   Quad{shares.weights[0], shares.weights[1], shares.weights[2]};
          });
        }).xyz;
    return only(lanes, dot(open, ones) / Wide(sums));
  }

  const Cast& cast_;
  Crowd crowd_;
  Rgb full_light_;
  // By actor.
  std::vector<int32_t> member_;
  // By member, and then by giant. There are no surroundings if they would all be black.
  std::vector<Openness> openness_;
  std::vector<Matte> matte_;
  std::vector<Surroundings> surroundings_;
  std::optional<Glints> glints_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
