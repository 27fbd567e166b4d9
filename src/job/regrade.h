#pragma once

#include "job/finisher.h"
#include "job/ledger/records.h"

namespace throng::job {

// What `assemble` is told about the look, as it was typed.
struct RegradeOptions {
  std::optional<std::string> scene;
  std::optional<std::string> seed;
  std::optional<std::string> layout;
  std::vector<std::string> sets;

  bool given() const { return scene || seed || layout || !sets.empty(); }
};

// Gives finished frames their grade and overlays: those that they were rendered with, as overrides leave them, or else
// those of a scene.
class Regrade {
 public:
  // `last` is the time of the source's last frame. Throws InputError.
  Regrade(const RegradeOptions& options, Job source, bool linear, double last, std::FILE* messages);
  Regrade(const Regrade&) = delete;
  Regrade& operator=(const Regrade&) = delete;

  void add_to(Recipe& recipe) const;
  // The images have the overlays that the file held.
  media::Grade finish(int64_t frame, const Path& file, std::span<media::Image> images);

 private:
  void open_scene(const RegradeOptions& options, std::FILE* messages);
  media::GradePlan overridden(const std::string& grade, config::Settings* settings = nullptr) const;

  std::vector<std::string> sets_;
  Job source_;
  bool linear_;
  double last_;
  std::optional<Take> take_;
  layout::Layout layout_;
  std::optional<Finisher> finisher_;
};

}  // namespace throng::job
