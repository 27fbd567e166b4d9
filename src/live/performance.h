#pragma once

#include "job/stager.h"
#include "live/history.h"
#include "live/spares.h"

namespace throng::live {

// A script, being played by the same Take and Player as will replay it. It stands between two steps.
class Performance {
 public:
  // It stands at the start of the warm-up. Throws InputError.
  Performance(const std::string& scene, Script script);
  Performance(const Performance&) = delete;
  Performance& operator=(const Performance&) = delete;

  const Script& script() const { return script_; }
  const job::Take& take() const { return take_; }
  const std::vector<Spare>& spares() const { return spares_; }
  // The keys of those that the seed file must add.
  const std::set<std::string>& used_spares() const { return used_spares_; }
  const job::Player& player() const { return player_; }
  const sim::World& world() const { return player_.world(); }
  size_t agents() const;
  int64_t step() const { return world().next_step(); }
  double time() const { return world().time_of(step()); }
  // The furthest step that the take has come to since it last changed.
  int64_t furthest() const { return furthest_; }
  // The first step at which all of the take has been played.
  int64_t length() const;

  // Throws what the simulation does, and must then be brought near a step before it goes on.
  void advance();
  // To the best saved state from which to advance to a step.
  void bring_near(int64_t step);
  // Takes over from a performance of the same script and an earlier version of the scene.
  void succeed(Performance& earlier);

  // Gives a cue on the coming step. If it had played further, the cues that were played from here on are dropped.
  // Throws InputError, and then nothing has changed.
  void perform(const Wish& wish);
  // Of the seed file, for a folder. With a pin it lasts until then.
  std::string text(const Path& folder, const std::optional<job::Pin>& pin) const;

  // The scene as the cues have left it, those of the coming step too.
  const job::Scene& scene();
  // The settings that they have changed, by their keys in words.
  config::Settings changed() const;
  stage::Camera camera() { return player_.rig().camera(scene().camera, world(), time()); }
  // By the scene's camera, or by another.
  stage::Snapshot snapshot(const std::optional<stage::Camera>& camera, bool debug);

 private:
  void note_use(const Played& cue);
  void cue_implied_entrances();
  // All that decides the saved states.
  std::string fingerprint() const;

  Script script_;
  std::vector<Spare> spares_;
  std::set<std::string> used_spares_;
  job::Take take_;
  job::Stager stager_;
  job::Player player_;
  History history_;
  // As its files were when it was loaded.
  job::Recipe motion_;
  int64_t furthest_ = 0;
  int64_t next_serial_;
  bool sound_ = true;
  std::optional<job::Scene> scene_;
  double scene_time_ = 0;
};

}  // namespace throng::live
