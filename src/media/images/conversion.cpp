#include <OpenImageIO/color.h>

#include "base/lists.h"
#include "base/process.h"
#include "media/images/module.h"

namespace throng::media::images {
namespace {

void require_among(const ColorSpace& to, std::string_view noun, const std::string& name,
                   const std::vector<std::string>& names) {
  if (std::none_of(names.begin(), names.end(), [&](const auto& each) { return lowercase(each) == lowercase(name); }))
    to.place.fail(fmt::format("the OpenColorIO config has no {} '{}'; {}", noun, name, suggest(name, names)));
}

}  // namespace

std::function<void(std::span<Rgb>)> conversion(const ColorSpace& to) {
  // Always by a file's name, or OpenImageIO would follow $OCIO, which differs from machine to machine.
  const Path file = to.config.value_or(shipped_folder() / "presets/color/throng.ocio");
  const auto config = std::make_shared<OIIO::ColorConfig>(file.string());
  if (config->has_error()) to.place.fail(fmt::format("cannot read '{}': {}", file.string(), trim(config->geterror())));
  std::vector<std::string> spaces = config->getColorSpaceNames();
  for (const std::string& space : config->getColorSpaceNames()) append(spaces, config->getAliases(space));
  append(spaces, config->getRoles());
  require_among(to, "color space", to.linear, spaces);
  if (to.display.empty())
    require_among(to, "color space", to.space, spaces);
  else
    require_among(to, "display", to.display, config->getDisplayNames());
  if (!to.view.empty()) require_among(to, "view", to.view, config->getViewNames(to.display));

  const OIIO::ColorProcessorHandle processor =
      to.display.empty()
          ? config->createColorProcessor(to.linear, to.space)
          : config->createDisplayTransform(
                to.display, to.view.empty() ? config->getDefaultViewName(to.display) : to.view, to.linear);
  if (!processor) to.place.fail(fmt::format("OpenColorIO cannot convert to that: {}", trim(config->geterror())));
  return [config, processor](std::span<Rgb> colors) {
    processor->apply(&colors[0].r, static_cast<int>(colors.size()), 1, 3, sizeof(float), sizeof(Rgb),
                     static_cast<OIIO::stride_t>(colors.size_bytes()));
  };
}

}  // namespace throng::media::images
