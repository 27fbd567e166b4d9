#include "support/catch.h"
#include "support/logo.h"
#include "support/played.h"
#include "support/scenes.h"

namespace throng::sim {
namespace {

// The logo fills the picture exactly.
const std::string school = R"(
step_rate: 30
warm_up: 2
layout: {type: orthographic, size: [192, 128], width: 6}
camera: {position: [0, 0, 8]}
render: {background: transparent, bounces: 0}
populations:
  fish:
    type: flock
    count: 3000
    behaviors: [{type: school}, {type: centroid, weight: 0.3}]
)";

job::Take forming(const std::string& form, const test::Folder& folder) {
  folder.write("seed.yaml",
               fmt::format("set: {{populations.fish.behaviors.+logo: {{type: form, at: 1, size: 6, {}}}}}", form));
  return job::Take({folder.write("scene.yaml", school), folder / "seed.yaml", {}, {}, {}});
}

// The mean cover within the letters, less that outside them.
float legibility(const media::Image& image) {
  std::array<Vec2, 2> sums{};
  for (int y = 0; y < image.size.y; ++y)
    for (int x = 0; x < image.size.x; ++x)
      sums[test::in_logo(Int2(x, y) / 2) ? 1 : 0] += Vec2(image.alpha[image.bounds().index({x, y})], 1);
  return sums[1].x / sums[1].y - sums[0].x / sums[0].y;
}

}  // namespace

TEST_CASE("a formed logo can be read in the picture, while it is held and not after") {
  const test::Folder folder;
  test::write_logo(folder);
  const job::Take take = forming("image: logo.png", folder);
  const auto at = [&](int64_t second) {
    return legibility(test::render_frame(take, render::Quality::draft, 30 * second));
  };
  CHECK(at(1) < 0.1);
  CHECK(at(5) > 0.6);
  CHECK(at(10) > 0.6);
  // A ball of fish lies over the letters a little by chance.
  CHECK(at(20) < at(10) / 4);
}

TEST_CASE("a form is held alive, lets go without a jolt, and leaves what came before it alone", "[determinism]") {
  const test::Folder folder;
  test::write_logo(folder);
  const job::Take take = forming("image: logo.png", folder);
  CHECK(test::hash_at(take, 1) == test::hash_at(test::take_of(school), 1));
  test::Played played(take);
  played.play_to(1);
  std::vector<Agent> last = played.agents();
  float longest_step = 0;
  size_t stiff = 0;
  played.play_to(14, [&] {
    const std::vector<Agent> before = std::exchange(last, played.agents());
    for (size_t index = 0; index < last.size(); ++index) {
      longest_step = std::max(longest_step,
                              glm::length(last[index].pose.placement.position - before[index].pose.placement.position));
      stiff += fraction(last[index].pose.stroke.phase - before[index].pose.stroke.phase) < 0.03F ? 1 : 0;
    }
  });
  CHECK(longest_step * 30 < 3);
  CHECK(stiff == 0);
  CHECK(played.world().hash() == 0x7888f7d23685bda0);
}

TEST_CASE("a flock covers a model's surface evenly, and a share of it may carry on as usual") {
  const test::Folder folder;
  folder.write("ball.obj", test::ball_model());
  std::array<int, 8> octants{};
  for (const Agent& agent : test::agents_at(forming("model: ball.obj, position: [0, 0, 6], share: 0.5", folder), 7)) {
    const Vec3 offset = agent.pose.placement.position - Vec3(0, 0, 6);
    if (std::abs(glm::length(offset) - 3) < 0.12F)
      ++octants[(offset.x > 0 ? 1 : 0) + (offset.y > 0 ? 2 : 0) + (offset.z > 0 ? 4 : 0)];
  }
  for (const int count : octants) CHECK(count == Approx(3000 * 0.5 / 8).epsilon(0.35));
}

TEST_CASE("an image with no shape cannot be formed") {
  const test::Folder folder;
  folder.write("flat.ppm", "P3 1 1 255 9 9 9\n");
  CHECK_THROWS_WITH(test::hash_at(forming("image: flat.ppm", folder), 0), has_text("flat.ppm' has no alpha"));
  CHECK_THROWS_WITH(forming("hold: 2", folder), has_text("'image' is missing"));
}

}  // namespace throng::sim
