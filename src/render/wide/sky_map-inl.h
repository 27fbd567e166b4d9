#if defined(THRONG_RENDER_SKY_MAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SKY_MAP_INL_H
#undef THRONG_RENDER_SKY_MAP_INL_H
#else
#define THRONG_RENDER_SKY_MAP_INL_H
#endif

#include "render/tasks.h"
#include "render/wide/light-inl.h"
#include "render/wide/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The open sky at one height, blurred as a surface would see it.
class SkyMap {
 public:
  using Grid = SphereGrid<32, 32>;

  SkyMap() = default;
  SkyMap(const Light& light, float height) : cells_(light.water() || light.glass() ? Grid::cells : 1) {
    run_chunks(cells_.size(), packet_size, [&](size_t first, size_t /*end*/) { fill(light, height, first); });
  }

  // Takes out, and returns, what each band high in the sky has over the water beneath it, all the way round.
  SkyMap take_window() {
    // At 20 degrees up, below all but the steepest wave's glimpse of the sky.
    constexpr size_t sill = 21;
    const auto mean_of = [&](size_t band) {
      Vec4 sum(0);
      for (const Quad& cell : std::span(cells_).subspan(band * Grid::sectors, Grid::sectors))
        sum += std::bit_cast<Vec4>(cell);
      return sum / float{Grid::sectors};
    };
    SkyMap window;
    window.cells_.resize(cells_.size());
    for (size_t band = sill + 1; band < Grid::bands; ++band) {
      const Quad excess = quad(glm::max(mean_of(band) - mean_of(sill), 0.0F));
      for (size_t cell = band * Grid::sectors; cell < (band + 1) * Grid::sectors; ++cell)
        cells_[cell] -= window.cells_[cell] = excess;
    }
    return window;
  }

  // By normal: the radiance of a white matte surface.
  SkyMap for_matte() const { return blurred(std::nullopt); }
  // By the middle of the lobe.
  SkyMap for_mirror(float roughness) const { return blurred(roughness); }

  Rgb cell(int index) const { return std::bit_cast<Vec4>(cells_[index]); }
  HWY_INLINE Wide3 at(const Wide3& direction, Lanes lanes) const {
    if (cells_.size() == 1) return cell(0);
    const Among<Grid> among(chart_of(direction));
    return fetch(lanes, [&](size_t lane) { return among.blend(lane, cells_.data()); }).xyz;
  }

  static const std::vector<Vec3>& directions() {
    static const std::vector<Vec3> all = [] {
      std::vector<Vec3> made(Grid::cells);
      for (int cell = 0; cell < Grid::cells; ++cell) made[cell] = Grid::direction(cell);
      return made;
    }();
    return all;
  }

 private:
  HWY_INLINE static Wide3 directions_from(size_t first) {
    return fetch(all_lanes, [&all = directions(), first](size_t lane) { return quad(all[first + lane]); }).xyz;
  }
  HWY_INLINE void put(size_t first, const Wide3& light) {
    std::copy_n(rows(light, 0).begin(), std::min(packet_size, cells_.size()), &cells_[first]);
  }
  void fill(const Light& light, float height, size_t first) {
    put(first, light.open_sky(height, directions_from(first)));
  }

  SkyMap blurred(std::optional<float> roughness) const {
    SkyMap map = *this;
    if (cells_.size() > 1)
      run_chunks(Grid::cells, packet_size, [&](size_t first, size_t /*end*/) { blur(roughness, first, map); });
    return map;
  }

  void blur(std::optional<float> roughness, size_t first, SkyMap& map) const {
    const Wide3 middles = directions_from(first);
    const Wide spread = Lobe::spread(roughness.value_or(0));
    Wide3 sum = zeros;
    Wide weights = 0;
    const Vec3* const toward = directions().data();
    for (int from = 0; from < Grid::cells; ++from) {
      const Wide cosine = dot(middles, toward[from]);
      if (!(cosine > 0)) continue;
      const Wide weight = max(
          0, roughness ? Lobe::bell(spread, 0.5F - 0.5F * cosine) - Lobe::bell(spread, 0.5F + 0.5F * cosine) : cosine);
      sum = mul_add(cell(from), weight, sum);
      weights += weight;
    }
    map.put(first, sum / weights);
  }

  // One cell, if the sky is the same all round.
  std::vector<Quad> cells_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
