#include "job/log_file.h"

namespace throng::job {

LogFile::LogFile(const FramePath& path, const Recipe& recipe, Replace replace, std::FILE* messages)
    : ledger_(path, {recipe, {}, {}, 0, {}}, {0}, replace) {
  prepare_to_write(path.at(0));
  if (!ledger_.work(ledger_.pieces({0}), messages).empty()) file_.emplace(path.at(0));
}

void LogFile::finish() {
  ledger_.claim();
  if (file_) ledger_.commit(*file_, {0});
  Ledger::sweep(ledger_.pieces({0}));
}

}  // namespace throng::job
