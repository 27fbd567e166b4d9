#pragma once

#include "job/ledger/ledger.h"
#include "sim/company.h"

namespace throng::job {

// A file with a line of JSON for each event from time 0 on. It appears when it is finished.
class EventLog {
 public:
  // `recipe` is all that decides the events. Throws InputError.
  EventLog(const std::string& path, const Recipe& recipe, Replace replace, std::FILE* messages);

  void add(std::span<const sim::Event> events);
  void finish();

 private:
  Ledger ledger_;
  std::optional<PendingFile> file_;
};

}  // namespace throng::job
