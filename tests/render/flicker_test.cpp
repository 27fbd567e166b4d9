#include "job/stager.h"
#include "render/renderer.h"
#include "render/view.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

// The frames of a bait ball, in which some fish can be given mattes of their own.
class Ball {
 public:
  explicit Ball(int count)
      : take_(test::shipped_take("bait-ball", {"warm_up=2", fmt::format("populations.pilchard.count={}", count),
                                               "render={bounces: 3, passes: [mattes], reference_samples: 256}"})),
        layout_(take_.scene().layout->build(1)),
        stager_(take_),
        player_(take_),
        fast_(Quality::final, layout_),
        exact_(Quality::reference, layout_) {}

  stage::Snapshot at(int64_t frame) { return stager_.snapshot(take_.scene(), frame, player_); }

  // Round where a point is seen.
  Rect window(const stage::Snapshot& snapshot, Vec3 point, Int2 size) const {
    const layout::Panel& panel = layout_.screens[0].panels[0];
    const layout::Pixel pixel =
        panel.projection->locate(Vantage(snapshot.camera, snapshot.environment).in_layout(point)).value();
    return Rect{Int2(pixel) + panel.at - panel.window.origin - size / 2, size}.within(layout_.screens[0].bounds());
  }

  // The first mattes are those of the fish with these ids.
  media::Image picture(stage::Snapshot snapshot, std::span<const uint32_t> ids, const Rect& area, bool exact) {
    Context context;
    for (stage::Batch& batch : snapshot.batches) batch.population.reset();
    for (const uint32_t id : ids) {
      std::vector<stage::Instance>& all = snapshot.batches[0].instances;
      const auto found = std::ranges::find_if(all, [&](const stage::Instance& one) { return one.id == id; });
      stage::Batch own{snapshot.batches[0].body, snapshot.batches[0].material, {*found}};
      own.population = static_cast<uint32_t>(context.populations.size());
      context.populations.push_back(std::to_string(id));
      all.erase(found);
      snapshot.batches.push_back(own);
    }
    media::Image image(area.size);
    const Target target{layout_.screens.data(), area, &image};
    (exact ? exact_ : fast_).render(snapshot, take_.scene().render, {&target, 1}, 1, {}, &context);
    return image;
  }

  // Over one fish, of `final` less `reference`, in levels of sRGB out of 255.
  float mean_error(const stage::Snapshot& snapshot, uint32_t id) {
    const std::vector<stage::Instance>& all = snapshot.batches[0].instances;
    const Vec3 position =
        std::ranges::find_if(all, [&](const stage::Instance& one) { return one.id == id; })->open.placement.position;
    const auto pixels = static_cast<int>(280 / glm::length(position - snapshot.camera.position)) + 8;
    const Rect area = window(snapshot, position, {pixels, pixels / 2});
    const media::Image fast = picture(snapshot, {&id, 1}, area, false);
    const media::Image exact = picture(snapshot, {&id, 1}, area, true);
    Vec2 sums(0);
    for (size_t pixel = 0; pixel < fast.pixels.size(); ++pixel) {
      const auto level = [&](const media::Image& image) {
        return 255 * srgb_from_linear(saturate(luminance(image.pixels[pixel])));
      };
      sums += Vec2(level(fast) - level(exact), 1) * exact.passes.at(0).values[pixel].x;
    }
    REQUIRE(sums.y > 20);
    return sums.x / sums.y;
  }

  // Of those at about so many metres from the eye, in the frame's middle band.
  uint32_t plainest_fish(const stage::Snapshot& snapshot, float distance) {
    const Vec3 point = snapshot.camera.position - snapshot.camera.orientation()[2] * distance;
    std::vector<stage::Instance> all = snapshot.batches[0].instances;
    const auto gap = [&](const stage::Instance& one) { return glm::length(one.open.placement.position - point); };
    std::ranges::sort(all, [&](const auto& a, const auto& b) { return gap(a) < gap(b); });
    std::vector<uint32_t> ids(24);
    std::transform(all.begin(), all.begin() + std::ssize(ids), ids.begin(),
                   [](const stage::Instance& one) { return one.id; });
    const media::Image image = picture(snapshot, ids, window(snapshot, point, {600, 400}), false);
    std::vector<float> covers(ids.size());
    for (size_t index = 0; index < ids.size(); ++index)
      for (const Vec4& cover : image.passes.at(index / 4).values) covers[index] += cover[static_cast<int>(index % 4)];
    return ids[std::ranges::max_element(covers) - covers.begin()];
  }

 private:
  job::Take take_;
  layout::Layout layout_;
  job::Stager stager_;
  job::Player player_;
  Renderer fast_;
  Renderer exact_;
};

float worst_step(const std::vector<float>& errors) {
  float worst = 0;
  for (size_t frame = 1; frame < errors.size(); ++frame)
    worst = std::max(worst, std::abs(errors[frame] - errors[frame - 1]));
  fmt::print("a body's mean error changes by up to {:.2f} of 255 in {} frames\n", worst, errors.size());
  return worst;
}

// Side on, from one distance to another.
float worst_step_swimming_away(float from, float to, float growth) {
  Ball ball(1);
  stage::Snapshot snapshot = ball.at(0);
  stage::Instance& fish = snapshot.batches[0].instances[0];
  const Mat3 axes = snapshot.camera.orientation();
  std::vector<float> errors;
  for (int frame = 0; from * std::pow(growth, frame) < to; ++frame) {
    const auto distance = static_cast<float>(from * std::pow(growth, frame));
    fish.open.placement = {snapshot.camera.position - axes[2] * distance,
                           glm::quat_cast(basis_along(axes[0] - 0.3F * axes[2]))};
    fish.open.placement.rotation = glm::normalize(fish.open.placement.rotation);
    fish.open.stroke.phase = fraction(0.06F * static_cast<float>(frame));
    fish.close = fish.open;
    errors.push_back(ball.mean_error(snapshot, fish.id));
  }
  return worst_step(errors);
}

float worst_step_in_school(int count, float distance, int frames) {
  Ball ball(count);
  const uint32_t id = ball.plainest_fish(ball.at(0), distance);
  std::vector<float> errors(frames);
  for (int frame = 0; frame < frames; ++frame) errors[frame] = ball.mean_error(ball.at(frame + 1), id);
  return worst_step(errors);
}

}  // namespace

TEST_CASE("a fish does not flicker as it leaves its close-up mesh") {
  CHECK(worst_step_swimming_away(0.9F, 1.02F, 1.03F) < 1);
}

TEST_CASE("a fish does not flicker inside a moving school") { CHECK(worst_step_in_school(5000, 2, 3) < 1); }

TEST_CASE("a fish does not flicker as it swims far away", "[.][soak]") {
  CHECK(worst_step_swimming_away(0.7F, 8, 1.04F) < 1);
}

// In the largest, the second fish is seen down a gap in the school, and its light is changing over to the Thicket's.
TEST_CASE("no fish flickers inside a moving school of any size", "[.][soak]") {
  const auto [count, distance] =
      GENERATE(std::pair(20000, 1.5F), std::pair(20000, 3.0F), std::pair(60000, 3.5F), std::pair(60000, 5.0F));
  CAPTURE(count, distance);
  CHECK(worst_step_in_school(count, distance, 12) < 1);
}

}  // namespace throng::render
