#pragma once

#include "base/pending.h"
#include "job/frame_path.h"
#include "job/picture.h"
#include "job/recipe.h"

// What throng notes about its files, in the folder .throng beside them. Each note is a file of its own that is only
// ever replaced whole, so machines that share the folder need no locks. A reader returns nothing for a note that is
// missing or damaged, and throws InputError for one from a later release.
namespace throng::job {

// What makes one output's files, and what they then need to be checked, joined or encoded again.
struct Job {
  Recipe recipe;
  Rate fps;
  // Of frame 0.
  std::optional<std::string> timecode;
  // The number in the name of frame 0's file.
  int64_t start_number = 0;
  Picture picture;
  std::string fingerprint = recipe.fingerprint();
  std::optional<Path> audio{};

  std::optional<media::Timecode> timecode_of(int64_t frame) const;
  // Of a video of these frames. Throws InputError if the soundtrack is not what it was.
  media::VideoTags tags(const Frames& frames) const;
};

// As it is in a recipe. Throws InputError.
std::string audio_checksum(const Path& file);

// About one file.
struct Record {
  std::string job;
  std::string frames;
  uint64_t bytes = 0;
  std::string checksum;
  // Linear frames do not have it in their pixels. It is written as a scene's `grade` is.
  std::string grade;

  bool fits(const Path& file) const;
};

// Frames of an output that a job has set out to make.
struct Claim {
  std::string job;
  Frames frames;
};

Path records_folder(const Path& file);

Path record_path(const Path& file);
std::optional<Record> read_record(const Path& file);
// Notes the finished draft and then commits it, so that there is never a file of throng's without a record.
void commit_with_record(PendingFile& file, const std::string& job, const Frames& frames, const media::Grade& grade);

std::optional<Job> read_job(const Path& file, const std::string& fingerprint);

// The latest one.
std::optional<Claim> read_claim(const FramePath& output);
std::vector<Frames> read_all_claimed(const FramePath& output, const std::string& job);
void write_claim(const FramePath& output, const Job& job, const Frames& frames);
// The claimed outputs that a path names, if need be with a name in place of {screen}.
std::vector<FramePath> claimed_outputs(const std::string& path);
// Throws the InputError for a path that names none.
[[noreturn]] void refuse_unclaimed(const std::string& path);

}  // namespace throng::job
