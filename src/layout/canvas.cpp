#include "layout/canvas.h"

#include "layout/screen_plan.h"

namespace throng::layout {
namespace {

// The widest that codecs and graphics cards commonly take.
constexpr int usual_widest = 16384;

std::string text_of(const Rect& area) {
  return fmt::format("{}x{}+{}+{}", area.size.x, area.size.y, area.origin.x, area.origin.y);
}

Int2 first_free(const std::vector<const Screen*>& placed, Int2 size, int least_y, int widest) {
  std::vector<Int2> corners{{0, least_y}};
  for (const Screen* other : placed) {
    const Rect taken = other->on_canvas();
    corners.insert(corners.end(),
                   {{taken.end().x, taken.origin.y}, {taken.origin.x, taken.end().y}, {0, taken.end().y}});
  }
  std::ranges::sort(corners, [](Int2 a, Int2 b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
  // The corner below them all is always free.
  return *std::ranges::find_if(corners, [&](Int2 corner) {
    return corner.y >= least_y && (corner.x == 0 || corner.x + size.x <= widest) &&
           std::ranges::all_of(placed,
                               [&](const Screen* other) { return other->on_canvas().within({corner, size}).empty(); });
  });
}

}  // namespace

Int2 pack(std::vector<Screen>& screens, std::optional<Int2> fixed) {
  std::vector<const Screen*> placed;
  for (const Screen& screen : screens) {
    if (!screen.at) continue;
    for (const Screen* other : placed)
      if (!other->on_canvas().within(screen.on_canvas()).empty())
        screen.fail(fmt::format("at {} overlaps screen '{}' at {} on the canvas", text_of(screen.on_canvas()),
                                other->name, text_of(other->on_canvas())));
    placed.push_back(&screen);
  }
  int least_y = 0;
  for (Screen& screen : screens) {
    if (screen.at) continue;
    if (screen.new_row) least_y = placed.back()->on_canvas().end().y;
    screen.at = first_free(placed, screen.turned_size(), least_y, fixed ? fixed->x : usual_widest);
    placed.push_back(&screen);
  }

  const Int2 limit = fixed.value_or(Int2(longest_side));
  Int2 needed(0);
  for (const Screen& screen : screens) {
    needed = glm::max(needed, screen.on_canvas().end());
    if (needed.x > limit.x || needed.y > limit.y)
      screen.fail(
          fmt::format("at {} does not fit on a canvas of {}x{}", text_of(screen.on_canvas()), limit.x, limit.y));
  }
  return fixed.value_or(needed);
}

}  // namespace throng::layout
