#include "job/deliveries.h"

#include "base/lists.h"
#include "job/shipped.h"

namespace throng::job {
namespace {

const std::map<std::string, std::string> defaults{
    {".dpx", "dpx"},        {".exr", "exr"},  {".jpeg", "jpeg"}, {".jpg", "jpeg"}, {".mkv", "ffv1"},
    {".mov", "prores-422"}, {".mp4", "h264"}, {".png", "png"},   {".tif", "tiff"}, {".tiff", "tiff"}};

bool writes(const media::Delivery& delivery, const std::string& path) {
  return std::ranges::any_of(delivery.extensions, [&](const std::string& listed) {
    return fmt::format(".{}", lowercase(split(listed, '.').back())) == extension_of(path);
  });
}

DeliveryPtr default_for(const std::string& path) {
  if (const auto found = defaults.find(extension_of(path)); found != defaults.end())
    return load_delivery(found->second);
  throw InputError("cannot write '{}': its extension must be one of {}", path,
                   join(mapped(defaults, [](const auto& entry) { return entry.first; })));
}

std::optional<media::Limits::Breach> breach_of(const media::Delivery& delivery, Int2 size, Rate fps) {
  return delivery.limits.breach(delivery.pixel_format(size, false).size, fps);
}

}  // namespace

DeliveryPtr load_delivery(const std::string& name) {
  config::Settings settings;
  const auto delivery = std::const_pointer_cast<media::Delivery>(config::read<DeliveryPtr>(
      load_named(delivery_shelf, name, {"--delivery"}), {"", &settings}, media::delivery_kinds()));
  delivery->settings = settings;
  return delivery;
}

std::vector<DeliveryPtr> match_deliveries(const std::vector<std::string>& paths,
                                          const std::vector<std::string>& names) {
  std::vector<DeliveryPtr> matched(paths.size());
  std::vector<DeliveryPtr> named;
  for (const std::string& name : names) {
    const DeliveryPtr& delivery = named.emplace_back(load_delivery(name));
    size_t index = 0;
    while (index < paths.size() && (matched[index] || !writes(*delivery, paths[index]))) ++index;
    if (index == paths.size())
      throw InputError("--delivery {} writes .{}, and no output with such an extension is left for it", name,
                       join(delivery->extensions, " or ."));
    matched[index] = delivery;
  }
  for (size_t index = 0; index < paths.size(); ++index) {
    if (matched[index]) continue;
    const auto last =
        std::ranges::find_last_if(named, [&](const DeliveryPtr& delivery) { return writes(*delivery, paths[index]); });
    matched[index] = last.empty() ? default_for(paths[index]) : last.front();
  }
  return matched;
}

void check_limits(const std::string& path, const media::Delivery& delivery, Int2 size, Rate fps, double scale,
                  const std::vector<Int2>& screen_sizes) {
  const std::optional<media::Limits::Breach> breach = breach_of(delivery, size, fps);
  if (!breach) return;
  std::vector<std::string> ways;
  if (screen_sizes.size() > 1 &&
      std::ranges::none_of(screen_sizes, [&](Int2 each) { return breach_of(delivery, each, fps).has_value(); }))
    ways.emplace_back("put {screen} in the name, for a file a screen");
  int percent = 99;
  while (percent > 0 && breach_of(delivery, glm::ceil(glm::dvec2(size) * (percent / 100.0)), fps)) --percent;
  if (percent > 0) ways.push_back(fmt::format("give --scale {:.4g}", scale * percent / 100));
  if (breach->of_rate) ways.emplace_back("lower --fps");
  std::vector<std::string> others;
  for (const std::string& name : shipped_names(delivery_shelf))
    if (!breach_of(*load_delivery(name), size, fps)) others.push_back(name);
  ways.push_back("choose another delivery: " + join(others));
  throw InputError("cannot write '{}': {}. Ways out: {}", path, breach->what, join(ways, "; or "));
}

}  // namespace throng::job
