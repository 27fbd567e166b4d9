#include "job/ledger/joiner.h"

#include <set>

#include "base/lists.h"
#include "job/progress.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;

fs::file_time_type written(const Path& file) {
  std::error_code error;
  return fs::last_write_time(file, error);
}

}  // namespace

Joiner::Joiner(Ledger ledger) : ledger_(std::move(ledger)), written_at_start_(written(ledger_.video().file)) {}

bool Joiner::overtaken() const {
  return written(ledger_.video().file) != written_at_start_ && ledger_.standing(ledger_.video()) == Standing::whole;
}

void Joiner::join(const std::vector<Piece>& sources, std::FILE* messages) const {
  const std::vector<Path> files = mapped(sources, &Piece::file);
  const media::VideoTags tags = ledger_.job().tags(ledger_.frames());
  Progress progress(messages, "Joining");
  PendingFile file(ledger_.video().file);
  media::join_segments(files, file, ledger_.job().fps, tags, [&](double share) { progress.update(share); });
  ledger_.commit(file, ledger_.frames());
}

Survey Joiner::finish(std::FILE* messages) const {
  const std::vector<Piece> segments = ledger_.pieces(ledger_.frames());
  Survey found = ledger_.survey(segments, messages);
  const bool complete = found.wanting().empty();
  if (!(complete && ledger_.replace() == Replace::everything) && ledger_.standing(ledger_.video()) == Standing::whole) {
    remove_segments();
    return {};
  }
  if (!complete) return found;
  try {
    join(segments, messages);
  } catch (const std::runtime_error&) {
    if (!overtaken()) throw;
  }
  remove_segments();
  return {};
}

// Another range of the same job may still want its segments, and a file with no record is not throng's to remove.
void Joiner::remove_segments() const {
  Ledger::sweep({ledger_.video()});
  std::set<Path> joined;
  for (const Piece& segment : ledger_.pieces(ledger_.frames())) joined.insert(segment.file);
  const Path folder = ledger_.segments_folder();
  bool records_needed = false;
  std::error_code ignored;
  for (const std::string& name : names_in(folder)) {
    const std::optional<Record> record = read_record(folder / name);
    if (is_draft(name) || (record && (record->job != ledger_.job().fingerprint || joined.contains(folder / name))))
      fs::remove(folder / name, ignored);
    else
      records_needed |= record.has_value();
  }
  if (!records_needed) fs::remove_all(records_folder(folder / ""), ignored);
  fs::remove(folder, ignored);
}

}  // namespace throng::job
