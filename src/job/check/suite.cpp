#include "job/check/suite.h"

#include "base/lists.h"
#include "config/yaml.h"

namespace throng::job {

void Suite::Case::describe(config::Table& table) {
  table.note_place(place);
  table.add("scene", scene, "A scene file, or the name of a shipped one").required();
  table.add("seed", seed, "A seed file, a shipped one, or a master seed").by_default("the scene's");
  table.add("layout", layout, "A layout file, or the name of a shipped one").by_default("the scene's");
  table.add("set", set, "A map from dotted keys to the values that replace the scene's");
  table.add("frames", frames, "As for --frames, or a list of such").by_default("0");
  table.add("quality", quality, "As for --quality").by_default("final");
  table.add("scale", scale, "As for --scale").by_default("1");
  table.add("screen", screen, "As for --screen");
  table.add("crop", crop, "As for --crop");
  table.group("tolerance", tolerance, "How far a frame may be from its golden one; it must be within all of these");
  table.check("set", [this] { return fault_in_overrides(set); });
  table.check("frames", [this] { return frames.kind == config::Node::Kind::map ? "must be frames and ranges" : ""; });
}

RenderOptions Suite::Case::options() const {
  RenderOptions options;
  options.take = {scene, seed, layout, {}, {}, place, set};
  options.quality = quality;
  options.output.scale = scale;
  options.output.screen = screen;
  options.output.crop = crop;
  const std::vector<std::string> ranges = mapped(frames.children, &config::Node::text);
  options.output.frames = frames.kind == config::Node::Kind::empty ? "0" : frames.text + join(ranges, ",");
  return options;
}

void Suite::describe(config::Table& table) {
  table.version();
  table.group("cases", cases, "What is rendered and compared");
  table.check("cases", [this] { return cases.empty() ? "must hold at least one case" : ""; });
}

Suite Suite::load(const Path& file) { return config::read<Suite>(config::load_yaml(file)); }

}  // namespace throng::job
