#include "support/catch.h"
#include "support/scenes.h"

namespace throng::render {

TEST_CASE("a preview has about the light of a draft") {
  const std::string scene = GENERATE("bait-ball", "aquarium", "procession", "butterflies");
  const job::Take take = test::shipped_take(scene, {"warm_up=0", "layout={type: perspective, size: [160, 90]}"});
  const Rgb ratio =
      test::mean(test::render_frame(take, Quality::preview)) / test::mean(test::render_frame(take, Quality::draft));
  CAPTURE(scene);
  CHECK(smallest(ratio) > 0.6F);
  CHECK(largest(ratio) < 1.6F);
}

TEST_CASE("a preview leaves out nobody who is in view, and shows nobody who is not") {
  const std::string layout = GENERATE("{type: perspective, size: [200, 100]}", "{type: cylindrical, size: [400, 60]}");
  const job::Take take = test::take_of(R"(
camera: {shutter: 0}
render: {background: transparent, reference_samples: 16, bounces: 0}
populations: {fish: {type: flock, count: 3000, body: {length: 0.5}, start: {radius: 7}}}
)",
                                       {"layout=" + layout});
  const media::Image preview = test::render_frame(take, Quality::preview);
  const media::Image truth = test::render_frame(take, Quality::reference);
  size_t certain = 0;
  size_t wrong = 0;
  for (size_t pixel = 0; pixel < truth.alpha.size(); ++pixel) {
    certain += truth.alpha[pixel] == 1 ? 1 : 0;
    wrong += std::abs(preview.alpha[pixel] - truth.alpha[pixel]) > 0.999F ? 1 : 0;
  }
  CAPTURE(layout);
  CHECK(certain > 1000);
  // Its poses are coarser.
  CHECK(wrong < certain / 20);
}

}  // namespace throng::render
