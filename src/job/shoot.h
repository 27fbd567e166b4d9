#pragma once

#include "job/finisher.h"
#include "job/framing.h"
#include "job/shipment.h"
#include "job/stager.h"
#include "render/renderer.h"

namespace throng::job {

// As they were typed.
struct RenderOptions {
  TakeOptions take;
  OutputOptions output;
  std::optional<std::string> quality;
  std::optional<std::string> loop_blend;
  std::optional<std::string> checkpoints;
};

// Renders the frames of a take, for a layout, at a quality.
class Shoot {
 public:
  // Checks all the input but the output files. Progress goes to `messages`, unless it is null.
  Shoot(const RenderOptions& options, std::FILE* messages);

  const Take& take() const { return take_; }
  Order order() const;
  // The latest moment that the frames need.
  double last_time() const;

  // Checks the take's pin, and simulates up to the first frame that is wanted.
  void start_at(int64_t frame);
  // From now on, frames have the passes that the scene asks for.
  void add_passes() { with_passes_ = true; }
  // Frames must not go backward.
  uint64_t hash_at(int64_t frame);
  media::Grade paint(int64_t frame, std::span<media::Image> images, const Shipment::Report& report);

 private:
  // A run through the take, and for motion vectors another that is a frame ahead.
  struct Run {
    std::optional<Player> now;
    std::optional<Player> ahead;
  };

  Loop parse_loop(const std::optional<std::string>& text) const;
  // The frames past the end that the opening ones dissolve from.
  Frames sequels() const;
  Player& started(std::optional<Player>& player);
  stage::Snapshot snapshot(std::optional<Player>& player, const Scene& scene, int64_t frame);
  void add(Run& run, int64_t frame, float weight, std::span<media::Image> images, const render::Report& report);

  std::FILE* messages_;
  Take take_;
  render::Quality quality_;
  double scale_;
  Frames frames_;
  Loop loop_;
  layout::Layout layout_;
  Framing framing_;
  Stager stager_;
  Finisher finisher_;
  std::unique_ptr<Checkpoints> checkpoints_;
  render::Renderer renderer_;
  bool with_passes_ = false;
  Run piece_;
  Run sequel_;
};

}  // namespace throng::job
