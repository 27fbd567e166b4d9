#include "job/cue.h"

namespace throng::job {

void Cue::describe(config::Table& table) {
  table.add("at", at, "When it happens, counted from frame 0").range(0, 1e7).unit("s").required();
  table.choice("do", action, {"set"}, "What happens: set changes a parameter").required();
  table.add("key", key, "The dotted key of a parameter that a cue may change").required();
  table.add("value", value, "Its new value").required();
  table.add("over", over, "Time taken to get there, in a straight line").range(0, 1e7).unit("s");
}

void SeedFile::describe(config::Table& table) {
  table.version();
  table.add("seed", seed, "Master seed, a whole number").by_default("the scene's");
  table.add("set", set, "A map from dotted keys to the values that replace the scene's");
  table.group("cues", cues, "Added to the scene's own");
  table.check("set", [this] {
    return set.kind == config::Node::Kind::scalar || set.kind == config::Node::Kind::list
               ? "must be a map of dotted keys and values"
               : "";
  });
}

}  // namespace throng::job
