#include "render/settings.h"

namespace throng::render {

namespace {

const std::vector<std::string> extra_names{"depth", "position", "normal", "motion", "mattes", "light"};

}  // namespace

const std::vector<std::string>& quality_names() {
  static const std::vector<std::string> names{"draft", "final", "reference"};
  return names;
}

void Glow::describe(config::Table& table) {
  table.add("strength", strength, "Share of the light that spills").range(0, 1).cueable();
  table.add("radius", radius, "How far it spills").range(0.25, 10).unit("degrees").cueable();
}

void Settings::describe(config::Table& table) {
  table.add("bounces", bounces, "Times that light passes from body to body; 0 is sun and sky alone").range(0, 256);
  table.choice("filter", filter, {"box", "tent"}, "A pixel's own square, or a softer spot twice as wide");
  table.choice("background", background, {"environment", "transparent"},
               "Behind the bodies; it lights them either way");
  table.group("glow", glow, "A halo round bright things");
  table.add("passes", passes, "More channels for EXR files: any of " + join(extra_names));
  table.check("passes", [this] {
    for (std::string& name : passes)
      if (!std::ranges::contains(extra_names, name = lowercase(name)))
        return fmt::format("cannot hold '{}'; {}", name, suggest(name, extra_names));
    return std::string();
  });
  table.add("reference_samples", reference_samples, "Paths for each pixel in reference quality").range(1, 1 << 20);
  table.add("reference_seed", reference_seed, "Another value gives independent noise in reference quality")
      .range(0, 1e9);
  table.add("debug", debug, "Whether to draw the simulation's workings over the picture, as --debug does").cueable();
}

bool Settings::wants(Extra extra) const {
  return std::ranges::contains(passes, extra_names[static_cast<size_t>(extra)]);
}

Vec2 Settings::pixel_offset(Vec2 even) const {
  if (filter == Filter::box) return even - 0.5F;
  const auto tent = [](float u) { return u < 0.5F ? std::sqrt(2 * u) - 1 : 1 - std::sqrt(2 - 2 * u); };
  return {tent(even.x), tent(even.y)};
}

}  // namespace throng::render
