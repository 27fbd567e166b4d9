#pragma once

#include <set>

#include "job/take.h"

namespace throng::live {

// A cue that was given in the rehearsal.
struct Played {
  // No other has the same.
  int64_t serial;
  double at;
  std::string topic;
  // As it stands in the seed file. The live world reads it from this too.
  std::string line;

  config::Place place() const { return {fmt::format("cue {}", serial)}; }
  config::Node node() const;
};

// The seed file that a rehearsal is writing: all that it began with, and the cues that have been played over that.
struct Script {
  // A seed file, without a pin.
  config::Node base;
  // In order of time.
  std::vector<Played> played{};
  // In seconds, if it began as a take with a pin.
  double pinned_length = 0;

  // Gathers the seed and all other options into one seed file. Throws InputError.
  static Script of(const job::TakeOptions& options);

  // It comes after those that the script has.
  void override_key(const std::string& key, config::Node value);
  void reseed(int64_t seed);
  bool overrides(const std::string& key) const;
  void add_to_base(config::Node cue);

  // The whole seed file.
  config::Node tree() const;
  // The same as text for a file in a folder, which ends in its list of cues. Values that name one of the files are
  // made relative to the folder.
  std::string text(const Path& folder, const std::set<Path>& files, const std::optional<job::Pin>& pin) const;
};

// What to add to that text for one more cue.
std::string cue_row(const std::string& line);

}  // namespace throng::live
