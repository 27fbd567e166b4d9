#include "job/output.h"

#include "media/image_file.h"

namespace throng::job {
namespace {

std::optional<media::Timecode> timecode_of(const Output::Plan& plan, int64_t frame) {
  return plan.tags.timecode ? std::optional(plan.tags.timecode->later_by(frame)) : std::nullopt;
}

class Sequence final : public Output {
 public:
  Sequence(Plan plan, Frames frames) : plan_(std::move(plan)) {
    for (int64_t& frame : frames) frame += plan_.start_number;
    plan_.path.prepare(frames, plan_.overwrite);
  }

  void write(int64_t frame, const media::Pixels& pixels) override {
    media::write_image(plan_.path.at(frame + plan_.start_number), pixels,
                       dynamic_cast<const media::SequenceDelivery&>(*plan_.delivery), timecode_of(plan_, frame));
  }

 private:
  Plan plan_;
};

class Video final : public Output {
 public:
  Video(const Plan& plan, const Frames& frames, std::vector<std::string>& remarks)
      : path_(plan.path.at(0)),
        folder_(path_.string() + ".segments"),
        format_{std::dynamic_pointer_cast<const media::VideoDelivery>(plan.delivery), plan.pixels, plan.fps},
        tags_{timecode_of(plan, frames.front()), plan.tags.sphere, plan.tags.stereo},
        last_(frames.back()) {
    if (plan.path.numbered()) throw InputError("'{}' is a video, so its name takes no ####", plan.path.pattern());
    plan.path.prepare({0}, plan.overwrite);
    for (const std::string& remark : media::check_video(path_, format_, tags_))
      remarks.push_back(fmt::format("'{}' {}", path_.string(), remark));
  }

  void write(int64_t frame, const media::Pixels& pixels) override {
    if (!segment_) {
      segments_.push_back(folder_ / fmt::format("{:08}{}", frame, path_.extension().string()));
      std::filesystem::create_directories(folder_);
      segment_.emplace(segments_.back(), format_);
    }
    segment_->add(pixels);
    // Cuts fall on a fixed grid, wherever the range begins.
    if (frame == last_ || (frame + 1) % segment_frames == 0) {
      segment_->finish();
      segment_.reset();
    }
    if (frame == last_) join();
  }

 private:
  static constexpr int64_t segment_frames = 60;

  void join() const {
    media::join_segments(segments_, path_, format_.rate, tags_);
    std::error_code ignored;
    for (const Path& segment : segments_) std::filesystem::remove(segment, ignored);
    std::filesystem::remove(folder_, ignored);
  }

  Path path_;
  Path folder_;
  media::VideoFormat format_;
  media::VideoTags tags_;
  int64_t last_;
  std::vector<Path> segments_;
  std::optional<media::SegmentWriter> segment_;
};

}  // namespace

std::unique_ptr<Output> Output::open(const Plan& plan, const Frames& frames, std::vector<std::string>& remarks) {
  if (dynamic_cast<const media::VideoDelivery*>(plan.delivery.get()) != nullptr)
    return std::make_unique<Video>(plan, frames, remarks);
  return std::make_unique<Sequence>(plan, frames);
}

}  // namespace throng::job
