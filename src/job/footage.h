#pragma once

#include "job/ledger/ledger.h"
#include "media/video_reader.h"

namespace throng::job {

// Frames to be read back from image files or videos. Throws InputError.
class Footage {
 public:
  explicit Footage(std::vector<Piece> pieces);
  // Whoever wrote it. A sequence's frames are the numbers in its names; those of a video or an image count from 0.
  static Footage at(const FramePath& path);

  const std::vector<Piece>& pieces() const { return pieces_; }
  const Frames& frames() const { return frames_; }
  const Path& file_of(int64_t frame) const { return piece_of(pieces_, frame).file; }
  media::Still read(int64_t frame);

 private:
  std::vector<Piece> pieces_;
  Frames frames_;
  std::unique_ptr<media::VideoReader> reader_;
  // The frame that the reader comes to next.
  const Piece* reading_ = nullptr;
  size_t position_ = 0;
};

}  // namespace throng::job
