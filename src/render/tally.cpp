#include "render/tally.h"

#include "render/tasks.h"

namespace throng::render {
namespace {

media::Pass light_pass(const std::string& name) {
  return {media::Pass::Kind::light, {name + ".R", name + ".G", name + ".B"}};
}

}  // namespace

Tally::Tally(const Settings& settings, const std::vector<std::string>& populations, const Cast& cast,
             const stage::Snapshot& snapshot)
    : clear_(settings.clear()) {
  if (settings.wants(Extra::light)) passes_.push_back(light_pass("water"));
  first_matte_ = passes_.size();
  if (!settings.wants(Extra::mattes)) return;
  std::vector<std::string> names;
  names.reserve(populations.size() + 2);
  for (const std::string& population : populations) names.push_back("matte." + population);
  names.emplace_back("scenery.props");
  if (!clear_) names.emplace_back("scenery.environment");
  for (size_t matte = 0; matte < names.size(); ++matte) {
    if (matte % 4 == 0) passes_.push_back({media::Pass::Kind::cover, {}});
    passes_.back().channels.push_back(names[matte]);
  }
  const auto props = static_cast<uint32_t>(populations.size());
  for (const Actor& actor : cast.actors()) mattes_.push_back(snapshot.batches[actor.batch].population.value_or(props));
  mattes_.push_back(props + 1);
}

media::Pass glow_pass() { return light_pass("glow"); }

void add_base_pass(media::Image& image) {
  const std::span<Vec4> base = image.pass(light_pass("base"));
  const std::span<const Vec4> water = image.pass(light_pass("water"));
  const std::span<const Vec4> glow = image.pass(glow_pass());
  run_chunks(base.size(), 1U << 16U, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index)
      base[index] = glm::max(Vec4(image.pixels[index], 0) - water[index] - glow[index], 0.0F);
  });
}

}  // namespace throng::render
