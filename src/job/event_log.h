#pragma once

#include "job/log_file.h"
#include "sim/company.h"

namespace throng::job {

// A file with a line of JSON for each event from time 0 on. It appears when it is finished.
class EventLog {
 public:
  // `recipe` is all that decides the events. Throws InputError.
  EventLog(const std::string& path, const Recipe& recipe, Replace replace, std::FILE* messages);

  void add(std::span<const sim::Event> events);
  void finish() { file_.finish(); }

 private:
  LogFile file_;
};

}  // namespace throng::job
