#include "render/depth_map.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/depth_map.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, BodyBlock::size> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Row = BodyBlock::Row;
using IntRow = std::array<int32_t, BodyBlock::size>;

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }

// (p . axis + shift) for the points at `at`.
template <typename Rows>
HWY_INLINE Floats project(const Rows& points, size_t at, const Vec3& axis, float shift) {
  Floats sum = all(shift);
  for (int part = 0; part < 3; ++part) sum = hn::MulAdd(hn::LoadU(floats, &points[part][at]), all(axis[part]), sum);
  return sum;
}

// a . shape b
HWY_INLINE Floats form(const std::array<Row, 6>& shape, size_t at, const Vec3& a, const Vec3& b) {
  const std::array factors{
      a.x * b.x, a.y * b.y, a.z * b.z, a.x * b.y + a.y * b.x, a.x * b.z + a.z * b.x, a.y * b.z + a.z * b.y};
  Floats sum = all(0);
  for (size_t term = 0; term < 6; ++term)
    sum = hn::MulAdd(hn::LoadU(floats, &shape[term][at]), all(factors[term]), sum);
  return sum;
}

HWY_INLINE Ints whole(Floats value, int low, int high) {
  return hn::ConvertTo(ints, hn::Min(hn::Max(value, all(static_cast<float>(low))), all(static_cast<float>(high))));
}

HWY_INLINE Ints depth_of(const DepthMap& map, const BodyBlock& block, size_t at) {
  return whole(project(block.parts[0].center, at, map.forward, map.depth_shift), 0, DepthMap::deepest);
}

// A block's outlines in one map. A texel (x, y) from a part's center is inside if x (a x + b y) + c y y < 1.
struct Outlines {
  struct Ellipse {
    Row x, y, a, b, c;
  };
  std::array<Ellipse, 2> parts;
  IntRow left, right, top, bottom, depth;
};

HWY_INLINE void outline(const DepthMap& map, const BodyBlock& block, size_t at, Outlines& out) {
  Floats left = all(infinity);
  Floats top = left;
  Floats right = all(-infinity);
  Floats bottom = right;
  for (size_t index = 0; index < 2; ++index) {
    const BodyBlock::Part& part = block.parts[index];
    // Texels are tested at their centers.
    const Floats x = project(part.center, at, map.across, map.shift.x - 0.5F);
    const Floats y = project(part.center, at, map.down, map.shift.y - 0.5F);
    const Floats xx = form(part.shape, at, map.across, map.across);
    const Floats xy = form(part.shape, at, map.across, map.down);
    const Floats yy = form(part.shape, at, map.down, map.down);
    const Floats inverse = all(1) / hn::Max(xx * yy - xy * xy, all(1e-20F));
    Outlines::Ellipse& ellipse = out.parts[index];
    hn::StoreU(x, floats, &ellipse.x[at]);
    hn::StoreU(y, floats, &ellipse.y[at]);
    hn::StoreU(yy * inverse, floats, &ellipse.a[at]);
    hn::StoreU(all(-2) * xy * inverse, floats, &ellipse.b[at]);
    hn::StoreU(xx * inverse, floats, &ellipse.c[at]);
    left = hn::Min(left, x - hn::Sqrt(hn::Abs(xx)));
    right = hn::Max(right, x + hn::Sqrt(hn::Abs(xx)));
    top = hn::Min(top, y - hn::Sqrt(hn::Abs(yy)));
    bottom = hn::Max(bottom, y + hn::Sqrt(hn::Abs(yy)));
  }
  // The map's rim stays empty, and stands for everywhere outside it.
  hn::StoreU(whole(left + all(1), 1, map.size.x - 1), ints, &out.left[at]);
  hn::StoreU(whole(right + all(1), 1, map.size.x - DepthMap::slack), ints, &out.right[at]);
  hn::StoreU(whole(top + all(1), 1, map.size.y - 1), ints, &out.top[at]);
  hn::StoreU(whole(bottom + all(1), 1, map.size.y - 1), ints, &out.bottom[at]);
  hn::StoreU(depth_of(map, block, at), ints, &out.depth[at]);
}

