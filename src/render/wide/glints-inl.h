#if defined(THRONG_RENDER_GLINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_GLINTS_INL_H
#undef THRONG_RENDER_GLINTS_INL_H
#else
#define THRONG_RENDER_GLINTS_INL_H
#endif

#include "render/crowd.h"
#include "render/tasks.h"
#include "render/wide/light-inl.h"
#include "render/wide/skin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The sunlight that a crowd's members throw on their near neighbors. It differs too much from one body to the next to
// be pooled, and rays would find it only by chance. So each sunlit body is taken as a few small lamps, whose light is
// summed at three places along each neighbor.
class Glints {
 public:
  using Grid = SphereGrid<12, 6>;

  Glints(const Cast& cast, const Light& light, const Crowd& crowd, int lamps)
      : cast_(cast), crowd_(crowd), emitters_(crowd.members.size()), received_(crowd.members.size()) {
    run_chunks(emitters_.size(), 64, [&](size_t begin, size_t end) {
      for (size_t member = begin; member < end; ++member)
        emitters_[member] = light_up(light, crowd.members[member], lamps);
    });
    const Cells cells(cast, crowd, 0.5F * crowd.glint_reach());
    run_chunks(cells.all().size(), 16, [&](size_t begin, size_t end) {
      for (const std::vector<Neighbor>& cell : cells.all().subspan(begin, end - begin))
        for (size_t first = 0; first < cell.size(); first += packet_size)
          receive(cells, std::span(cell).subspan(first, std::min(packet_size, cell.size() - first)));
    });
    emitters_ = {};
  }

  // The radiance of white surfaces. `along` runs from -1 at a body's tail to 1 at its nose.
  struct Reading {
    Wide3 color;
    // The irradiance, weighted by its direction and then in all.
    Wide4 sum;
    // Of the two stations that each lies between: the one at an end, and its share.
    Packet<int32_t> ends;
    Packet<float> shares;

    HWY_INLINE Wide on_white(const Wide3& normal) const {
      return max(0, 0.25F * sum.w + 0.5F * dot(sum.xyz, normal)) / pi;
    }
  };

  Reading read(const Packet<int32_t>& members, const Wide& along, Lanes lanes) const {
    Reading reading;
    reading.ends = stored(choose(along > 0, Whole(2), 0));
    reading.shares = stored(saturate(1.5F * abs(along)));
    reading.color = fetch(lanes, [&](size_t lane) { return quad(received_[members[lane]].color); }).xyz;
    reading.sum = fetch(lanes, [&](size_t lane) {
      const std::array<Station, 3>& stations = received_[members[lane]].stations;
      return stations[1].sum + (stations[reading.ends[lane]].sum - stations[1].sum) * reading.shares[lane];
    });
    return reading;
  }

