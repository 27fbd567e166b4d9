#include "render/testcard.h"

#include "base/parallel.h"
#include "render/lattice.h"
#include "render/lettering.h"

namespace throng::render {
namespace {

// Seconds for the sweep to cross a screen.
constexpr double sweep_time = 2;

// Lines of longitude and latitude, which run unbroken from screen to screen if the layout matches the venue.
class Graticule {
 public:
  Graticule(const layout::Panel& panel, const Rect& area)
      : to_plane_(panel.window.origin - panel.at),
        angular_(panel.projection->grain().angle > 0),
        nodes_({area.origin + to_plane_, area.size}, 2, [&](Int2 node) {
          const layout::Sight sight = panel.projection->sight(node);
          return Vec3(angular_ ? glm::normalize(sight.direction) : sight.origin);
        }) {}

  // How much of a pixel the lines cover: all of them, and those straight ahead and on the horizon.
  Vec2 cover(Int2 pixel) const {
    const Vec2 here = coordinates(pixel, {0, 0});
    const auto change = [&](Vec2 offset) {
      const Vec2 step = coordinates(pixel, offset) - here;
      return step - glm::round(step);
    };
    const Vec2 per_pixel = glm::sqrt(change({1, 0}) * change({1, 0}) + change({0, 1}) * change({0, 1})) + 1e-9F;
    const Vec2 near =
        glm::clamp(1.3F - glm::abs(here - glm::round(here)) / per_pixel, 0.0F, 1.0F) * glm::step(per_pixel, Vec2(0.2F));
    const Vec2 central = near * glm::step(glm::abs(here), Vec2(0.5F));
    return {std::max(near.x, near.y), std::max(central.x, central.y)};
  }

 private:
  // In tens of degrees, or on a strip without perspective in metres.
  Vec2 coordinates(Int2 pixel, Vec2 offset) const {
    const Vec3 at = nodes_.at(pixel + to_plane_, offset);
    if (!angular_) return {std::abs(at.x) > std::abs(at.z) ? at.x : at.z, at.y};
    return Vec2(std::atan2(at.x, -at.z), std::atan2(at.y, std::sqrt(at.x * at.x + at.z * at.z))) / radians(10);
  }

  Int2 to_plane_;
  bool angular_;
  PixelLattice<Vec3> nodes_;
};

class Card {
 public:
  Card(const layout::Screen& screen, int64_t frame, double time)
      : size_(screen.size),
        side_(std::min(size_.x, size_.y)),
        bars_(testcard_bar_area(size_)),
        ramp_{{bars_.origin.x, bars_.end().y}, {bars_.size.x, bars_.size.y / 2}},
        sweep_(static_cast<int>(std::fmod(time / sweep_time, 1.0) * size_.x)) {
    for (size_t bar = 0; bar < colors_.size(); ++bar) colors_[bar] = hex_color(testcard_bars[bar]);
    const auto add_line = [&](const std::string& text, float height, float down) {
      lines_.emplace_back(text, Int2(size_.x / 2, static_cast<float>(size_.y) / 2 + down * static_cast<float>(side_)),
                          Int2(size_.x * 3 / 4, height * static_cast<float>(side_)));
    };
    add_line(screen.name, 0.11F, -0.25F);
    add_line(fmt::format("{}x{}", size_.x, size_.y), 0.06F, -0.12F);
    add_line(fmt::format("{:06}", frame), 0.06F, 0.36F);
  }

  Rgb color(Int2 pixel, Vec2 graticule) const {
    const Int2 rim = glm::min(pixel, size_ - 1 - pixel);
    // One pixel wide, so a processor that crops or scales shows at once.
    if (std::min(rim.x, rim.y) == 0) return Rgb(1);
    if (bars_.contains(pixel))
      return colors_[static_cast<size_t>(pixel.x - bars_.origin.x) * colors_.size() / bars_.size.x];
    if (ramp_.contains(pixel))
      return Rgb(linear_from_srgb(static_cast<float>(pixel.x - ramp_.origin.x) / static_cast<float>(ramp_.size.x)));
    for (const Lettering& line : lines_)
      if (line.area().contains(pixel)) return Rgb(line.inked(pixel) ? 1 : 0);
    if (pixel.x >= sweep_ && pixel.x <= sweep_ + side_ / 100) return {1, 0.35F, 0};

    const bool grid = pixel.x % 100 == 0 || pixel.y % 100 == 0;
    Rgb light((pixel.x / 100 + pixel.y / 100) % 2 == 0 ? 0.015F : 0.025F);
    light = glm::mix(grid ? Rgb(0.12F) : light, Rgb(0.05F, 0.35F, 0.6F), graticule.x);
    light = glm::mix(light, Rgb(0.9F, 0.75F, 0.05F), graticule.y);
    const float off_circle =
        std::abs(glm::length(Vec2(pixel) + 0.5F - 0.5F * Vec2(size_)) - 0.46F * static_cast<float>(side_));
    return glm::mix(light, Rgb(0.8F), saturate(1.5F - off_circle));
  }

 private:
  Int2 size_;
  int side_;
  Rect bars_;
  Rect ramp_;
  int sweep_;
  std::array<Rgb, testcard_bars.size()> colors_{};
  std::vector<Lettering> lines_;
};

}  // namespace

Rect testcard_bar_area(Int2 screen_size) {
  const int side = std::min(screen_size.x, screen_size.y);
  const Int2 size(std::min(screen_size.x * 7 / 10, 2 * side), side * 16 / 100);
  return {{(screen_size.x - size.x) / 2, screen_size.y / 2 + side / 25}, size};
}

void draw_testcard(const Target& target, int64_t frame, double time) {
  const layout::Screen& screen = *target.screen;
  const Card card(screen, frame, time);
  for (const layout::Panel& panel : screen.panels) {
    const Rect area = panel.area().within(target.area);
    if (area.empty()) continue;
    parallel_chunks(area.size.y, 64, [&](size_t begin, size_t end) {
      const Rect band{area.origin + Int2(0, begin), {area.size.x, end - begin}};
      const Graticule graticule(panel, band);
      for (int y = band.origin.y; y < band.end().y; ++y)
        for (int x = band.origin.x; x < band.end().x; ++x)
          if (!screen.hides({{x, y}, {1, 1}}))
            target.image->add(Int2(x, y) - target.area.origin, {card.color({x, y}, graticule.cover({x, y})), 1});
    });
  }
}

}  // namespace throng::render
