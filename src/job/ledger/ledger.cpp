#include "job/ledger/ledger.h"

#include <atomic>

#include "base/bytes.h"
#include "base/parallel.h"
#include "job/progress.h"
#include "media/image_file.h"
#include "media/video_reader.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;

bool present(const Path& file) {
  std::error_code error;
  return fs::exists(fs::symlink_status(file, error));
}

bool is_anothers(const Path& file) {
  return media::names_a_video(file) ? media::is_anothers_video(file) : media::is_anothers_image(file);
}

Path damaged_folder(const Path& file) { return records_folder(file) / "damaged"; }

// It may have been retouched, not damaged.
void set_aside(const Path& file) {
  const Path kept = damaged_folder(file) / hash_text(hash_file(file)) / file.filename();
  make_folder_for(kept);
  fs::rename(file, kept);
}

// A task that never started has left no claim, so the frames between two claims are wanted too.
Frames all_claimed(const FramePath& path, const Job& job) {
  std::vector<Frames> claims = read_all_claimed(path, job.fingerprint);
  std::ranges::sort(claims);
  Frames frames;
  int64_t reach = claims.empty() ? 0 : claims[0][0];
  for (const Frames& claim : claims) {
    while (++reach < claim.front()) frames.push_back(reach);
    frames.insert(frames.end(), claim.begin(), claim.end());
    reach = std::max(reach - 1, claim.back());
  }
  for (const int64_t number : path.numbers())
    if (number >= job.start_number && number - job.start_number < most_frames)
      frames.push_back(number - job.start_number);
  return in_order(std::move(frames));
}

[[noreturn]] void refuse(const std::string& objection, std::string_view verb) {
  throw InputError("{}; give --overwrite to {} it, or choose another path", objection, verb);
}

}  // namespace

std::string Survey::text() const {
  std::vector<std::string> parts;
  if (!missing.empty()) parts.push_back(frames_phrase(missing) + " missing");
  if (!damaged.empty()) parts.push_back(frames_phrase(damaged) + " damaged");
  if (!foreign.empty()) parts.push_back(fmt::format("{} foreign ({})", frames_phrase(foreign), objection));
  return join(parts, "; ");
}

Ledger::Ledger(FramePath path, Job job, Frames frames, Replace replace)
    : path_(std::move(path)), job_(std::move(job)), frames_(std::move(frames)), replace_(replace) {
  if (is_video() && path_.numbered()) throw InputError("'{}' is a video, so its name takes no ####", path_.pattern());
  if (!is_video() && !path_.numbered() && frames_.size() > 1)
    throw InputError("'{}' names one file, but there are {} frames; put #### in its name, or choose one with --frames",
                     path_.pattern(), frames_.size());
}

Ledger Ledger::open(const FramePath& path) {
  const std::optional<Claim> claim = read_claim(path);
  const std::optional<Job> job = claim ? read_job(path.pattern(), claim->job) : std::nullopt;
  if (!job)
    throw InputError("the record of '{}' in '{}' is missing or damaged; running its render again restores it",
                     path.pattern(), records_folder(path.pattern()).string());
  return {path, *job, path.numbered() ? united(claim->frames, all_claimed(path, *job)) : claim->frames};
}

std::vector<Piece> Ledger::pieces(const Frames& frames) const {
  std::vector<Piece> all;
  if (!is_video()) {
    for (const int64_t frame : frames) all.push_back({path_.at(frame + job_.start_number), {frame}});
    return all;
  }
  for (const Frames& segment : segments_of(frames_))
    if (std::ranges::any_of(segment, [&](int64_t frame) { return holds(frames, frame); }))
      all.push_back({segments_folder() /
                         fmt::format("{:08}-{:08}{}", segment.front(), segment.back(), extension_of(path_.pattern())),
                     segment});
  return all;
}

Standing Ledger::standing(const Piece& piece) const {
  // Records are written before their files and removed after them, so looking in this order is safe beside a writer.
  if (!present(piece.file)) return Standing::missing;
  try {
    const std::optional<Record> record = read_record(piece.file);
    const bool known = record ? record->job == job_.fingerprint && record->frames == frames_text(piece.frames)
                              : present(record_path(piece.file));
    const bool ours = known && fs::is_regular_file(piece.file);
    if (ours && record && record->fits(piece.file)) return Standing::whole;
    const Standing found = ours && !is_anothers(piece.file) ? Standing::damaged : Standing::foreign;
    return present(piece.file) ? found : Standing::missing;
  } catch (const InputError&) {
    if (present(piece.file)) throw;
    return Standing::missing;
  }
}

