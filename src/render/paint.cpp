#include "render/paint.h"

#include <deque>

#include "base/parallel.h"
#include "base/phases.h"
#include "render/glow.h"
#include "render/tally.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

// The part of one panel that a target wants. Areas are in the projection's plane.
class Piece {
 public:
  Piece(const Target& target, const layout::Panel& panel, const Brush& brush, const Glow& glow)
      : target_(target),
        panel_(panel),
        lights_(brush.lights),
        to_screen_(panel.at - panel.window.origin),
        wanted_(panel.area().within(target.area)) {
    wanted_.origin -= to_screen_;
    // A strip without perspective is taken to be seen from as far away as it is high.
    const double angle = panel.projection->grain().angle;
    const float radius = radians(glow.radius) * static_cast<float>(angle > 0 ? 1 / angle : panel.window.size.y);
    if (glow.strength > 0) glow_.emplace(radius, wanted_);
    for (const media::Pass& pass : brush.passes) {
      Plane& plane = planes_.emplace_back();
      plane.values = target.image->pass(pass);
      // Alpha glows, so mattes must too if they are to sum to it.
      if (glow_ && pass.kind == media::Pass::Kind::cover) plane.glow.emplace(radius, wanted_);
      if (pass.kind == media::Pass::Kind::light) glow_pass_ = target.image->pass(glow_pass());
    }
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

  void add_tile(const Rect& tile, std::span<const Vec4> values, float weight) {
    const auto next = [&] { return std::exchange(values, values.subspan(tile.area())).first(tile.area()); };
    if (lights_) {
      const std::span<const Vec4> colors = next();
      if (glow_) glow_->add(tile, colors);
      visit(tile, [&](Int2 pixel, Int2 at) { target_.image->add(at, colors[tile.index(pixel)] * weight); });
    }
    for (Plane& plane : planes_) {
      const std::span<const Vec4> own = next();
      if (plane.glow) plane.glow->add(tile, own);
      visit(tile, [&](Int2 pixel, Int2 at) {
        Vec4& value = plane.values[target_.image->bounds().index(at)];
        value = lights_ ? value + own[tile.index(pixel)] * weight : own[tile.index(pixel)];
      });
    }
  }

  void add_glow(float weight) {
    if (!glow_) return;
    spread(*glow_, weight, [&](Int2 at, Vec4 light) {
      target_.image->add(at, light);
      if (!glow_pass_.empty()) glow_pass_[target_.image->bounds().index(at)] += light;
    });
    for (Plane& plane : planes_)
      if (plane.glow)
        spread(*plane.glow, weight,
               [&](Int2 at, Vec4 cover) { plane.values[target_.image->bounds().index(at)] += cover; });
  }

 private:
  struct Plane {
    std::span<Vec4> values;
    std::optional<GlowGrid> glow;
  };

  // Calls each(pixel, place in the image) on those of an area that are wanted and not hidden.
  template <typename Each>
  void visit(Rect area, const Each& each) const {
    const layout::Screen& screen = *target_.screen;
    const bool masked = screen.round || !screen.cutouts.empty();
    area = area.within(wanted_);
    for (int y = area.origin.y; y < area.end().y; ++y) {
      for (int x = area.origin.x; x < area.end().x; ++x) {
        const Int2 on_screen = Int2(x, y) + to_screen_;
        if (!masked || !screen.hides({on_screen, {1, 1}})) each(Int2(x, y), on_screen - target_.area.origin);
      }
    }
  }

  template <typename Add>
  void spread(GlowGrid& glow, float weight, const Add& add) const {
    glow.spread();
    run_chunks(wanted_.size.y, 16, [&](size_t begin, size_t end) {
      visit({wanted_.origin + Int2(0, begin), {wanted_.size.x, end - begin}},
            [&](Int2 pixel, Int2 at) { add(at, glow.at(pixel) * weight); });
    });
  }

  const Target& target_;
  const layout::Panel& panel_;
  bool lights_;
  Int2 to_screen_;
  Rect wanted_;
  std::optional<GlowGrid> glow_;
  std::deque<Plane> planes_;
  std::span<Vec4> glow_pass_;
};

}  // namespace

void paint(std::span<const Target> targets, const Brush& brush, const Glow& glow, float weight, const Report& report) {
  const InPhase phase(Phase::tracing);
  std::deque<Piece> pieces;
  std::vector<std::pair<Piece*, Rect>> tiles;
  for (const Target& target : targets) {
    for (const layout::Panel& panel : target.screen->panels) {
      if (panel.area().within(target.area).empty()) continue;
      pieces.emplace_back(target, panel, brush, glow);
    }
  }
  // Many threads need more tiles to share, though each tile then spends more of its time on its rim.
  constexpr size_t least_each = 8;
  constexpr int least_side = 24;
  for (Int2 size = brush.tile_size; tiles.size() < least_each * thread_count(); size[size.x > size.y ? 0 : 1] /= 2) {
    tiles.clear();
    for (Piece& piece : pieces)
      for (const Rect& tile : piece.tiles(size)) tiles.emplace_back(&piece, tile);
    if (std::max(size.x, size.y) < 2 * least_side) break;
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
