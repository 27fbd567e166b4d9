#include "job/output.h"

#include "job/ledger/joiner.h"
#include "job/progress.h"
#include "media/image_file.h"

namespace throng::job {
namespace {

class Sequence final : public Output {
 public:
  Sequence(const Plan& plan, std::FILE* messages)
      : Output(plan.ledger),
        delivery_(plan.delivery),
        pieces_(ledger().pieces(plan.shard.value_or(ledger().frames()))) {
    if (!pieces_.empty()) prepare_to_write(pieces_.back().file);
    set_work(ledger().work(pieces_, messages));
    ledger().refuse_strangers();
  }

  void write(int64_t frame, const media::Pixels& pixels, const media::Grade& grade) override {
    const Path path = ledger().pieces({frame})[0].file;
    const std::string bytes = media::encode_image(
        path, pixels, dynamic_cast<const media::SequenceDelivery&>(*delivery_), ledger().job().timecode_of(frame));
    PendingFile file(path);
    file.append(bytes);
    ledger().commit(file, {frame}, grade);
  }

  void finish(std::FILE* /*messages*/) override { Ledger::sweep(pieces_); }

 private:
  DeliveryPtr delivery_;
  std::vector<Piece> pieces_;
};

// A run given some segments of a video that is under way, as `verify` lists them, fills those in. It does not put a
// short video in the long one's place.
Ledger widened(const Ledger& ledger) {
  const std::optional<Claim> claim = read_claim(ledger.path());
  if (!claim || claim->job != ledger.job().fingerprint || claim->frames == ledger.frames()) return ledger;
  const Ledger whole(ledger.path(), ledger.job(), claim->frames, ledger.replace());
  const std::vector<Frames> segments = segments_of(claim->frames);
  const std::vector<Frames> mine = segments_of(ledger.frames());
  const std::vector<Piece> others = whole.pieces(without(claim->frames, ledger.frames()));
  const bool under_way =
      std::ranges::any_of(others, [&](const Piece& piece) { return whole.standing(piece) == Standing::whole; });
  return under_way && std::ranges::includes(segments, mine) ? whole : ledger;
}

class Video final : public Output {
 public:
  Video(const Plan& plan, std::FILE* messages)
      : Output(widened(plan.ledger)),
        joiner_(ledger()),
        format_(plan.video_format()),
        shard_(plan.shard.has_value()),
        partial_(ledger().frames() != plan.ledger.frames()),
        pieces_(ledger().pieces(plan.shard.value_or(plan.ledger.frames()))) {
    const Path path = ledger().video().file;
    prepare_to_write(path);
    if (std::filesystem::exists(ledger().segments_folder()) &&
        !std::filesystem::is_directory(ledger().segments_folder()))
      throw InputError("cannot write '{}': '{}' is in the way of its segments", path.string(),
                       ledger().segments_folder().string());
    joined_ = ledger().work({ledger().video()}, messages).empty();
    if (!joined_) set_work(ledger().work(pieces_, messages));
    ledger().refuse_strangers();
    for (const std::string& remark : plan.remarks) note(messages, fmt::format("'{}' {}", path.string(), remark));
  }

  void write(int64_t frame, const media::Pixels& pixels, const media::Grade& /*grade*/) override {
    const Piece& segment = piece_of(pieces_, frame);
    if (joined_ || &segment == overtaken_) return;
    try {
      add(segment, frame, pixels);
    } catch (const std::runtime_error&) {
      // Another process may have finished this segment, or the whole video, and cleared the draft away.
      writer_.reset();
      overtaken_ = &segment;
      const bool swept = file_ && file_->swept() && ledger().standing(segment) == Standing::whole;
      joined_ = joiner_.overtaken();
      if (!joined_ && !swept) throw;
    }
  }

  void finish(std::FILE* messages) override {
    writer_.reset();
    file_.reset();
    Ledger::sweep(pieces_);
    if (shard_ && !joined_ && !joiner_.overtaken()) return;
    const Survey left = joiner_.finish(messages);
    if (left.wanting().empty()) return;
    const std::string name = ledger().path().pattern();
    if (!partial_) throw WorkError("cannot join '{}': {}", name, left.text());
    note(messages,
         fmt::format("these frames are part of '{}', which is not joined yet: {}. For a video of these alone, "
                     "give their range to throng assemble",
                     name, left.text()));
  }

 private:
  void add(const Piece& segment, int64_t frame, const media::Pixels& pixels) {
    if (frame == segment.frames.front()) {
      make_folder_for(segment.file);
      writer_.emplace(file_.emplace(segment.file), format_);
    }
    writer_->add(pixels);
    if (frame != segment.frames.back()) return;
    writer_->finish();
    writer_.reset();
    ledger().commit(*file_, segment.frames);
  }

  Joiner joiner_;
  media::VideoFormat format_;
  bool shard_;
  bool partial_;
  bool joined_ = false;
  std::vector<Piece> pieces_;
  const Piece* overtaken_ = nullptr;
  std::optional<PendingFile> file_;
  std::optional<media::SegmentWriter> writer_;
};

}  // namespace

std::unique_ptr<Output> Output::open(const Plan& plan, std::FILE* messages) {
  if (plan.video_format().delivery) return std::make_unique<Video>(plan, messages);
  return std::make_unique<Sequence>(plan, messages);
}

}  // namespace throng::job
