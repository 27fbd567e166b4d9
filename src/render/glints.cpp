#include "render/glints.h"

#include <numeric>

#include "render/tasks.h"

namespace throng::render {
namespace {

// Four sunlit patches of one body, side by side for vector loops.
struct Lamps {
  static constexpr size_t size = 4;
  using Row = std::array<float, size>;

  std::array<Row, 3> position{};
  std::array<Row, 3> normal{};
  // The way that it mirrors the sun.
  std::array<Row, 3> beam{};
  // The luminance of the power that it scatters and that it mirrors.
  Row matte{};
  Row mirror{};
};

struct Emitter {
  std::vector<Lamps> lamps;
  Rgb color{0};
  float spread = 0;
};

Emitter light_up(const Cast& cast, const Light& light, uint32_t self, size_t count) {
  const Actor& actor = cast.actors()[self];
  const bool wet = light.under_water(actor.position);
  const Vec3 toward_sun = light.toward_sun(wet);
  const Form& form = *actor.form;
  const Spots& spots = actor.prototype->spots(form);
  // Each stands for a patch that curves, and so spreads the sun more than a point would.
  Emitter emitter{{}, Rgb(0), Lobe::spread(cast.material(actor).roughness) + 0.6F / static_cast<float>(count)};
  const float area = spots.area * square(actor.scale) / static_cast<float>(count);
  size_t lit = 0;
  const auto add = [&](const Surface& surface) {
    const float cosine = glm::dot(surface.normal, toward_sun);
    const Rgb power = light.sunlight(surface.position, wet) * (area * cosine);
    if (lit % Lamps::size == 0) emitter.lamps.emplace_back();
    Lamps& lamps = emitter.lamps.back();
    const size_t lane = lit++ % Lamps::size;
    for (int axis = 0; axis < 3; ++axis) {
      lamps.position[axis][lane] = surface.position[axis];
      lamps.normal[axis][lane] = surface.normal[axis];
      lamps.beam[axis][lane] = 2 * cosine * surface.normal[axis] - toward_sun[axis];
    }
    lamps.matte[lane] = luminance(power * surface.matte);
    lamps.mirror[lane] = luminance(power * surface.mirror);
    emitter.color += power * (surface.matte + surface.mirror);
  };

  Packet<Surface> surfaces;
  Packet<Ray> rays;
  size_t waiting = 0;
  for (size_t index = 0; index < count; ++index) {
    Hit hit = spots.all[index];
    const shape::Triangle& triangle = form.mesh->triangles[hit.triangle];
    hit.body = self;
    hit.facet = interpolate(form.vertices.normals, triangle, hit.corners);
    if (glm::dot(actor.turn * hit.facet, toward_sun) > 0) {
      hit.distance = actor.length();
      const Vec3 point = actor.to_world(interpolate(form.vertices.positions, triangle, hit.corners));
      const Surface surface =
          cast.surface({point + toward_sun * hit.distance, 0.5F, -toward_sun}, hit, 0.05F * actor.length());
      surfaces[waiting] = surface;
      rays[waiting] = {surface.position + surface.normal * (0.005F * actor.length()), 0.5F, toward_sun};
      waiting += glm::dot(surface.normal, toward_sun) > 0 ? 1 : 0;
    }
    if (waiting < packet_size && index + 1 < count) continue;
    const Lanes all = Lanes::first(std::exchange(waiting, 0));
    for (const size_t lane : all.without(cast.tracer().blocked(rays, all))) add(surfaces[lane]);
  }
  emitter.color /= luminance(emitter.color) + 1e-20F;
  return emitter;
}

// The irradiance at a point, weighted by the way that it comes from, and then in all. A lamp is not a point, so
// `softness` is added to its squared distance.
Vec4 shine(const Emitter& emitter, Vec3 point, float softness) {
  std::array<Lamps::Row, 4> sums{};
  const float spread = emitter.spread;
  for (const Lamps& lamps : emitter.lamps) {
#pragma omp simd
    for (size_t lane = 0; lane < Lamps::size; ++lane) {
      const float x = point.x - lamps.position[0][lane];
      const float y = point.y - lamps.position[1][lane];
      const float z = point.z - lamps.position[2][lane];
      const float squared = x * x + y * y + z * z + 1e-12F;
      const float inverse = 1 / std::sqrt(squared);
      const float facing =
          (x * lamps.normal[0][lane] + y * lamps.normal[1][lane] + z * lamps.normal[2][lane]) * inverse;
      const float gap =
          0.5F - 0.5F * (x * lamps.beam[0][lane] + y * lamps.beam[1][lane] + z * lamps.beam[2][lane]) * inverse;
      const float bell = square(spread + (1 - spread) * gap);
      const float light = (lamps.matte[lane] * std::max(0.0F, facing) * 4 * bell +
                           lamps.mirror[lane] * 1.15F * spread * saturate(5 * facing)) /
                          (4 * pi * bell * (squared + softness));
      sums[0][lane] -= light * inverse * x;
      sums[1][lane] -= light * inverse * y;
      sums[2][lane] -= light * inverse * z;
      sums[3][lane] += light;
    }
  }
  Vec4 sum;
  for (int part = 0; part < 4; ++part) sum[part] = (sums[part][0] + sums[part][1]) + (sums[part][2] + sums[part][3]);
  return sum;
}

// The members of the crowd's core, by the cells of a grid that is fixed in the scene.
class Cells {
 public:
  Cells(const Cast& cast, const Crowd& crowd, float side)
      : core_(crowd.core),
        side_(coarsened(side, largest(crowd.core.size()) / 128)),
        origin_(glm::floor(crowd.core.low / side_)),
        size_(Int3(crowd.core.high / side_ - origin_) + 1),
        cells_(static_cast<size_t>(size_.x) * size_.y * size_.z) {
    for (uint32_t member = 0; member < crowd.members.size(); ++member)
      if (const Vec3 center = cast.actors()[crowd.members[member]].center(); core_.touches({center, center}))
        cells_[index(cell_of(center))].emplace_back(center, member);
  }

