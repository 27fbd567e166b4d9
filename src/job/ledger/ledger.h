#pragma once

#include <cstdio>

#include "job/ledger/records.h"

namespace throng::job {

// A file and the frames that it holds: a frame of a sequence, a segment of a video, or a joined video.
struct Piece {
  Path file;
  Frames frames;
};

// The one that holds the frame, of pieces in order.
inline const Piece& piece_of(const std::vector<Piece>& pieces, int64_t frame) {
  return *std::ranges::partition_point(pieces, [&](const Piece& piece) { return piece.frames.back() < frame; });
}

enum class Standing {
  whole,
  missing,
  damaged,
  // From another job, or not throng's.
  foreign
};

// What may be written over, besides damaged files.
enum class Replace { nothing, foreign, everything };

// Frames that are not whole.
struct Survey {
  Frames missing;
  Frames damaged;
  Frames foreign;
  // Why the first foreign file is so.
  std::string objection;

  Frames wanting() const { return united(united(missing, damaged), foreign); }
  // "frames 3,7 missing; frame 9 damaged".
  std::string text() const;
};

// The files that a job should leave at one output path, set against those that are there.
class Ledger {
 public:
  // `frames` are those of the whole job, before it is sharded.
  Ledger(FramePath path, Job job, Frames frames, Replace replace = Replace::nothing);
  // As the latest job to write there has left it. Throws InputError.
  static Ledger open(const FramePath& path);

  const FramePath& path() const { return path_; }
  const Job& job() const { return job_; }
  const Frames& frames() const { return frames_; }
  Replace replace() const { return replace_; }

  bool is_video() const { return media::names_a_video(path_.pattern()); }
  Piece video() const { return {path_.at(0), frames_}; }
  Path segments_folder() const { return path_.pattern() + ".segments"; }
  // The frames' own files, or the segments that hold them.
  std::vector<Piece> pieces(const Frames& frames) const;

  Standing standing(const Piece& piece) const;
  // Why a piece is foreign.
  std::string objection(const Piece& piece) const;
  Survey survey(const std::vector<Piece>& pieces, std::FILE* messages) const;

  // Those of the pieces' frames that have to be made. Throws InputError if a file that may not be replaced is in the
  // way.
  Frames work(const std::vector<Piece>& pieces, std::FILE* messages) const;
  // Throws InputError if this job's files would be mixed in with others.
  void refuse_strangers() const;
  // From now on the output is this job's, and any other job that is writing there stops.
  void claim() const;
  // Puts a finished draft in place, unless another process has got there first. Throws WorkError.
  void commit(PendingFile& file, const Frames& frames, const media::Grade& grade = {}) const;
  // Clears away what killed runs have left of these finished pieces.
  static void sweep(const std::vector<Piece>& pieces);

 private:
  bool owns(const Claim& claim) const;

  FramePath path_;
  Job job_;
  Frames frames_;
  Replace replace_;
};

}  // namespace throng::job
