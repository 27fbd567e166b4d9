#include "job/picture.h"

#include "base/lists.h"
#include "base/parallel.h"

namespace throng::job {
namespace {

void cut_out(const media::Image& whole, const Picture::Part& part, media::Image& image) {
  image.passes.clear();
  const auto passes = mapped(whole.passes, [&](const media::Pass& pass) { return image.pass(pass); });
  parallel_for(part.area.size.y, [&](size_t row) {
    for (Int2 pixel(0, row); pixel.x < part.area.size.x; ++pixel.x) {
      const size_t from =
          whole.bounds().index(part.at + media::turned_pixel(pixel, part.area.size, part.quarter_turns));
      const size_t to = image.bounds().index(pixel);
      const float ramp = part.ramp.empty() ? 1 : part.ramp[pixel.x + part.area.origin.x];
      image.pixels[to] = ramp > 0 ? whole.pixels[from] / ramp : Rgb(0);
      if (!image.alpha.empty()) image.alpha[to] = whole.alpha.empty() ? 1 : whole.alpha[from];
      for (size_t pass = 0; pass < passes.size(); ++pass) passes[pass][to] = whole.passes[pass].values[from];
    }
  });
}

}  // namespace

Picture Picture::alone(size_t part) const {
  Part upright = parts[part];
  upright.at = {0, 0};
  upright.quarter_turns = 0;
  return {upright.area.size, {upright}, clear};
}

std::string Picture::text() const {
  std::vector<std::string> areas;
  areas.reserve(parts.size());
  for (const Part& part : parts)
    areas.push_back(fmt::format("{} {}x{}+{}+{}", part.screen, part.area.size.x, part.area.size.y, part.area.origin.x,
                                part.area.origin.y));
  return fmt::format("{}x{} ({})", size.x, size.y, join(areas));
}

media::VideoTags Picture::tags() const {
  // A player wraps the whole picture round the sphere, so only a screen by itself may be tagged.
  if (parts.size() != 1 || parts[0].area.size != size || parts[0].quarter_turns != 0) return {};
  return {{}, parts[0].sphere, parts[0].stereo};
}

std::vector<media::Image> Picture::blank_images(bool alpha) const {
  return mapped(parts, [&](const Part& part) { return media::Image(part.area.size, alpha); });
}

std::vector<media::Layer> Picture::layers(std::span<const media::Image> images, bool dither) const {
  std::vector<media::Layer> all;
  for (size_t index = 0; index < parts.size(); ++index) {
    const Part& part = parts[index];
    all.push_back({&images[index], part.at, part.quarter_turns, part.area.origin, part.ramp, dither});
  }
  return all;
}

void Picture::cut(media::Image whole, std::span<media::Image> images) const {
  if (parts.size() == 1 && parts[0].area.size == whole.size && parts[0].quarter_turns == 0 && parts[0].ramp.empty()) {
    whole.alpha.resize(images[0].alpha.size(), 1);
    images[0] = std::move(whole);
    return;
  }
  for (size_t index = 0; index < parts.size(); ++index) cut_out(whole, parts[index], images[index]);
}

}  // namespace throng::job
