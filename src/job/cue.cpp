#include "job/cue.h"

namespace throng::job {
namespace {

const std::vector<std::string> action_names{"set", "lunge"};

}  // namespace

void Cue::describe(config::Table& table) {
  table.note_place(place);
  table.add("at", at, "When it happens, counted from frame 0").range(0, 1e7).unit("s").required();
  table
      .choice("do", action, action_names,
              "What happens: set changes a parameter, and lunge sends a population on its run")
      .required();
  table.add("key", key, "For set: the dotted key of a parameter that a cue may change");
  table.add("value", value, "Its new value");
  table.add("over", over, "Time taken to get there, in a straight line").range(0, 1e7).unit("s");
  table.add("who", who, "For any other: the population that does it");
  table.check("do", [this] {
    if (action == Action::set)
      return key.key.empty() || value.key.empty() || !who.empty() ? "is set, which takes a key and a value, and no who"
                                                                  : "";
    return who.empty() || !key.key.empty() || !value.key.empty() || over > 0 ? "takes who, and no key, value or over"
                                                                             : "";
  });
}

std::string Cue::action_name() const { return action_names.at(static_cast<size_t>(action)); }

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
  table.group("cues", cues, "Added to the scene's own");
  table.group("pin", pin, "Makes the take fail, not render, if its motion has changed");
  table.check("set", [this] { return fault_in_overrides(set); });
}

}  // namespace throng::job
