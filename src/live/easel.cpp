#include "live/easel.h"

#include "config/yaml.h"
#include "media/image_file.h"
#include "render/view.h"

namespace throng::live {
namespace {

// The most that a JPEG may have.
constexpr double longest_side = 65'000;

job::Framing framing_of(const layout::Layout& layout, const std::string& screen) {
  return {layout, screen.empty() ? std::nullopt : std::optional(screen), {}, false};
}

size_t pixels_in(const job::Picture& picture) {
  size_t sum = 0;
  for (const job::Picture::Part& part : picture.parts) sum += part.area.area();
  return sum;
}

double fitting_scale(const layout::LayoutPlan& plan, const std::string& screen, double pixels) {
  const layout::Layout whole = plan.build(1);
  const job::Picture picture = framing_of(whole, screen).picture();
  const double most = std::min(1.0, longest_side / std::max(picture.size.x, picture.size.y));
  double scale = std::sqrt(pixels / static_cast<double>(pixels_in(picture)));
  // No screen may shrink to nothing, and sizes are rounded.
  for (const layout::Screen& each : whole.screens) scale = std::max(scale, 2.0 / std::min(each.size.x, each.size.y));
  while (scale < most && static_cast<double>(pixels_in(framing_of(plan.build(scale), screen).picture())) < pixels)
    scale *= 1.005;
  return std::min(scale, most);
}

}  // namespace

Easel::Easel(const layout::LayoutPlan& plan, const std::string& screen, double pixels)
    : scale_(fitting_scale(plan, screen, pixels)), layout_(plan.build(scale_)), framing_(framing_of(layout_, screen)) {}

size_t Easel::pixels() const { return pixels_in(picture()); }

std::optional<render::Ray> Easel::ray(const stage::Camera& camera, Vec2 share) const {
  const Int2 pixel = glm::clamp(Int2(share * Vec2(picture().size)), Int2(0), picture().size - 1);
  for (const job::Picture::Part& part : picture().parts) {
    const Rect placed{part.at, part.quarter_turns % 2 == 0 ? part.area.size : Int2(part.area.size.y, part.area.size.x)};
    if (!placed.contains(pixel)) continue;
    const Int2 on_screen = media::turned_pixel(pixel - part.at, placed.size, (4 - part.quarter_turns) % 4);
    for (const layout::Screen& screen : layout_.screens)
      for (const layout::Panel& panel : screen.panels)
        if (screen.name == part.screen && panel.area().contains(on_screen) && !screen.hides({on_screen, {1, 1}}))
          return render::View(*panel.projection, camera)
              .ray(layout::Pixel(on_screen - panel.at + panel.window.origin) + 0.5, 0);
  }
  return std::nullopt;
}

std::string Easel::paint(render::Renderer& renderer, const Sitting& sitting, const render::Report& report) {
  std::vector<media::Image> images = picture().blank_images(sitting.settings.clear());
  renderer.render(sitting.snapshot, sitting.settings, framing_.targets(images), 1, report);
  if (!overlays_) overlays_.emplace(sitting.overlays, layout_, scale_);
  overlays_->paint(sitting.overlays, framing_.targets(images));
  media::SequenceDelivery jpeg;
  jpeg.format = media::SequenceDelivery::Format::jpeg;
  return media::encode_image(
      "picture.jpg", media::develop(picture().layers(images), sitting.grade, jpeg.pixel_format(picture().size, false)),
      jpeg);
}

std::shared_ptr<const layout::LayoutPlan> free_layout() {
  return config::read<std::shared_ptr<const layout::LayoutPlan>>(
      config::parse_option_value("{type: perspective, size: [1920, 1080], fov: 65}", {"the free camera"}), {},
      layout::layout_kinds());
}

stage::Camera orbited(const stage::Camera& camera, const Orbit& orbit) {
  constexpr float usual_focus = 4;
  const Vec3 back = camera.orientation()[2];
  const float focus = camera.look_at ? camera.focus() : usual_focus;
  const float yaw = std::atan2(back.x, back.z) + radians(orbit.turn.x);
  const float pitch = std::clamp(std::asin(std::clamp(back.y, -1.0F, 1.0F)) + radians(orbit.turn.y), -1.55F, 1.55F);
  const Mat3 axes = basis_along({std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)});
  const Vec3 target = camera.position - back * focus + axes * Vec3(orbit.pan * focus, 0);
  return {target + axes[2] * (focus * orbit.distance), target};
}

}  // namespace throng::live
