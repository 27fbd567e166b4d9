#pragma once

#include "live/desk.h"
#include "live/notebook.h"

namespace throng::live {

// A scene in rehearsal: the take in hand, where it is going, and the takes on disk. It has no clock and no pictures.
// Whatever throws InputError leaves the take as it was.
class Production {
 public:
  struct Kept {
    Path file;
    job::Pin pin;
    // The one that renders it.
    std::string command;
  };

  Production(const job::TakeOptions& options, const Path& takes_folder);

  const std::string& name() const { return name_; }
  const Path& scene_file() const { return scene_file_; }
  Performance& performance() { return *performance_; }
  const Performance& performance() const { return *performance_; }
  const Desk& desk() const { return *desk_; }
  const Notebook& notebook() const { return notebook_; }
  // Until the take changes.
  const std::optional<Kept>& kept() const { return kept_; }

  // Each of these sets a goal.
  void seek(int64_t step);
  void restart(int64_t seed);
  void load(const std::string& take);
  void reload();
  // On coming to the step, the take is pinned and written, to end there.
  void keep(int64_t step);

  int64_t goal() const { return goal_; }
  // The share of the way to the goal that it has come, if it is not there yet.
  std::optional<double> progress() const;
  // One step: toward the goal, or from there onward. If the simulation throws, the goal is the step before.
  void advance();

  // Only at the goal.
  void perform(const Wish& wish);
  // Brings the take's file up to date. Throws WorkError.
  void save() { notebook_.save(*performance_); }

 private:
  void stage(Script script, bool goes_on);
  void finish_keeping();

  std::string scene_;
  Path scene_file_;
  std::string name_;
  std::unique_ptr<Performance> performance_;
  std::unique_ptr<Desk> desk_;
  Notebook notebook_;
  int64_t set_out_from_ = 0;
  int64_t goal_ = 0;
  bool keeping_ = false;
  std::optional<Kept> kept_;
};

}  // namespace throng::live
