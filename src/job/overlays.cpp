#include "job/overlays.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "media/image_file.h"

namespace throng::job {

void Overlay::describe(config::Table& table) {
  table.note_place(place);
  table.add("image", image, "A picture, with alpha if it is to have a shape").by_default("none: it fills the screen");
  table.color("color", color, "In place of the picture's own colors").cueable();
  table.add("screens", screens, "Those that it is on").by_default("all");
  table.add("center", center, "In shares of the screen, from its top left corner").range(-10, 10).cueable();
  table.add("width", width, "As a share of the screen's").range(1e-4, 4).by_default("pixel for pixel").cueable();
  table.add("opacity", opacity, "Multiplies its alpha").range(0, 1).cueable();
  table.add("from", from, "When it begins to appear").range(0, 1e7).unit("s");
  table.add("until", until, "When it is gone").range(0, 1e7).unit("s").by_default("never");
  table.add("fade", fade, "Time that it takes to appear, and to go").range(0, 1e6).unit("s");
  table.add("behind", behind, "Whether it lies behind the bodies, in place of the environment");
  table.check("image", [this] { return image || color ? "" : "is missing; give it, or a color, or both"; });
  table.check("until", [this] { return until && *until <= from ? "must be later than from" : ""; });
}

float Overlay::opacity_at(double time) const {
  if (time < from || (until && time >= *until)) return 0;
  const double nearest_end = until ? std::min(time - from, *until - time) : time - from;
  return opacity * (fade > 0 ? smoothstep(0, 1, static_cast<float>(nearest_end / fade)) : 1);
}

Overlays::Overlays(const OverlayPlans& plans, const layout::Layout& layout, double scale) : scale_(scale) {
  const std::vector<std::string> known = mapped(layout.screens, &layout::Screen::name);
  for (const auto& [name, overlay] : plans) {
    for (const std::string& screen : overlay.screens)
      if (!std::ranges::contains(known, screen))
        overlay.place.fail(
            fmt::format("the layout has no screen '{}' for {}; {}", screen, name, suggest(screen, known)));
    images_.push_back(overlay.image ? media::undevelop(media::read_image(*overlay.image)) : media::Image());
  }
}

const Overlays::Sprite& Overlays::sprite(size_t index, const Overlay& overlay, const layout::Screen& screen) {
  const media::Image& image = images_[index];
  const double factor = overlay.width ? static_cast<double>(*overlay.width) * screen.size.x / image.size.x : scale_;
  const Int2 size = glm::max(Int2(glm::dvec2(image.size) * factor + 0.5), 1);
  Sprite& sprite = sprites_[{index, screen.name}];
  if (sprite.size != size) sprite = {size, media::resized(image, size)};
  return sprite;
}

void Overlays::paint(size_t index, const Overlay& overlay, const render::Target& target, std::span<Vec4> pass) {
  const layout::Screen& screen = *target.screen;
  const Sprite* const picture = overlay.image ? &sprite(index, overlay, screen) : nullptr;
  const int eyes = screen.stereo ? 2 : 1;
  for (int eye = 0; eye < eyes; ++eye) {
    const Rect field{{0, eye * screen.size.y / eyes}, screen.size / Int2(1, eyes)};
    Rect area = field;
    if (picture != nullptr)
      area = {field.origin + Int2(glm::round(overlay.center * Vec2(field.size) - 0.5F * Vec2(picture->size))),
              picture->size};
    const Rect shown = area.within(field).within(target.area);
    parallel_for(shown.empty() ? 0 : shown.size.y, [&](size_t row) {
      for (Int2 pixel = shown.origin + Int2(0, row); pixel.x < shown.end().x; ++pixel.x) {
        if (screen.hides({pixel, {1, 1}})) continue;
        const Vec4 own = picture != nullptr ? picture->pixels[area.index(pixel)] : Vec4(1);
        const Vec4 paint = (overlay.color ? Vec4(*overlay.color, 1) * own.a : own) * overlay.opacity;
        Vec4& under = pass[target.area.index(pixel)];
        under = paint + under * (1 - paint.a);
      }
    });
  }
}

void Overlays::paint(const OverlayPlans& plans, std::span<const render::Target> targets) {
  for (const render::Target& target : targets) {
    for (size_t index = 0; index < plans.size(); ++index) {
      const Overlay& overlay = plans[index].value;
      // Every frame and screen has the same passes, whether or not anything shows in them.
      const std::span<Vec4> pass = target.image->pass(overlay.behind ? media::backdrop_pass() : media::overlay_pass());
      const std::vector<std::string>& screens = overlay.screens;
      if (overlay.opacity > 0 && (screens.empty() || std::ranges::contains(screens, target.screen->name)))
        paint(index, overlay, target, pass);
    }
  }
}

}  // namespace throng::job