  template <typename Visit>
  void near(Vec3 point, float reach, const Visit& visit) const {
    const Int3 low = cell_of(point - reach);
    const Int3 high = cell_of(point + reach);
    for (Int3 cell = low; cell.z <= high.z; ++cell.z)
      for (cell.y = low.y; cell.y <= high.y; ++cell.y)
        for (cell.x = low.x; cell.x <= high.x; ++cell.x)
          for (const auto& [center, member] : cells_[index(cell)])
            if (length_squared(center - point) < square(reach)) visit(member, glm::length(center - point));
  }

 private:
  Int3 cell_of(Vec3 point) const { return glm::clamp(point / side_ - origin_, Vec3(0), Vec3(size_ - 1)); }
  size_t index(Int3 cell) const { return (static_cast<size_t>(cell.z) * size_.y + cell.y) * size_.x + cell.x; }

  Box core_;
  float side_;
  Vec3 origin_;
  Int3 size_;
  std::vector<std::vector<std::pair<Vec3, uint32_t>>> cells_;
};

float on_white(const Glints::Station& station, Vec3 normal) {
  return std::max(0.0F, 0.25F * station.sum.w + 0.5F * glm::dot(Vec3(station.sum), normal)) / pi;
}

void add_light(Glints::Station& station, Vec4 light) {
  station.sum += light;
  const Glints::Grid::Blend blend = Glints::Grid::blend(chart_of(normalize_or(light, world_up)));
  for (size_t corner = 0; corner < 4; ++corner)
    station.by_direction[blend.cells[corner]] += light.w * blend.weights[corner];
}

}  // namespace

Glints::Glints(const Cast& cast, const Light& light, const Crowd& crowd, int lamps) : received_(crowd.members.size()) {
  const size_t count = crowd.members.size();
  std::vector<Emitter> emitters(count);
  run_chunks(count, 64, [&](size_t begin, size_t end) {
    for (size_t member = begin; member < end; ++member)
      emitters[member] = light_up(cast, light, crowd.members[member], lamps);
  });

  const Cells cells(cast, crowd, 0.5F * reach(crowd));
  run_chunks(count, 64, [&](size_t begin, size_t end) {
    std::vector<std::pair<uint32_t, float>> neighbors;
    for (size_t member = begin; member < end; ++member) {
      const Actor& actor = cast.actors()[crowd.members[member]];
      neighbors.clear();
      cells.near(actor.center(), reach(crowd),
                 [&](uint32_t other, float distance) { neighbors.emplace_back(other, distance); });
      // A convex body's mean shadow is a quarter of its area.
      const float shadows_per_metre = static_cast<float>(neighbors.size()) * 0.25F *
                                      actor.prototype->spots(*actor.form).area * square(actor.scale) /
                                      (4 * pi / 3 * square(reach(crowd)) * reach(crowd));
      Received& received = received_[member];
      Rgb color(1e-20F);
      for (const auto& [other, distance] : neighbors) {
        const Emitter& emitter = emitters[other];
        if (other == member || emitter.lamps.empty()) continue;
        const float hidden = shadows_per_metre * distance;
        const float weight = share(crowd, distance) / (1 + hidden + 0.5F * hidden * hidden);
        const auto from = [&](float along) {
          return weight * shine(emitter, actor.center() + actor.turn[2] * (0.33F * along * actor.length()),
                                square(0.2F * actor.length()));
        };
        // From further off, one place does for all three.
        const bool near = distance < 2.2F * actor.length();
        const Vec4 middle = from(0);
        for (size_t station = 0; station < 3; ++station)
          add_light(received.stations[station], near && station != 1 ? from(static_cast<float>(station) - 1) : middle);
        color += emitter.color * middle.w;
      }
      received.color = color / luminance(color);
    }
  });
}

template <typename Read>
Rgb Glints::between_stations(size_t member, float along, const Read& read) const {
  const Received& received = received_[member];
  return received.color * glm::mix(read(received.stations[1]), read(received.stations[along > 0 ? 2 : 0]),
                                   saturate(1.5F * std::abs(along)));
}

Rgb Glints::for_matte(size_t member, float along, Vec3 normal) const {
  return between_stations(member, along, [&](const Station& station) { return on_white(station, normal); });
}

Rgb Glints::for_mirror(size_t member, float along, Vec3 normal, Vec2 chart) const {
  const Grid::Blend blend = Grid::blend(chart);
  return between_stations(member, along, [&](const Station& station) {
    float sum = 0;
    for (size_t corner = 0; corner < 4; ++corner)
      sum += station.by_direction[blend.cells[corner]] * blend.weights[corner];
    // A lobe's wide skirt catches a little from every side.
    return glm::mix(sum * Grid::cells / (4 * pi), on_white(station, normal), 0.2F);
  });
}

}  // namespace throng::render
