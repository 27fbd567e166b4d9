#if defined(THRONG_RENDER_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_WINDOW_INL_H
#undef THRONG_RENDER_WINDOW_INL_H
#else
#define THRONG_RENDER_WINDOW_INL_H
#endif

#include "render/wide/sky_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The bright window that the sky makes in the surface, as a rough mirror under water sees it. It far outshines the
// rest, and a lobe often catches it only with its skirt, so a map that is blurred the same way for every view will
// not do. But it is the same all round, so a table by three angles is exact.
class Window {
 public:
  Window(const SkyMap& window, float roughness) : table_(size_t{size.x} * size.y * size.z + packet_size) {
    std::vector<Vec4> lights;
    for (int cell = 0; cell < SkyMap::Grid::cells; ++cell) {
      const Rgb light = window.cell(cell);
      color_ += light;
      if (luminance(light) > 0)
        lights.emplace_back(SkyMap::directions()[cell], luminance(light) * 4 * pi / SkyMap::Grid::cells);
    }
    color_ /= luminance(color_) + 1e-20F;
    run_tasks(table_.size() / packet_size, [&](size_t run) { fill(lights, roughness, run * packet_size); });
  }

  Wide3 at(const Lobe& lobe, Lanes lanes) const {
    const Wide3 place =
        min(max(Wide3{0.5F + 0.5F * lobe.axis().y, 0.5F + 0.5F * lobe.normal().y, lobe.rise()}, zeros), Vec3(0.9999F)) *
        Vec3(size - 1);
    const Packet<int32_t> firsts =
        stored((index_of(place.z, size.z - 2) * size.y + index_of(place.y, size.y - 2)) * size.x +
               index_of(place.x, size.x - 2));
    const Packet<float> shares = stored(fraction(place.z));
    const Wide4 corners = fetch(lanes, [&](size_t lane) {
      const auto layer = [](const float* at) { return Quad{at[0], at[1], at[size.x], at[size.x + 1]}; };
      const Quad lower = layer(&table_[firsts[lane]]);
      return lower + (layer(&table_[firsts[lane] + size.x * size.y]) - lower) * shares[lane];
    });
    const Wide across = fraction(place.x);
    return color_ *
           mix(mix(corners.xyz.x, corners.xyz.y, across), mix(corners.xyz.z, corners.w, across), fraction(place.y));
  }

 private:
  // By the height of the lobe's axis, the height of the normal, and the cosine between them.
  static constexpr Int3 size{19, 11, 6};

  void fill(std::span<const Vec4> lights, float roughness, size_t first) {
    const Wide3 at =
        fetch(all_lanes, [&](size_t lane) {
          const size_t index = first + lane;
          return quad(Vec3(index % size.x, index / size.x % size.y, index / size.x / size.y) / Vec3(size - 1));
        }).xyz;
    // The nearest lobe that there can be to one with these angles.
    const Wide height = 2 * at.y - 1;
    const Wide rise = clamp(at.z, 0.05F, 1);
    const Wide level = sqrt(max(0, 1 - square(height)));
    const Wide sine = sqrt(max(0, 1 - square(rise)));
    const Wide uphill = clamp((2 * at.x - 1 - rise * height) / (sine * level + 1e-6F), -1, 1);
    const Wide3 normal(level, height, 0);
    const Lobe lobe(normal, normal * rise - Wide3(-height * uphill, level * uphill, sqrt(1 - square(uphill))) * sine,
                    roughness);
    Wide sum = 0;
    for (const Vec4& light : lights) sum = mul_add(lobe.weight(Vec3(light)), light.w, sum);
    sum.store(&table_[first]);
  }

  std::vector<float> table_;
  Rgb color_{0};
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
