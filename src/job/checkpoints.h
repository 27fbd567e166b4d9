#pragma once

#include <cstdio>

#include "job/take.h"

namespace throng::job {

// A folder of saved states, which any number of takes and machines may share. It is only a cache: what is stale or
// damaged is passed over, and a state that cannot be saved is noted and done without.
class Checkpoints {
 public:
  Checkpoints(Path folder, const Take& take, std::FILE* messages);

  // The latest state of this take whose next step lies between the two, neither included.
  std::optional<std::string> find(int64_t after, int64_t before) const;
  // Saves the world, if it is at one of the moments that are kept.
  void offer(const sim::World& world);
  void only_save() { loading_ = false; }

 private:
  std::string name_of(int64_t step) const;

  Path folder_;
  const Take& take_;
  Recipe inputs_;
  int64_t steps_between_;
  std::FILE* messages_;
  bool loading_ = true;
  bool saving_ = true;
};

// Null without a folder.
std::unique_ptr<Checkpoints> open_checkpoints(const std::optional<std::string>& folder, const Take& take,
                                              std::FILE* messages);

}  // namespace throng::job
