#include "job/frames.h"

#include <numeric>

#include "base/error.h"
#include "base/random.h"
#include "support/catch.h"

namespace throng::job {
namespace {

// Runs of various lengths and steps.
Frames random_frames(Key key) {
  Frames frames;
  for (uint64_t run = 0; run <= key.bits() % 6; ++run) {
    const uint64_t bits = key.with(run).bits();
    const auto step = static_cast<int64_t>(1 + bits % 3 * (bits / 3 % 4));
    for (int64_t count = 0; count <= static_cast<int64_t>(bits / 12 % 90); ++count)
      frames.push_back(static_cast<int64_t>(bits / 1080 % 500) + count * step);
  }
  return in_order(frames);
}

}  // namespace

TEST_CASE("frames are read as farm managers write them") {
  CHECK(parse_frames("0-20:5") == Frames{0, 5, 10, 15, 20});
  CHECK(parse_frames("1-20x5") == Frames{1, 6, 11, 16});
  CHECK(parse_frames("3,7,0010-0012") == Frames{3, 7, 10, 11, 12});
  CHECK(parse_frames("0089, 8 - 9 ,8") == Frames{8, 9, 89});
  CHECK(parse_frames("0-99999,9,0-1,100001") == united(from_to(0, 99999), {100001}));
  CHECK(parse_frames("5-6:9223372036854775807") == Frames{5});
  for (const char* bad : {"", "a", "-3", "3-", "1-2-3", "1-9:", "1-9:-1", "5:2", "1.5", "0-99999999999"})
    CHECK_THROWS_AS(parse_frames(bad), InputError);
}

TEST_CASE("any set of frames prints as a range that reads back") {
  CHECK(frames_text({3, 7, 10, 11, 12, 20, 25, 30, 35}) == "3,7,10-12,20-35:5");
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const Frames frames = random_frames(Key(seed));
    REQUIRE(parse_frames(frames_text(frames)) == frames);
  }
}

TEST_CASE("shards are even, contiguous, and between them have every frame once") {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Frames frames = random_frames(Key(seed));
    const size_t count = 1 + seed % 13;
    const bool video = seed % 2 == 0;
    Frames all;
    std::vector<size_t> shares;
    for (size_t index = 1; index <= count; ++index) {
      const Frames shard = shard_of(frames, fmt::format("{}/{}", index, count), video);
      all.insert(all.end(), shard.begin(), shard.end());
      shares.push_back(video ? segments_of(shard).size() : shard.size());
    }
    REQUIRE(all == frames);
    CHECK(*std::ranges::max_element(shares) <= *std::ranges::min_element(shares) + 1);
    // A segment that was cut in two would count twice.
    if (video) CHECK(std::accumulate(shares.begin(), shares.end(), size_t{0}) == segments_of(frames).size());
  }
}

}  // namespace throng::job
