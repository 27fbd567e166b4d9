#pragma once

#include "job/ledger/ledger.h"

namespace throng::job {

// One file that grows as a job runs, under the rules of any output. If it is there already, it takes no lines.
class LogFile {
 public:
  // Throws InputError.
  LogFile(const FramePath& path, const Recipe& recipe, Replace replace, std::FILE* messages);

  bool wanted() const { return file_.has_value(); }
  void append(std::string_view lines) { file_.value().append(lines); }
  void finish();

 private:
  Ledger ledger_;
  std::optional<PendingFile> file_;
};

}  // namespace throng::job
