#pragma once

#include <map>

#include "config/table.h"
#include "layout/layout.h"
#include "render/paint.h"

namespace throng::job {

// An image or a flat color on a screen, which the tone curve does not touch.
struct Overlay {
  config::Place place;
  std::optional<Path> image;
  std::optional<Rgb> color;
  std::vector<std::string> screens;
  Vec2 center{0.5F};
  std::optional<float> width;
  float opacity = 1;
  double from = 0;
  std::optional<double> until;
  double fade = 0;
  bool behind = false;

  void describe(config::Table& table);
  float opacity_at(double time) const;
};
using OverlayPlans = std::vector<config::Named<Overlay>>;

// Their images, read once for all frames.
class Overlays {
 public:
  // `scale` is that of the layout. Throws InputError.
  Overlays(const OverlayPlans& plans, const layout::Layout& layout, double scale);

  // Gives each target the passes that hold them. Their times are not heeded, only their opacities.
  void paint(const OverlayPlans& plans, std::span<const render::Target> targets);

 private:
  struct Sprite {
    Int2 size{0};
    std::vector<Vec4> pixels;
  };

  // At its size on a screen, or on one eye's half of it.
  const Sprite& sprite(size_t index, const Overlay& overlay, const layout::Screen& screen);
  void paint(size_t index, const Overlay& overlay, const render::Target& target, std::span<Vec4> pass);

  double scale_;
  std::vector<media::Image> images_;
  std::map<std::pair<size_t, std::string>, Sprite> sprites_;
};

}  // namespace throng::job
