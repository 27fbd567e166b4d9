#include "render/openness.h"

#include <glm/matrix.hpp>
#include <mutex>

#include "base/parallel.h"
#include "render/depth_map.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

std::vector<BodyBlock> gather_blocks(const Cast& cast, const Crowd& crowd) {
  std::vector<BodyBlock> blocks(divide_up(crowd.members.size(), BodyBlock::size));
  for (size_t member = 0; member < crowd.members.size(); ++member) {
    const Actor& actor = cast.actors()[crowd.members[member]];
    BodyBlock& block = blocks[member / BodyBlock::size];
    const size_t lane = block.count++;
    const auto put = [lane](std::array<BodyBlock::Row, 3>& rows, Vec3 value) {
      for (int axis = 0; axis < 3; ++axis) rows[axis][lane] = value[axis];
    };
    const Mat3 axes = actor.turn * actor.scale;
    block.sites[lane] = &actor.prototype->sites();
    put(block.position, actor.position);
    for (int axis = 0; axis < 3; ++axis) put(block.axes[axis], axes[axis]);
    for (size_t part = 0; part < block.parts.size(); ++part) {
      const Ellipsoid& ellipsoid = actor.prototype->stand_in()[part];
      const Mat3 shape = axes * ellipsoid.shape * glm::transpose(axes);
      const std::array terms{shape[0][0], shape[1][1], shape[2][2], shape[0][1], shape[0][2], shape[1][2]};
      put(block.parts[part].center, actor.to_world(ellipsoid.center));
      for (size_t term = 0; term < terms.size(); ++term) block.parts[part].shape[term][lane] = terms[term];
    }
  }
  return blocks;
}

// Texels are fixed in the scene, so a body at rest sees the same ones in every frame.
DepthMap frame_map(const Box& box, Vec3 direction, float texel) {
  const Mat3 basis = basis_along(direction);
  const Vec3 center = box.center() * basis;
  const Vec3 reach = 0.5F * box.size() * Mat3(glm::abs(basis[0]), glm::abs(basis[1]), glm::abs(basis[2]));
  const Vec2 low = glm::floor(Vec2(center - reach) / texel) - 1.0F;
  const float per_metre = DepthMap::deepest / (2 * reach.z);
  return {.across = basis[0] / texel,
          .down = basis[1] / texel,
          .forward = direction * per_metre,
          .shift = -low,
          .depth_shift = (reach.z - center.z) * per_metre,
          .size = Int2(2.0F * Vec2(reach) / texel) + Int2(4 + DepthMap::slack, 4),
          .texels = nullptr};
}

// The tallies of the tasks that share a bin. They are whole numbers, so their order makes no difference.
class BinTally {
 public:
  // Takes one task's. For the last it returns true, and leaves the sum in their place.
  bool pool(std::vector<Tally>& tallies, int sharers) {
    const std::scoped_lock lock(mutex_);
    for (size_t member = 0; member < sum_.size(); ++member)
      for (size_t site = 0; site < ProbeSites::count; ++site) tallies[member][site] += sum_[member][site];
    const bool last = ++given_ == sharers;
    sum_ = last ? std::vector<Tally>() : std::move(tallies);
    return last;
  }

 private:
  std::mutex mutex_;
  std::vector<Tally> sum_;
  int given_ = 0;
};

// An upper bin, and the one opposite.
void fill_bins(std::span<const Tally> tallies, int maps, int bin, std::span<Openness> openness) {
  const int to_byte = divide_up(255 * 256, maps);
  for (size_t member = 0; member < tallies.size(); ++member) {
    const Tally tally = tallies[member];
    for (size_t site = 0; site < ProbeSites::count; ++site)
      openness[member][bin][site] = static_cast<uint8_t>((tally[site] & 0xffff) * to_byte >> 8);
    for (size_t site = 0; site < ProbeSites::count; ++site)
      openness[member][Bins::opposite(bin)][site] = static_cast<uint8_t>((tally[site] >> 16) * to_byte >> 8);
  }
}

}  // namespace

std::vector<Openness> crowd_openness(const Cast& cast, const Crowd& crowd, int maps) {
  const size_t count = crowd.members.size();
  const std::vector<BodyBlock> blocks = gather_blocks(cast, crowd);
  const Box box = crowd.core.grown(crowd.length);
  // In a sparse crowd, clearing a fine map would cost more than drawing it. Coarse texels are
  // noisier but not biased: a body covers a texel's center as often as its area says.
  const float widest = std::min(2048.0F, 128 + 12 * std::sqrt(static_cast<float>(count)));
  const float texel = coarsened(crowd.length / 8, glm::length(box.size()) / widest);

  // Each map looks two ways, so the upper bins fill the lower ones too.
  constexpr int upper_bins = Bins::cells / 2;
  const int maps_in_bin = maps / upper_bins;
  // With more threads than bins, several tasks share a bin's maps.
  const int sharers = std::min(maps_in_bin, divide_up(thread_count(), upper_bins));
  std::vector<Openness> openness(count);
  std::array<BinTally, upper_bins> sums;
  run_tasks(static_cast<size_t>(upper_bins) * sharers, [&](size_t task) {
    const int bin = upper_bins + static_cast<int>(task) / sharers;
    std::vector<Tally> tallies(count);
    std::vector<int32_t> texels;
    for (int index = static_cast<int>(task) % sharers; index < maps_in_bin; index += sharers) {
      DepthMap map = frame_map(
          box, Bins::direction(bin, (Vec2(index, index * 7 % maps_in_bin) + 0.5F) / static_cast<float>(maps_in_bin)),
          texel);
      texels.assign(Rect{{0, 0}, map.size}.area(), 0);
      map.texels = texels.data();
      draw_and_tally(map, blocks, tallies);
    }
    if (sums[bin - upper_bins].pool(tallies, sharers)) fill_bins(tallies, maps_in_bin, bin, openness);
  });
  return openness;
}

}  // namespace throng::render
