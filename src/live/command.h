#pragma once

#include <optional>
#include <variant>

#include "live/cues.h"

// All that the page or OSC can ask of a rehearsal. None of it can name a file.
namespace throng::live {

// The free camera, from where the scene's own is.
struct Orbit {
  // Degrees.
  Vec2 turn{0};
  // Times as far away.
  float distance = 1;
  // Right and up, in shares of the distance.
  Vec2 pan{0};
};

// What the pictures show.
struct Look {
  // One of the layout's; empty for them all.
  std::string screen;
  // In place of the layout.
  std::optional<Orbit> orbit;
  bool debug = false;
};

struct Play {
  bool on;
};
struct Step {
  int count;
};
struct Seek {
  double time;
};
struct Restart {
  int64_t seed;
};
// By its name in the notebook.
struct Load {
  std::string take;
};
struct Keep {
  // Whether the take is to end where it stands, though it has been further.
  bool up_to_here = false;
};

struct Set {
  std::string key;
  config::Node value;
  double over = 0;
};
// Counted from 1.
struct Press {
  int button;
};
// At shares of the picture's width and height.
struct Click {
  int tool;
  Vec2 at;
};
// A sensor's, at shares of the surface that it watches.
struct Cursor {
  enum class Phase { down, moved, up };

  int id;
  Phase phase;
  Vec2 at{0};
};

using Command = std::variant<Play, Step, Seek, Restart, Load, Keep, Look, Set, Press, Click, Cursor, Wish>;

}  // namespace throng::live
