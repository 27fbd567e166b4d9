#include "layout/drawings.h"

namespace throng::layout {
namespace {

std::string csv_text(std::string_view text) {
  // A spreadsheet would run a cell that starts like a formula, even in quotes.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\"\r\n") == std::string::npos ? cell : fmt::format("\"{}\"", cell);
}

// From above, with the front at the top. A view with no place in the venue is drawn five metres from the eye.
Pixel on_plan(const Layout& layout, const Screen& screen, Pixel share) {
  if (screen.surface) return {screen.surface(share).x, screen.surface(share).z};
  if (screen.round) share = 0.5 + 0.5 * glm::normalize(share - 0.5 + 1e-9);
  const Panel& panel = screen.panels.front();
  const Sight sight = panel.projection->sight(Pixel(panel.window.origin) + share * Pixel(panel.window.size));
  const Point point = layout.eye + sight.origin + 5.0 * glm::normalize(sight.direction);
  return {point.x, point.z};
}

std::vector<Pixel> outline_of(const Layout& layout, const Screen& screen) {
  constexpr int steps = 48;
  const std::array<Pixel, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  std::vector<Pixel> points;
  for (size_t side = 0; side < 4; ++side)
    for (int step = 0; step < steps; ++step)
      points.push_back(
          on_plan(layout, screen, glm::mix(corners[side], corners[side + 1], static_cast<double>(step) / steps)));
  // The top and bottom of a full panorama are its poles, which say nothing of where it is.
  for (int step = 0; step <= 2 * steps && !screen.surface && !screen.round; ++step)
    points.push_back(on_plan(layout, screen, {1 - std::abs(static_cast<double>(step) / steps - 1), 0.5}));
  return points;
}

}  // namespace

std::string plan_drawing(const Layout& layout) {
  const Pixel eye(layout.eye.x, layout.eye.z);
  std::vector<std::vector<Pixel>> outlines;
  Pixel low = eye;
  Pixel high = eye;
  for (const Screen& screen : layout.screens) {
    for (const Pixel point : outlines.emplace_back(outline_of(layout, screen))) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  constexpr double margin = 110;
  const double per_metre = 900 / std::max({high.x - low.x, high.y - low.y, 0.01});
  const auto on_page = [&](Pixel point) { return (point - low) * per_metre + margin; };
  const Pixel page = on_page(high) + margin + Pixel(0, 20 * layout.screens.size());
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:.0f}" height="{:.0f}" font-family="sans-serif" font-size="14">)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      std::max(page.x, 600.0), page.y);
  const auto label = [&](Pixel at, std::string_view anchor, std::string_view color, std::string_view text) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)"
                       "\n",
                       at.x, at.y, anchor, color, xml_text(text));
  };

  const std::array colors{"#c0392b", "#1f6fb2", "#218c4f", "#b9770e", "#7d3c98", "#117a7a"};
  for (size_t index = 0; index < layout.screens.size(); ++index) {
    const Screen& screen = layout.screens[index];
    const char* const color = colors[index % colors.size()];
    std::string points;
    for (const Pixel point : outlines[index])
      points += fmt::format("{:.1f},{:.1f} ", on_page(point).x, on_page(point).y);
    // Upright walls are bold; a floor or ceiling is a thin outline.
    const bool upright = glm::length(on_plan(layout, screen, {0.5, 0}) - on_plan(layout, screen, {0.5, 1})) < 0.05;
    svg += fmt::format(
        R"(<polygon points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-opacity="0.75" stroke-linejoin="round"/>)"
        "\n",
        points, color, upright ? 6 : 1);
    const Pixel middle = on_plan(layout, screen, {0.5, upright ? 0.5 : 0.25});
    label(on_page(middle) + glm::normalize(middle - eye + 1e-9) * Pixel(45, 22) + Pixel(0, 5), "middle", color,
          screen.name);
    label({20, on_page(high).y + margin + 20 * static_cast<double>(index)}, "start", color,
          fmt::format("{}: {} x {} pixels, at {}, {} on the canvas", screen.name, screen.size.x, screen.size.y,
                      screen.at->x, screen.at->y));
  }

  svg += fmt::format(R"svg(<path d="M{:.1f},{:.1f} m-7,7 l7,-18 l7,18 z"/>)svg"
                     "\n",
                     on_page(eye).x, on_page(eye).y);
  label(on_page(eye) + Pixel(0, 24), "middle", "black", "eye");
  const double bar = std::pow(10, std::floor(std::log10(400 / per_metre)));
  svg += fmt::format(R"(<path d="M20,24 v6 h{:.1f} v-6" fill="none" stroke="black"/>)"
                     "\n",
                     bar * per_metre);
  label({28 + bar * per_metre, 31}, "start", "black", fmt::format("{:g} m", bar));
  return svg + "</svg>\n";
}

std::string slice_table(const Layout& layout) {
  std::string csv = "screen,x,y,width,height,quarter_turns,screen_width,screen_height\n";
  for (const Screen& screen : layout.screens) {
    const Rect area = screen.on_canvas();
    csv += fmt::format("{},{},{},{},{},{},{},{}\n", csv_text(screen.name), area.origin.x, area.origin.y, area.size.x,
                       area.size.y, screen.quarter_turns, screen.size.x, screen.size.y);
  }
  return csv;
}

}  // namespace throng::layout
