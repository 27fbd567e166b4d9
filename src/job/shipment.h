#pragma once

#include <cstdio>
#include <functional>

#include "job/framing.h"
#include "job/output.h"

namespace throng::job {

// What the command line says about the files, as it was typed.
struct OutputOptions {
  std::vector<std::string> paths;
  std::vector<std::string> deliveries;
  std::optional<std::string> frames;
  std::optional<std::string> scale;
  std::optional<std::string> screen;
  std::optional<std::string> crop;
  std::optional<std::string> timecode;
  std::optional<std::string> start_number;
  bool overwrite = false;

  double scale_factor() const;
};

// The way from a frame's images to all of a job's files.
class Shipment {
 public:
  using Report = std::function<void(double)>;
  // Adds a frame to the framing's images, which start black and clear, and returns its grade.
  using Painter = std::function<media::Grade(int64_t frame, std::vector<media::Image>& images, const Report& report)>;

  // Checks that every file can be written, and throws InputError if not. `clear` is whether the background is
  // transparent.
  Shipment(const OutputOptions& options, const Framing& framing, const Frames& frames, Rate fps, bool clear);

  // Each frame is written while the next is painted. Remarks and progress go to `messages`, unless it is null.
  void run(const Painter& painter, std::FILE* messages);

 private:
  // A picture that one or more outputs want.
  struct Print {
    // A part of the framing, or else the whole.
    std::optional<size_t> alone;
    media::PixelFormat format;
    std::vector<std::unique_ptr<Output>> outputs;
  };

  void add_output(const OutputOptions& options, Output::Plan plan, std::optional<size_t> alone, bool clear);

  const Framing& framing_;
  const Frames& frames_;
  std::vector<Print> prints_;
  std::vector<std::string> remarks_;
  // Every file's name, up to its frame number.
  std::vector<Path> taken_;
};

}  // namespace throng::job