std::string Ledger::objection(const Piece& piece) const {
  const std::string name = piece.file.string();
  const std::optional<Record> record = read_record(piece.file);
  if (!record) return fmt::format("'{}' already exists, and throng has no record of writing it", name);
  if (record->job != job_.fingerprint) {
    const std::optional<Job> other = read_job(path_.pattern(), record->job);
    return fmt::format("'{}' is from another job{}{}", name, other ? ": " : "",
                       other ? job_.recipe.differences(other->recipe) : "");
  }
  if (record->frames != frames_text(piece.frames))
    return fmt::format("'{}' holds {}, not {}", name, frames_phrase(parse_frames(record->frames)),
                       frames_phrase(piece.frames));
  return fmt::format("'{}' has been replaced by another program", name);
}

Survey Ledger::survey(const std::vector<Piece>& pieces, std::FILE* messages) const {
  std::vector<Standing> standings(pieces.size());
  Progress progress(messages, "Checking");
  std::atomic<size_t> done = 0;
  parallel_for(pieces.size(), [&](size_t index) {
    standings[index] = standing(pieces[index]);
    progress.update(static_cast<double>(++done) / static_cast<double>(pieces.size()));
  });
  Survey found;
  for (size_t index = 0; index < pieces.size(); ++index) {
    if (standings[index] == Standing::whole) continue;
    if (standings[index] == Standing::foreign && found.foreign.empty()) found.objection = objection(pieces[index]);
    Frames& list =
        *std::array{&found.missing, &found.damaged, &found.foreign}[static_cast<size_t>(standings[index]) - 1];
    list.insert(list.end(), pieces[index].frames.begin(), pieces[index].frames.end());
  }
  return found;
}

Frames Ledger::work(const std::vector<Piece>& pieces, std::FILE* messages) const {
  Frames all;
  for (const Piece& piece : pieces) {
    std::error_code error;
    if (const fs::file_status status = fs::status(piece.file, error);
        fs::exists(status) && !fs::is_regular_file(status))
      throw InputError("cannot write '{}': it is not a plain file", piece.file.string());
    all.insert(all.end(), piece.frames.begin(), piece.frames.end());
  }
  if (replace_ == Replace::everything) return all;
  const Survey found = survey(pieces, messages);
  if (!found.foreign.empty() && replace_ == Replace::nothing) refuse(found.objection, "replace");
  if (!found.damaged.empty())
    note(messages, fmt::format("'{}' has {} damaged; what is replaced is kept in '{}'", path_.pattern(),
                               frames_phrase(found.damaged), damaged_folder(pieces[0].file).string()));
  return found.wanting();
}

bool Ledger::owns(const Claim& claim) const {
  return claim.job == job_.fingerprint && (path_.numbered() || claim.frames == frames_);
}

void Ledger::refuse_strangers() const {
  if (const std::optional<Claim> claim = read_claim(path_); replace_ != Replace::nothing || (claim && owns(*claim)))
    return;
  std::vector<Path> files;
  if (path_.numbered())
    for (const int64_t number : path_.numbers()) files.push_back(path_.at(number));
  if (is_video())
    for (const std::string& name : names_in(segments_folder()))
      if (present(record_path(segments_folder() / name))) files.push_back(segments_folder() / name);
  for (const Path& file : files) {
    const std::optional<Record> record = read_record(file);
    const bool stranger = record ? record->job != job_.fingerprint : !present(record_path(file));
    if (stranger && present(file)) refuse(objection({file, {}}), "render over or beside");
  }
}

void Ledger::claim() const {
  refuse_strangers();
  write_claim(path_, job_, frames_);
}

void Ledger::commit(PendingFile& file, const Frames& frames, const media::Grade& grade) const {
  const Piece piece{file.target(), frames};
  if (const std::optional<Claim> claim = read_claim(path_); claim && !owns(*claim))
    throw WorkError("another job has begun to write '{}', so this one stops", path_.pattern());
  const Standing old = replace_ == Replace::everything ? Standing::missing : standing(piece);
  if (old == Standing::whole) return;
  if (old == Standing::foreign && replace_ == Replace::nothing) throw WorkError("{}", objection(piece));
  try {
    if (old == Standing::damaged) set_aside(piece.file);
  } catch (const std::runtime_error&) {
    if (present(piece.file) && standing(piece) != Standing::whole) throw;
  }
  try {
    commit_with_record(file, job_.fingerprint, frames, grade);
  } catch (const std::runtime_error&) {
    if (!file.swept() || standing(piece) != Standing::whole) throw;
  }
}

void Ledger::sweep(const std::vector<Piece>& pieces) {
  std::vector<Path> targets;
  for (const Piece& piece : pieces) targets.insert(targets.end(), {piece.file, record_path(piece.file)});
  sweep_drafts(targets);
}

}  // namespace throng::job
