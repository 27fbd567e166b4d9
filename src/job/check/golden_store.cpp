#include "job/check/golden_store.h"

#include "base/pending.h"
#include "config/yaml.h"
#include "media/image_file.h"

namespace throng::job {
namespace {

constexpr std::string_view hashes_name = "hashes.yaml";

struct Hashes {
  config::Node frames;

  void describe(config::Table& table) {
    table.version();
    table.add("frames", frames, "The hash of the simulation at each frame");
  }
};

}  // namespace

GoldenStore::GoldenStore(const Path& suite, const std::string& name)
    : folder_(Path(suite).replace_extension(".golden") / name) {
  if (!std::filesystem::exists(folder_ / hashes_name)) return;
  const auto stored = config::read<Hashes>(config::load_yaml(folder_ / hashes_name));
  for (const config::Node& entry : stored.frames.children) {
    const std::optional<int64_t> frame = parse_integer(entry.key);
    if (!frame) entry.key_place.fail("expected the number of a frame");
    hashes_[*frame] = entry.text;
  }
}

Path GoldenStore::image_path(int64_t frame) const { return folder_ / fmt::format("{:04}.png", frame); }

GoldenStore::Golden GoldenStore::read(int64_t frame) const {
  if (!std::filesystem::exists(image_path(frame)))
    throw InputError("there is no golden frame '{}'", image_path(frame).string());
  if (!hashes_.contains(frame)) throw InputError("'{}' has no hash for it", (folder_ / hashes_name).string());
  return {hashes_.at(frame), media::read_image(image_path(frame))};
}

void GoldenStore::write(int64_t frame, const std::string& hash, std::string_view png) {
  make_folder_for(image_path(frame));
  write_file(image_path(frame), png);
  hashes_[frame] = hash;
  write_hashes();
}

void GoldenStore::keep_only(const Frames& frames) {
  const auto dropped = [&](const auto& entry) { return !holds(frames, entry.first); };
  for (const auto& entry : hashes_)
    if (dropped(entry)) std::filesystem::remove(image_path(entry.first));
  if (std::erase_if(hashes_, dropped) > 0) write_hashes();
}

void GoldenStore::write_hashes() const {
  std::string text = "version: 1\nframes:\n";
  for (const auto& [frame, hash] : hashes_) text += fmt::format("  {}: \"{}\"\n", frame, hash);
  write_file(folder_ / hashes_name, text);
}

}  // namespace throng::job
