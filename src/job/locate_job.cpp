#include "job/locate_job.h"

#include "job/options.h"
#include "job/player.h"
#include "job/progress.h"
#include "render/view.h"

namespace throng::job {
namespace {

using layout::Pixel;

render::Vantage vantage_at(const Scene& scene, const Player& player, double time) {
  return {player.rig().camera(scene.camera, player.world(), time), scene.environment};
}

// In the left eye's picture, if there are two.
Pixel parse_pixel(const std::optional<std::string>& text, const layout::Screen& screen) {
  if (!text) return Pixel(screen.size) * Pixel(0.5, screen.stereo ? 0.25 : 0.5);
  const std::vector<std::string_view> parts = split(*text, ',');
  if (parts.size() != 2) throw InputError("--pixel {}: expected X,Y from the top left, such as 960,540", *text);
  return {number_option("the X of --pixel", std::string(trim(parts[0])), 0, screen.size.x),
          number_option("the Y of --pixel", std::string(trim(parts[1])), 0, screen.size.y)};
}

// Follows a point from frame to frame over one screen.
class Lookout {
 public:
  explicit Lookout(const layout::Screen& screen) : screen_(&screen) {}

  // `now` has the time and the position. There is no vantage if the creature is gone.
  void watch(const render::Vantage* vantage, Sighting now, std::vector<Sighting>& sightings) {
    std::optional<Pixel> pixel = vantage != nullptr ? screen_->locate(vantage->in_layout(now.position)) : std::nullopt;
    if (pixel && screen_->hides({*pixel, {1, 1}})) pixel.reset();
    const std::optional<Pixel> last = std::exchange(last_, pixel);
    if (!pixel && !last) return;
    now.screen = screen_->name;
    now.pixel = pixel ? *pixel : *last;
    const double middle = 0.5 * screen_->size.x;
    // A jump from one edge to the other is the wrap of a panorama.
    if (pixel && last && ((pixel->x < middle) == (last->x < middle) || std::abs(pixel->x - last->x) > middle)) return;
    now.event = pixel ? "enters" : "leaves";
    if (pixel && last) now.event = "middle";
    sightings.push_back(now);
  }

 private:
  const layout::Screen* screen_;
  std::optional<Pixel> last_;
};

std::optional<Vec3> position_of(const sim::World& world, size_t population, std::optional<uint32_t> id) {
  const sim::Presence& presence = world.company().all[population];
  const sim::Population& all = *world.populations()[population].value;
  if (!id && presence.count > 1) return presence.center;
  if (!id) return presence.count == 1 ? std::optional(all.agents(1)[0].pose.placement.position) : std::nullopt;
  const std::optional<sim::Agent> agent = all.member(*id);
  return agent ? std::optional(agent->pose.placement.position) : std::nullopt;
}

}  // namespace

Vec3 locate_place(const LocateOptions& options, std::FILE* messages) {
  if (!options.distance) throw InputError("give --distance to find a place, or --who to follow a creature");
  if (options.id || options.seconds) throw InputError("--id and --seconds go with --who");
  const Take take(options.take);
  const layout::Layout layout = take.scene().layout->build(1);
  const layout::Screen& screen = layout.named(options.screen);
  const Pixel pixel = parse_pixel(options.pixel, screen);
  const auto distance = static_cast<float>(number_option("--distance", *options.distance, 0, 1e5));
  const double time = number_option("--at", options.at.value_or("0"), 0, 1e7);

  const std::unique_ptr<Checkpoints> checkpoints = open_checkpoints(options.checkpoints, take, messages);
  Player player(take, checkpoints.get());
  player.seek(time, messages);
  const Int2 whole = glm::min(Int2(pixel), screen.size - 1);
  const auto panel =
      std::ranges::find_if(screen.panels, [&](const layout::Panel& each) { return each.area().contains(whole); });
  if (panel == screen.panels.end()) throw InputError("screen '{}' shows nothing at that --pixel", screen.name);
  return vantage_at(take.scene_at(time), player, time)
      .point_at(*panel->projection, pixel + Pixel(panel->window.origin - panel->at), distance);
}

std::vector<Sighting> locate_creature(const LocateOptions& options, std::FILE* messages) {
  if (options.pixel || options.distance || options.at)
    throw InputError("--pixel, --distance and --at find a place, so they do not go with --who");
  const Take take(options.take);
  Scene scene = take.scene();
  const std::string who = options.who.value_or("");
  scene.world.named(who, {"--who"});
  std::optional<uint32_t> id;
  if (options.id) id = integer_option("--id", *options.id, 0, 2'000'000'000);
  const layout::Layout layout = scene.layout->build(1);
  std::vector<Lookout> lookouts(layout.screens.begin(), layout.screens.end());
  if (options.screen) lookouts = {Lookout(layout.named(options.screen))};
  const int64_t frames =
      scene.fps.frames_in(options.seconds ? number_option("--seconds", *options.seconds, 0, 1e7) : scene.duration);

  const std::unique_ptr<Checkpoints> checkpoints = open_checkpoints(options.checkpoints, take, messages);
  Player player(take, checkpoints.get());
  player.seek(0, messages);
  Progress progress(messages);
  std::vector<Sighting> sightings;
  bool found = frames == 0;
  for (int64_t frame = 0; frame < frames; ++frame) {
    const double time = scene.fps.time_of(frame);
    if (take.changes_between(scene.fps.time_of(frame - 1), time)) scene = take.scene_at(time);
    player.advance_to(time);
    const std::optional<Vec3> position = position_of(player.world(), player.world().company().index_of(who), id);
    found = found || position;
    const render::Vantage vantage = vantage_at(scene, player, time);
    for (Lookout& lookout : lookouts)
      lookout.watch(position ? &vantage : nullptr, {time, frame, {}, {}, {}, position.value_or(Vec3(0))}, sightings);
    progress.update(static_cast<double>(frame + 1) / static_cast<double>(frames));
  }
  if (!found) throw WorkError("there is never any {} in {}", id ? fmt::format("id {}", *id) : "creature", who);
  return sightings;
}

}  // namespace throng::job
