#include <OpenColorIO/OpenColorIO.h>

#include "base/process.h"
#include "media/images/module.h"

// Not through OpenImageIO, which some systems build without it.
namespace throng::media::images {
namespace {

namespace ocio = OCIO_NAMESPACE;

void require_among(const ColorSpace& to, std::string_view noun, const std::string& name, int count,
                   const std::function<const char*(int)>& name_at) {
  std::vector<std::string> names;
  for (int index = 0; index < count; ++index)
    if (lowercase(names.emplace_back(name_at(index))) == lowercase(name)) return;
  to.place.fail(fmt::format("the OpenColorIO config has no {} '{}'; {}", noun, name, suggest(name, names)));
}

ocio::ConstProcessorRcPtr processor_for(const ocio::Config& config, const ColorSpace& to) {
  for (const std::string& space : {to.linear, to.display.empty() ? to.space : to.linear})
    // An alias or a role will do.
    if (!config.getColorSpace(space.c_str()))
      require_among(to, "color space", space, config.getNumColorSpaces(),
                    [&](int index) { return config.getColorSpaceNameByIndex(index); });
  if (to.display.empty()) return config.getProcessor(to.linear.c_str(), to.space.c_str());
  const char* display = to.display.c_str();
  require_among(to, "display", to.display, config.getNumDisplays(),
                [&](int index) { return config.getDisplay(index); });
  const std::string view = to.view.empty() ? config.getDefaultView(display) : to.view;
  require_among(to, "view", view, config.getNumViews(display),
                [&](int index) { return config.getView(display, index); });
  return config.getProcessor(to.linear.c_str(), display, view.c_str(), ocio::TRANSFORM_DIR_FORWARD);
}

}  // namespace

std::function<void(std::span<Rgb>)> conversion(const ColorSpace& to) {
  // Never that of $OCIO, which differs from machine to machine.
  const Path file = to.config.value_or(shipped_folder() / "presets/color/throng.ocio");
  ocio::ConstConfigRcPtr config;
  try {
    config = ocio::Config::CreateFromFile(file.c_str());
    return [processor = processor_for(*config, to)->getDefaultCPUProcessor()](std::span<Rgb> colors) {
      ocio::PackedImageDesc row(colors.data(), std::ssize(colors), 1, 3);
      processor->apply(row);
    };
  } catch (const ocio::Exception& error) {
    to.place.fail(config ? fmt::format("OpenColorIO cannot convert to that: {}", trim(error.what()))
                         : fmt::format("cannot read '{}': {}", file.string(), trim(error.what())));
  }
}

}  // namespace throng::media::images
