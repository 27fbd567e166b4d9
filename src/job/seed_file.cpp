#include "job/seed_file.h"

namespace throng::job {

void Pin::describe(config::Table& table) {
  table.note_place(place);
  table.add("at", at, "The moment; best the end of the piece").range(0, 1e7).unit("s").required();
  table.add("hash", hash, "What throng simulate prints, given that many --seconds").required();
  table.check("hash", [this] {
    hash = lowercase(hash);
    const bool sound = hash.size() == 16 && hash.find_first_not_of("0123456789abcdef") == std::string::npos;
    return sound ? "" : "must be 16 hexadecimal digits";
  });
}

std::string fault_in_overrides(const config::Node& set) {
  const bool map = set.kind == config::Node::Kind::map || set.kind == config::Node::Kind::empty;
  return map ? "" : "must be a map of dotted keys and values";
}

void SeedFile::describe(config::Table& table) {
  table.version();
  table.add("seed", seed, "Master seed, a whole number").by_default("the scene's");
  table.add("set", set, "A map from dotted keys to the values that replace the scene's");
  table.add("characters", characters,
            "Pinned DNA by name, added to the procession's; one that no cue names enters at 0 s");
  table.check("characters", [this] { return fault_in_overrides(characters).empty() ? "" : "must be a map of names"; });
  table.group("cues", cues, "Added to the scene's own");
  table.group("pin", pin, "Makes the take fail, not render, if its motion has changed");
  table.check("set", [this] { return fault_in_overrides(set); });
}

}  // namespace throng::job
