#pragma once

#include <chrono>
#include <cstdio>
#include <functional>

#include "job/order.h"

namespace throng::job {

// The way from a frame's images to all of a job's files.
class Shipment {
 public:
  using Report = std::function<void(double)>;
  // Adds a frame to the images of the picture's parts, which start black and clear, and returns its grade.
  using Painter = std::function<media::Grade(int64_t frame, std::span<media::Image> images, const Report& report)>;

  // Finds what is left to do, and throws InputError unless all of it can be written. Notes and progress go to
  // `messages`, unless it is null.
  Shipment(const OutputOptions& options, Order order, std::FILE* messages);

  // The frames that run() will paint.
  const Frames& work() const { return work_; }
  // Whether any output has room for them.
  bool keeps_passes() const;
  // Each frame is written while the next is painted. `verb` is for the summary.
  void run(const Painter& painter, std::string_view verb);

 private:
  // A picture that one or more outputs want.
  struct Print {
    // The first of the order's parts that it shows.
    size_t first_part;
    Picture picture;
    media::PixelFormat format;
    std::vector<std::unique_ptr<Output>> outputs;
  };

  void add_output(const Output::Plan& plan);
  void paint_all(const Painter& painter);

  Order order_;
  std::FILE* messages_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Frames work_;
  size_t done_before_ = 0;
  // Whether any output is image files.
  bool stills_ = false;
  std::vector<Print> prints_;
};

}  // namespace throng::job