HWY_INLINE void draw(const DepthMap& map, const Outlines& outlines, size_t body) {
  const Ints high = hn::Set(ints, outlines.depth[body] << 16);
  const Ints low = hn::Set(ints, DepthMap::deepest - outlines.depth[body]);
  const Ints low_half = hn::Set(ints, 0xffff);
  const Outlines::Ellipse& one = outlines.parts[0];
  const Outlines::Ellipse& two = outlines.parts[1];
  const int width = map.size.x;
  const int top = outlines.top[body];
  const int rows = outlines.bottom[body] - top;
  for (int x = outlines.left[body]; x < outlines.right[body]; x += static_cast<int>(hn::Lanes(floats))) {
    const Floats columns = hn::Iota(floats, 0) + all(static_cast<float>(x));
    const Floats x1 = columns - all(one.x[body]);
    const Floats x2 = columns - all(two.x[body]);
    const Floats constant1 = x1 * x1 * all(one.a[body]);
    const Floats constant2 = x2 * x2 * all(two.a[body]);
    const Floats linear1 = x1 * all(one.b[body]);
    const Floats linear2 = x2 * all(two.b[body]);
    const Floats square1 = all(one.c[body]);
    const Floats square2 = all(two.c[body]);
    Floats y1 = all(static_cast<float>(top) - one.y[body]);
    Floats y2 = all(static_cast<float>(top) - two.y[body]);
    int32_t* texels = map.texels + static_cast<ptrdiff_t>(top) * width + x;
    for (int row = 0; row < rows; ++row, texels += width) {
      const Floats reach = hn::Min(hn::MulAdd(hn::MulAdd(square1, y1, linear1), y1, constant1),
                                   hn::MulAdd(hn::MulAdd(square2, y2, linear2), y2, constant2));
      const Ints old = hn::LoadU(ints, texels);
      const Ints both = hn::Or(hn::Max(hn::AndNot(low_half, old), high), hn::Max(hn::And(old, low_half), low));
      hn::StoreU(hn::IfThenElse(hn::RebindMask(ints, reach < all(1)), both, old), ints, texels);
      y1 = y1 + all(1);
      y2 = y2 + all(1);
    }
  }
}

HWY_INLINE void tally(const DepthMap& map, const BodyBlock& block, Tally* tallies) {
  // The map's axes in each body's own, then where its origin is.
  std::array<Row, 4> across;
  std::array<Row, 4> down;
  IntRow depths;
  for (size_t at = 0; at < BodyBlock::size; at += hn::Lanes(floats)) {
    for (size_t axis = 0; axis < 4; ++axis) {
      const std::array<Row, 3>& vector = axis < 3 ? block.axes[axis] : block.position;
      hn::StoreU(project(vector, at, map.across, axis < 3 ? 0 : map.shift.x), floats, &across[axis][at]);
      hn::StoreU(project(vector, at, map.down, axis < 3 ? 0 : map.shift.y), floats, &down[axis][at]);
    }
    hn::StoreU(depth_of(map, block, at), ints, &depths[at]);
  }
  for (size_t body = 0; body < block.count; ++body) {
    const auto& sites = block.sites[body]->positions;
    const Ints ahead = hn::Set(ints, depths[body] << 16 | 0xffff);
    const Ints behind = hn::Set(ints, DepthMap::deepest - depths[body]);
    for (size_t at = 0; at < ProbeSites::count; at += hn::Lanes(floats)) {
      const Floats x = project(sites, at, {across[0][body], across[1][body], across[2][body]}, across[3][body]);
      const Floats y = project(sites, at, {down[0][body], down[1][body], down[2][body]}, down[3][body]);
      const Ints index = whole(y, 0, map.size.y - 1) * hn::Set(ints, map.size.x) + whole(x, 0, map.size.x - 1);
      const Ints texel = hn::GatherIndex(ints, map.texels, index);
      const Ints forward = hn::IfThenZeroElse(texel > ahead, hn::Set(ints, 1));
      const Ints backward = hn::IfThenZeroElse(hn::And(texel, hn::Set(ints, 0xffff)) > behind, hn::Set(ints, 0x10000));
      hn::StoreU(hn::LoadU(ints, &tallies[body][at]) + forward + backward, ints, &tallies[body][at]);
    }
  }
}

void draw_and_tally_here(const DepthMap& given, std::span<const BodyBlock> blocks, std::span<Tally> tallies) {
  // A copy, which the compiler knows that no store to the texels can change.
  const DepthMap map = given;
  for (const BodyBlock& block : blocks) {
    Outlines outlines;
    for (size_t at = 0; at < BodyBlock::size; at += hn::Lanes(floats)) outline(map, block, at, outlines);
    for (size_t body = 0; body < block.count; ++body) draw(map, outlines, body);
  }
  for (size_t index = 0; index < blocks.size(); ++index) tally(map, blocks[index], &tallies[index * BodyBlock::size]);
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::render {

HWY_EXPORT(draw_and_tally_here);

void draw_and_tally(const DepthMap& map, std::span<const BodyBlock> blocks, std::span<Tally> tallies) {
  HWY_DYNAMIC_DISPATCH(draw_and_tally_here)(map, blocks, tallies);
}

}  // namespace throng::render
#endif