  Wide3 for_mirror(const Packet<int32_t>& members, const Reading& reading, const Wide3& normal, const Wide2& chart,
                   Lanes lanes) const {
    const Among<Grid> among(chart);
    const Wide4 cells = fetch(lanes, [&](size_t lane) {
      const std::array<int, 4> at = among.cells(lane);
      const auto of = [&](size_t station) {
        const float* values = received_[members[lane]].stations[station].by_direction.data();
        return Quad{values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
      };
      return (of(1) + (of(reading.ends[lane]) - of(1)) * reading.shares[lane]) * among.weights[lane];
    });
    // A lobe's wide skirt catches a little from every side.
    return reading.color *
           mix((dot(cells.xyz, ones) + cells.w) * (Grid::cells / (4 * pi)), reading.on_white(normal), 0.2F);
  }

 private:
  // A sunlit patch of a body.
  struct Lamp {
    Vec3 position;
    Vec3 normal;
    // The way that it mirrors the sun.
    Vec3 beam;
    // The luminance of the power that it scatters and that it mirrors.
    float matte;
    float mirror;
  };
  struct Emitter {
    std::vector<Lamp> lamps;
    Rgb color{0};
    float spread = 0;
  };
  // The luminance of the irradiance at one place.
  struct Station {
    Quad sum{};
    std::array<float, Grid::cells> by_direction{};
  };
  struct Received {
    std::array<Station, 3> stations;
    // With a luminance of one.
    Rgb color{1};
  };
  struct Neighbor {
    Vec3 center;
    uint32_t member;
  };

  // The members of the crowd's core, by the cells of a grid that is fixed in the scene.
  class Cells {
   public:
    Cells(const Cast& cast, const Crowd& crowd, float side)
        : side_(coarsened(side, largest(crowd.core.size()) / 128)),
          origin_(glm::floor(crowd.core.low / side_)),
          size_(Int3(crowd.core.high / side_ - origin_) + 1),
          cells_(static_cast<size_t>(size_.x) * size_.y * size_.z) {
      for (uint32_t member = 0; member < crowd.members.size(); ++member)
        if (const Vec3 center = cast.actors()[crowd.members[member]].center(); crowd.core.contains(center))
          cells_[index(cell_of(center))].push_back({center, member});
    }

    std::span<const std::vector<Neighbor>> all() const { return cells_; }

    std::vector<Neighbor> near(const Box& box, float reach) const {
      const Int3 low = cell_of(box.low - reach);
      const Int3 high = cell_of(box.high + reach);
      std::vector<Neighbor> found;
      for (Int3 cell = low; cell.z <= high.z; ++cell.z)
        for (cell.y = low.y; cell.y <= high.y; ++cell.y)
          for (cell.x = low.x; cell.x <= high.x; ++cell.x)
            for (const Neighbor& one : cells_[index(cell)])
              if (length_squared(one.center - box.clamped(one.center)) < square(reach)) found.push_back(one);
      return found;
    }

   private:
    Int3 cell_of(Vec3 point) const { return glm::clamp(point / side_ - origin_, Vec3(0), Vec3(size_ - 1)); }
    size_t index(Int3 cell) const { return (static_cast<size_t>(cell.z) * size_.y + cell.y) * size_.x + cell.x; }

    float side_;
    Vec3 origin_;
    Int3 size_;
    std::vector<std::vector<Neighbor>> cells_;
  };

  Emitter light_up(const Light& light, uint32_t self, int count) const {
    const Actor& actor = cast_.actors()[self];
    const Lanes wet = light.under_water(actor.position, all_lanes);
    const Vec3 toward_sun = light.toward_sun(!wet.empty());
    const shape::Vertices& vertices = actor.form->vertices;
    const Spots& spots = actor.prototype->spots(*actor.form);
    // Each stands for a patch that curves, and so spreads the sun more than a point would.
    Emitter emitter{{}, zeros, Lobe::spread(cast_.material(actor).roughness)[0] + 0.6F / static_cast<float>(count)};
    Packet<Hit> waiting;
    Packet<Quad> points{};
    size_t facing = 0;
    for (int index = 0; index < count; ++index) {
      Hit& hit = waiting[facing] = spots.all[index];
      const shape::Triangle& triangle = actor.form->mesh->triangles[hit.triangle];
      hit.body = self;
      hit.facet = interpolate(vertices.normals, triangle, hit.corners);
      hit.distance = actor.length;
      points[facing] = quad(interpolate(vertices.positions, triangle, hit.corners));
      facing += glm::dot(hit.facet, toward_sun * actor.turn) > 0 ? 1 : 0;
      if (facing < packet_size && index + 1 < count) continue;
      const Lanes lanes = Lanes::first(std::exchange(facing, 0));
      const Hits hits = hits_from(lanes, [&](size_t lane) { return waiting[lane]; });
      const Basis turn = basis_of(actor.turn);
      const Wide3 point = mul_add(turn.out(columns(points).xyz), actor.scale, actor.position);
      const Wide3 start = mul_add(normalize(turn.out(hits.facet)), 0.007F * actor.length, point);
      const Lanes lit = lanes.without(blocked(cast_.tracer(), rays_from(start, 0.5F, toward_sun), lanes));
      if (!lit) continue;
      const Surface surface =
          surface_of(cast_, Bodies(cast_, hits, lit), rays_from(point + toward_sun * actor.length, 0.5F, -toward_sun),
                     0.05F * actor.length);
      const Wide cosine = dot(surface.normal, toward_sun);
      const Wide3 power =
          light.sunlight(point, wet) * (cosine * (spots.area * square(actor.scale) / static_cast<float>(count)));
      const Wide3 beam = mul_add(surface.normal, 2 * cosine, -toward_sun);
      const Wide3 matte = power * surface.matte;
      const Wide3 mirror = power * surface.mirror;
      for (const size_t lane : lit&(cosine > 0)) {
        emitter.lamps.push_back(
            {point[lane], surface.normal[lane], beam[lane], luminance(matte[lane]), luminance(mirror[lane])});
        emitter.color += matte[lane] + mirror[lane];
      }
    }
    emitter.color /= luminance(emitter.color) + 1e-20F;
    return emitter;
  }

  // The irradiance at some points, weighted by the way that it comes from, and then in all. A lamp is not a point, so
  // `softness` is added to its squared distance.
  HWY_INLINE static Wide4 shine(const Emitter& emitter, const Wide3& point, const Wide& softness, const Wide& weight) {
    Wide4 sum{zeros, 0};
    for (const Lamp& lamp : emitter.lamps) {
      const Wide3 way = point - lamp.position;
      const Wide squared = length_squared(way) + 1e-12F;
      const Wide inverse = rough_inverse_root(squared);
      const Wide facing = max(0, dot(way, lamp.normal) * inverse);
      const Wide bell = square(mix(emitter.spread, 1, less_product(0.5F, dot(way, lamp.beam), 0.5F * inverse)));
      const Wide light =
          mul_add(4 * lamp.matte * facing, bell, 1.15F * lamp.mirror * emitter.spread * min(5 * facing, 1)) *
          rough_inverse(bell * (squared + softness));
      sum = {mul_add(way, light * inverse, sum.xyz), sum.w + light};
    }
    return {sum.xyz * (weight * (-0.25F / pi)), sum.w * weight * (0.25F / pi)};
  }

  // A Station for each lane.
  struct Stations {
    HWY_INLINE void add(const Wide4& light, Lanes lanes) {
      sum = {sum.xyz + only(lanes, light.xyz), sum.w + only(lanes, light.w)};
      const Among<Grid> among(chart_of(light.xyz * rough_inverse_root(length_squared(light.xyz) + 1e-30F)));
      const Packet<float> lights = stored(light.w);
      for (const size_t lane : lanes&(light.w > 0)) {
        const Quad shares = among.weights[lane] * lights[lane];
        for (size_t corner = 0; corner < 4; ++corner) by_direction[lane][among.cells(lane)[corner]] += shares[corner];
      }
    }

    Wide4 sum;
    Packet<std::array<float, Grid::cells>> by_direction;
  };

  void receive(const Cells& cells, std::span<const Neighbor> some) {
    const Lanes lanes = Lanes::first(some.size());
    const auto actor = [&](size_t lane) -> const Actor& { return cast_.actors()[crowd_.members[some[lane].member]]; };
    const Wide4 place = fetch(lanes, [&](size_t lane) { return quad(some[lane].center, actor(lane).length); });
    const Wide4 shape = fetch(lanes, [&](size_t lane) {
      const Actor& own = actor(lane);
      return quad(own.turn[2] * (0.33F * own.length), own.prototype->spots(*own.form).area * square(own.scale));
    });
    Box box;
    for (const Neighbor& one : some) box.grow(one.center);
    const float reach = crowd_.glint_reach();
    const std::vector<Neighbor> neighbors = cells.near(box, reach);
    Wide company = 0;
    for (const Neighbor& other : neighbors)
      company += only(length_squared(place.xyz - other.center) < square(reach), 1);
    // A convex body's mean shadow is a quarter of its area.
    const Wide shadows_per_metre = company * shape.w * (0.25F / (4 * pi / 3 * square(reach) * reach));
    const Wide softness = square(0.2F * place.w);

    // From further off, one place does for all three: the last.
    std::array<Stations, 4> stations{};
    Wide3 color = Rgb(1e-20F);
    for (const Neighbor& other : neighbors) {
      const Emitter& emitter = emitters_[other.member];
      if (emitter.lamps.empty()) continue;
      const Wide distance = length(place.xyz - other.center);
      const Lanes reached = lanes & (distance > 0) & (distance < reach);
      if (!reached) continue;
      const Wide hidden = shadows_per_metre * distance;
      const Wide weight =
          only(reached, smoothstep(reach, 0.5F * reach, distance) / mul_add(mul_add(hidden, 0.5F, 1), hidden, 1));
      const Lanes near = reached & (distance < 2.2F * place.w);
      const Wide4 middle = shine(emitter, place.xyz, softness, weight);
      color = mul_add(emitter.color, middle.w, color);
      stations[3].add(middle, reached.without(near));
      if (!near) continue;
      stations[0].add(shine(emitter, place.xyz - shape.xyz, softness, weight), near);
      stations[1].add(middle, near);
      stations[2].add(shine(emitter, place.xyz + shape.xyz, softness, weight), near);
    }
    color = color / luminance(color);
    for (const size_t lane : lanes) {
      Received& received = received_[some[lane].member];
      received.color = color[lane];
      for (size_t at = 0; at < 3; ++at) {
        received.stations[at].sum = quad(stations[at].sum.xyz[lane] + stations[3].sum.xyz[lane],
                                         stations[at].sum.w[lane] + stations[3].sum.w[lane]);
        for (size_t cell = 0; cell < Grid::cells; ++cell)
          received.stations[at].by_direction[cell] =
              stations[at].by_direction[lane][cell] + stations[3].by_direction[lane][cell];
      }
    }
  }

  const Cast& cast_;
  const Crowd& crowd_;
  std::vector<Emitter> emitters_;
  std::vector<Received> received_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
