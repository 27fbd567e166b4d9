#include "render/paint.h"

#include <deque>

#include "render/glow.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

// The part of one panel that a target wants. Areas are in the projection's plane.
class Piece {
 public:
  Piece(const Target& target, const layout::Panel& panel, const Glow& glow)
      : target_(target),
        panel_(panel),
        to_screen_(panel.at - panel.window.origin),
        wanted_(panel.area().within(target.area)) {
    wanted_.origin -= to_screen_;
    if (glow.strength == 0) return;
    // A strip without perspective is taken to be seen from as far away as it is high.
    const double angle = panel.projection->grain().angle;
    glow_.emplace(radians(glow.radius) * static_cast<float>(angle > 0 ? 1 / angle : panel.window.size.y), wanted_);
  }

  const layout::Projection& projection() const { return *panel_.projection; }

  // Down each column in turn: a panorama's bodies stay in the cache that way.
  std::vector<Rect> tiles(Int2 size) const {
    const Rect traced = glow_ ? glow_->sources() : wanted_;
    std::vector<Rect> all;
    for (int x = traced.origin.x; x < traced.end().x; x += size.x) {
      for (int y = traced.origin.y; y < traced.end().y; y += size.y) {
        const Rect tile = Rect{{x, y}, size}.within(traced);
        const Rect felt = tile.grown(glow_ ? glow_->reach() : 0).within(wanted_);
        if (!felt.empty() && !target_.screen->hides({felt.origin + to_screen_, felt.size})) all.push_back(tile);
      }
    }
    return all;
  }

  void add_tile(const Rect& tile, const std::vector<Vec4>& colors, float weight) {
    if (glow_) glow_->add(tile, colors);
    add(tile.within(wanted_), [&](Int2 pixel) { return colors[tile.index(pixel)] * weight; });
  }

  void add_glow(float weight) {
    if (!glow_) return;
    glow_->spread();
    run_chunks(wanted_.size.y, 16, [&](size_t begin, size_t end) {
      add({wanted_.origin + Int2(0, begin), {wanted_.size.x, end - begin}},
          [&](Int2 pixel) { return glow_->at(pixel) * weight; });
    });
  }

 private:
  template <typename Light>
  void add(const Rect& area, const Light& light) const {
    const layout::Screen& screen = *target_.screen;
    const bool masked = screen.round || !screen.cutouts.empty();
    for (int y = area.origin.y; y < area.end().y; ++y) {
      for (int x = area.origin.x; x < area.end().x; ++x) {
        const Int2 on_screen = Int2(x, y) + to_screen_;
        if (!masked || !screen.hides({on_screen, {1, 1}}))
          target_.image->add(on_screen - target_.area.origin, light(Int2(x, y)));
      }
    }
  }

  const Target& target_;
  const layout::Panel& panel_;
  Int2 to_screen_;
  Rect wanted_;
  std::optional<GlowGrid> glow_;
};

}  // namespace

void paint(std::span<const Target> targets, const Brush& brush, const Glow& glow, float weight, const Report& report) {
  std::deque<Piece> pieces;
  std::vector<std::pair<Piece*, Rect>> tiles;
  for (const Target& target : targets) {
    for (const layout::Panel& panel : target.screen->panels) {
      if (panel.area().within(target.area).empty()) continue;
      Piece& piece = pieces.emplace_back(target, panel, glow);
      for (const Rect& tile : piece.tiles(brush.tile_size)) tiles.emplace_back(&piece, tile);
    }
  }
  std::atomic<size_t> done = 0;
  run_tasks(tiles.size(), [&](size_t index) {
    const auto& [piece, tile] = tiles[index];
    piece->add_tile(tile, brush.render(piece->projection(), tile), weight * (1 - glow.strength));
    if (report) report(static_cast<double>(++done) / static_cast<double>(tiles.size()));
  });
  for (Piece& piece : pieces) piece.add_glow(weight * glow.strength);
}

}  // namespace throng::render
