#if defined(THRONG_RENDER_LATTICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_LATTICE_INL_H
#undef THRONG_RENDER_LATTICE_INL_H
#else
#define THRONG_RENDER_LATTICE_INL_H
#endif

#include "render/lattice.h"
#include "render/wide/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

struct Pixels {
  Whole x;
  Whole y;
};

// The cells of a lattice that some pixels are in, and the places in them of offsets from the pixels' centers.
template <typename T>
class Cells {
 public:
  HWY_INLINE Cells(const PixelLattice<T>& lattice, const Pixels& pixels, const Wide2& offset)
      : values_(lattice.values.data()),
        stride_(lattice.nodes.size.x),
        firsts_(stored(((pixels.y >> lattice.shift) - lattice.nodes.origin.y) * stride_ + (pixels.x >> lattice.shift) -
                       lattice.nodes.origin.x)),
        across_(share(pixels.x, offset.x, 1 << lattice.shift)),
        down_(share(pixels.y, offset.y, 1 << lattice.shift)) {}

  // From read(node, lane), which gives a Quad.
  template <typename Read>
  HWY_INLINE Wide3 blend(Lanes lanes, const Read& read) const {
    return fetch(lanes,
                 [&](size_t lane) {
                   const auto between = [&](const T* pair) {
                     const Quad left = read(pair[0], lane);
                     return left + (read(pair[1], lane) - left) * across_[lane];
                   };
                   const Quad upper = between(values_ + firsts_[lane]);
                   return upper + (between(values_ + firsts_[lane] + stride_) - upper) * down_[lane];
                 })
        .xyz;
  }

 private:
  HWY_INLINE static Packet<float> share(const Whole& pixel, const Wide& offset, int side) {
    return stored((real(pixel & (side - 1)) + 0.5F + offset) * (1.0F / static_cast<float>(side)));
  }

  const T* values_;
  int stride_;
  Packet<int32_t> firsts_;
  Packet<float> across_;
  Packet<float> down_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
