#include "job/footage.h"

#include "media/image_file.h"

namespace throng::job {

Footage::Footage(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
  for (const Piece& piece : pieces_) frames_.insert(frames_.end(), piece.frames.begin(), piece.frames.end());
}

Footage Footage::at(const FramePath& path) {
  std::vector<Piece> pieces;
  if (path.numbered()) {
    for (const int64_t number : path.numbers()) pieces.push_back({path.at(number), {number}});
  } else if (std::filesystem::is_regular_file(path.at(0))) {
    const int64_t count = media::names_a_video(path.at(0)) ? media::count_video_frames(path.at(0)) : 1;
    if (count == 0) throw InputError("cannot read '{}': it has no frames", path.pattern());
    pieces.push_back({path.at(0), from_to(0, count - 1)});
  }
  if (pieces.empty()) throw InputError("there is no file {}'{}'", path.numbered() ? "like " : "", path.pattern());
  return Footage(pieces);
}

media::Still Footage::read(int64_t frame) {
  const Piece& piece = piece_of(pieces_, frame);
  if (!media::names_a_video(piece.file)) return media::read_image(piece.file);
  const auto wanted = static_cast<size_t>(std::ranges::lower_bound(piece.frames, frame) - piece.frames.begin());
  if (reading_ != &piece || position_ > wanted) {
    reader_ = std::make_unique<media::VideoReader>(piece.file);
    reading_ = &piece;
    position_ = 0;
  }
  while (position_++ < wanted) reader_->skip();
  std::optional<media::Still> still = reader_->next();
  if (!still) throw InputError("cannot read '{}': it ends before frame {}", piece.file.string(), frame);
  return std::move(*still);
}

}  // namespace throng::job
