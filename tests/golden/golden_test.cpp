#include <set>

#include "job/check/golden_store.h"
#include "job/check/suite.h"
#include "job/shipped.h"
#include "support/runs.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;
using test::done;

const Path shipped_suite = THRONG_ROOT "/tests/golden/shipped.yaml";

// Heat maps outlast the test, beside the program.
void check_shipped(const std::string& isa) {
  const test::Ran ran =
      test::Folder().run({"env", "THRONG_MAX_ISA=" + isa, THRONG_PROGRAM, "golden", "check", shipped_suite, "--report",
                          Path(THRONG_PROGRAM).parent_path() / "golden-report"});
  CAPTURE(ran.out, ran.err);
  CHECK(ran.status == 0);
}

// The body of the first population that is nearest to the eye, of those that the panorama shows whole.
void remove_near_fish(stage::Snapshot& snapshot) {
  std::vector<stage::Instance>& fish = snapshot.batches[0].instances;
  const auto remoteness = [&](const stage::Instance& one) {
    const Vec3 offset = (one.open.placement.position - snapshot.camera.position) * snapshot.camera.orientation();
    const Vec3 toward = glm::normalize(offset);
    return std::abs(toward.y) < 0.25F && toward.z < 0.6F ? glm::length(offset) : infinity;
  };
  fish.erase(
      std::ranges::min_element(fish, [&](const auto& a, const auto& b) { return remoteness(a) < remoteness(b); }));
}

}  // namespace

TEST_CASE("the shipped scenes and layouts match their golden frames") { check_shipped(""); }

#ifdef __x86_64__
TEST_CASE("they match on SSE4.2") { check_shipped("sse4.2"); }
#endif

TEST_CASE("the golden suite has every shipped scene and every kind of layout") {
  std::set<std::string> seen;
  for (const auto& each : Suite::load(shipped_suite).cases) {
    seen.insert(each.value.scene);
    for (const auto& entry : Take(each.value.options().take).inputs(Take::Concern::all).values)
      if (entry.first.starts_with("layout.") && entry.first.ends_with(".type")) seen.insert(entry.second);
  }
  std::vector<std::string> wanted = shipped_names(scene_shelf);
  for (const auto& kind : layout::layout_kinds().all) wanted.push_back(kind.name);
  for (const std::string& name : wanted) {
    CAPTURE(name);
    CHECK(seen.contains(name));
  }
}

TEST_CASE("a golden frame fails for one near fish less, and for 3% of exposure either way") {
  const Suite suite = Suite::load(shipped_suite);
  const Suite::Case& spec = suite.cases.at(0).value;
  const RenderOptions options = spec.options();
  const Take take(options.take);
  const int64_t frame = parse_frames(*options.output.frames).at(0);
  const Scene scene = take.scene_at(take.scene().fps.time_of(frame));
  const layout::Layout layout = scene.layout->build(options.output.scale_factor());
  const Framing framing(layout, {}, options.output.crop, false);
  Player player(take);
  stage::Snapshot snapshot = Stager(take).snapshot(scene, frame, player);
  render::Renderer renderer(render::Quality::final, layout);
  const auto render = [&] {
    std::vector<media::Image> images = framing.picture().blank_images(false);
    renderer.render(snapshot, scene.render, framing.targets(images));
    return images;
  };
  const auto breach = [&](const std::vector<media::Image>& images, float gain) {
    const media::Pixels pixels =
        media::develop(framing.picture().layers(images), {scene.grade.exposure + std::log2(gain), scene.grade.tone},
                       {framing.picture().size, media::Depth::byte, false});
    return spec.tolerance.breach(media::difference(GoldenStore(shipped_suite, suite.cases[0].name).read(frame).still,
                                                   media::still_of(pixels), spec.tolerance.threshold));
  };
  const std::vector<media::Image> whole = render();
  CHECK(breach(whole, 1).empty());
  CHECK_THAT(breach(whole, 1.03F), has_text("the mean has moved"));
  CHECK_THAT(breach(whole, 0.97F), has_text("the mean has moved"));
  remove_near_fish(snapshot);
  CHECK_THAT(breach(render(), 1), has_text("pixels in a block of 8x8 differ"));
}

TEST_CASE("golden check tells motion from picture, and reports to CI") {
  const test::Studio folder;
  const auto check = [&](const std::string& keys) {
    folder.write("ci/suite.yaml",
                 fmt::format(R"(cases: {{"a <&\"> b": {{scene: ../quick.yaml, frames: [2, 8-9], {}}}}})", keys));
    const test::Ran ran = folder.throng("golden check ci/suite.yaml --junit junit.xml");
    CHECK((ran.status == 0) == !folder.read("junit.xml").contains("<failure"));
    return ran.out;
  };
  const std::string heat = "golden-report/a <&\"> b.0008.heat.png";
  CHECK_THAT(check(""), has_text("there is no golden frame") && has_text("3 of 3 frames failed"));
  done(folder, "golden update ci/suite.yaml");
  CHECK_THAT(check(""), has_text("frame 9: the same") && has_text("0 of 3 frames failed"));

  CHECK_THAT(check("set: {grade.exposure: 0.0426}"), has_text("the motion is the same, but the picture has changed"));
  CHECK(fs::exists(folder / heat));
  CHECK_THAT(folder.read("junit.xml"), has_text(R"(tests="3" failures="3")") &&
                                           has_text(R"(<failure type="picture")") &&
                                           has_text(R"(classname="a &#60;&#38;&#34;&#62; b" name="frame 8")"));
  CHECK_THAT(check("set: {grade.exposure: 0.0426}, tolerance: {shift: 2, psnr: 30}"), has_text("0 of 3 frames failed"));
  CHECK(!fs::exists(folder / heat));
  CHECK_THAT(check("set: {populations.fish.count: 11}"), has_text("frame 2: the motion has changed"));
  // A change of motion fails even where it is too small to see.
  CHECK_THAT(check("set: {populations.fish.speed: 1.00001}"), has_text("3 of 3 frames failed"));
  CHECK_THAT(check("scale: 0.5"), has_text("it is 32x32, and was 64x64"));
  fs::remove(folder / "ci/suite.golden/a <&\"> b/0008.png");
  CHECK_THAT(check(""), has_text("1 of 3 frames failed"));

  folder.write("ci/suite.yaml", "cases:\n  a: {scene: ../quick.yaml, crop: 9x9+60+0}");
  test::check_refused(folder, "golden check ci/suite.yaml", "ci/suite.yaml:2:6: --crop 9x9+60+0 reaches outside");
}

TEST_CASE("a pixel that is NaN or infinite is past any tolerance") {
  media::Still still{media::Image({3, 1}), media::Depth::half};
  still.pixels[0].g = std::nanf("");
  still.pixels[2].b = infinity;
  CHECK(media::count_broken(still) == 2);
  CHECK_THAT((media::Tolerance{255, 1, 0, 255, 64}.breach(media::difference(still, still, 255))),
             has_text("NaN or infinity in 2 pixels"));
}

}  // namespace throng::job
