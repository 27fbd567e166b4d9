#pragma once

#include "live/performance.h"
#include "live/refiner.h"

namespace throng::live {

// How many pixels a moving picture can afford.
class Budget {
 public:
  static constexpr double fewest_pixels = 60'000;
  // From one picture to the next: under the first there is time for more pixels, and over the second for fewer.
  static constexpr double easy_seconds = 0.055;
  static constexpr double hard_seconds = 0.08;

  double pixels() const;
  // Told how long the steps and the picture took, and how many pixels that had.
  void spent(double seconds, size_t pixels_made);

 private:
  int level_ = 0;
  int easy_run_ = 0;
};

// Makes the pictures of a performance.
class Viewer {
 public:
  explicit Viewer(Bulletin& pictures) : pictures_(pictures), refiner_(pictures) {}

  // Also for each new performance. Throws InputError, and then nothing has changed.
  void look_at(const Performance& performance, const Look& look);
  const Look& look() const { return look_; }
  // Through a point of the picture.
  std::optional<render::Ray> ray(Performance& performance, Vec2 share) const;

  // Posts a quick picture, and if it is to stay, goes on to refine it. `other_seconds` were spent since the last.
  void show(Performance& performance, int64_t ticket, bool stays, double other_seconds);
  Refiner& refiner() { return refiner_; }

 private:
  std::optional<stage::Camera> free_camera(Performance& performance) const;

  Bulletin& pictures_;
  Refiner refiner_;
  Look look_;
  Budget budget_;
  std::shared_ptr<const layout::LayoutPlan> layout_;
  std::unique_ptr<Easel> whole_;
  std::unique_ptr<Easel> quick_;
  double quick_pixels_ = 0;
  std::unique_ptr<render::Renderer> renderer_;
};

}  // namespace throng::live
