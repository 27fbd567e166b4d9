#include "job/output.h"

#include "media/image_file.h"
#include "media/video.h"

namespace throng::job {
namespace {

class Sequence final : public Output {
 public:
  Sequence(const Path& path, const Plan& plan, bool linear) : path_(path), linear_(linear) {
    path_.prepare(plan.frames, plan.overwrite);
  }

  void write(Picture& picture) override {
    const Path file = path_.at(picture.frame());
    if (linear_) return media::write_exr(file, picture.linear());
    media::write_png(file, picture.linear().size, picture.display());
  }

 private:
  FramePath path_;
  bool linear_;
};

class Video final : public Output {
 public:
  Video(const Path& path, const Plan& plan)
      : path_(path), folder_(path.string() + ".segments"), format_{plan.size, plan.fps}, last_(plan.frames.back()) {
    if (FramePath(path).numbered()) throw InputError("'{}' is a video, so its name takes no ####", path.string());
    media::check_video(path, format_);
    FramePath(path).prepare({0}, plan.overwrite);
  }

  void write(Picture& picture) override {
    if (!segment_) {
      segments_.push_back(folder_ / fmt::format("{:08}.mp4", picture.frame()));
      std::filesystem::create_directories(folder_);
      segment_.emplace(segments_.back(), format_);
    }
    segment_->add(picture.display());
    // Cuts fall on a fixed grid, wherever the range begins.
    if (picture.frame() == last_ || (picture.frame() + 1) % segment_frames == 0) {
      segment_->finish();
      segment_.reset();
    }
    if (picture.frame() == last_) join();
  }

 private:
  static constexpr int64_t segment_frames = 60;

  void join() const {
    media::join_segments(segments_, path_, format_.rate);
    std::error_code ignored;
    for (const Path& segment : segments_) std::filesystem::remove(segment, ignored);
    std::filesystem::remove(folder_, ignored);
  }

  Path path_;
  Path folder_;
  media::VideoFormat format_;
  int64_t last_;
  std::vector<Path> segments_;
  std::optional<media::SegmentWriter> segment_;
};

}  // namespace

const std::vector<uint8_t>& Picture::display() {
  if (display_.empty()) display_ = media::display_bytes(image_, grade_);
  return display_;
}

std::unique_ptr<Output> Output::open(const Path& path, const Plan& plan) {
  const std::string extension = lowercase(path.extension().string());
  if (extension == ".png" || extension == ".exr") return std::make_unique<Sequence>(path, plan, extension == ".exr");
  if (extension == ".mp4") return std::make_unique<Video>(path, plan);
  throw InputError("cannot write '{}': its extension must be .png, .exr or .mp4", path.string());
}

}  // namespace throng::job
