#include "media/image_file.h"
#include "support/runs.h"

namespace throng::job {

using test::done;

TEST_CASE("a contact sheet holds each take as render gives it, over its label") {
  const test::Studio folder;
  done(folder, "takes quick.yaml --seeds 3,8 --vary camera.position=[0,0,4],[0,1,3] --frames 20");
  const media::Still sheet = media::read_image(folder / "quick-takes.png");
  const Int2 cell(70, 110);
  REQUIRE(sheet.size == 2 * cell + 6);
  const auto differing = [&](Int2 corner, const media::Still& tile) {
    int count = 0;
    for (int pixel = 0; pixel < 64 * 64; ++pixel)
      count += sheet[corner + Int2(pixel % 64, pixel / 64)] == tile[{pixel % 64, pixel / 64}] ? 0 : 1;
    return count;
  };
  done(folder, "render quick.yaml --quality draft --seed 8 --set camera.position=[0,1,3] --frames 20 -o one.png");
  const media::Still one = media::read_image(folder / "one.png");
  CHECK(differing(cell + 6, one) == 0);
  CHECK(differing({76, 6}, one) > 100);
  CHECK(differing({6, 116}, one) > 100);
  const auto label = [&](Int2 tile) {
    std::vector<bool> ink(size_t{64} * 20);
    for (int pixel = 0; pixel < 64 * 20; ++pixel)
      ink[pixel] = sheet[tile * cell + Int2(6 + pixel % 64, 70 + pixel / 64)].g == 1;
    return ink;
  };
  CHECK(label({0, 0}) == label({1, 0}));
  CHECK(label({0, 0}) != label({0, 1}));
}

TEST_CASE("takes checks every tile first, and keeps another sheet") {
  const test::Studio folder;
  test::check_refused(folder, "takes quick.yaml --vary populations.fish.count=5,-1", "populations.fish.count must be");
  test::check_refused(folder, "takes quick.yaml --vary speed", "expected dotted.key=a,b,c");
  test::check_refused(folder, "takes quick.yaml --seeds 5-1", "--seeds 5-1: the range 5-1 ends before it begins");
  test::check_refused(folder, "takes quick.yaml --seeds 1-401", "a sheet holds 400 at the most");
  test::check_refused(folder, "takes quick.yaml --seed 7", "give --seeds 7");
  test::check_refused(folder, "takes quick.yaml --vary fps=24,25 --vary fps=30", "fps is varied twice");
  folder.write("pinned.yaml", "pin: {at: 0, hash: '0123456789abcdef'}");
  done(folder, "takes quick.yaml --seed pinned.yaml");
  test::check_refused(folder, "takes quick.yaml --seeds 2-13", "is from another job");
}

}  // namespace throng::job
