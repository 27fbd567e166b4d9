#include "job/ledger/reports.h"

#include "job/ledger/records.h"

namespace throng::job {
namespace {

const std::string report_job = "report";

bool is_report(const Path& file) {
  const std::optional<Record> record = read_record(file);
  return record && record->job == report_job && record->fits(file);
}

}  // namespace

void prepare_report(const Path& file, bool overwrite) {
  prepare_to_write(file);
  if (!std::filesystem::exists(file)) return;
  if (!std::filesystem::is_regular_file(file))
    throw InputError("cannot write '{}': it is not a plain file", file.string());
  if (!overwrite && !is_report(file))
    throw InputError("'{}' already exists, and is not as this command left it; give --overwrite to replace it",
                     file.string());
}

void write_report(const Path& file, std::string_view bytes, bool overwrite) {
  prepare_report(file, overwrite);
  PendingFile draft(file);
  draft.append(bytes);
  commit_with_record(draft, report_job, {}, {});
}

void remove_report(const Path& file) {
  if (!is_report(file)) return;
  std::filesystem::remove(file);
  std::filesystem::remove(record_path(file));
}

}  // namespace throng::job
