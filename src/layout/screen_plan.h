#pragma once

#include "config/table.h"
#include "layout/screen.h"

namespace throng::layout {

constexpr int longest_side = 65536;

// Where the audience is.
struct Eye {
  Point position{0};
  // Metres of the scene for a metre of the venue.
  double scale = 1;
};

// The parameters of one kind of screen.
class ScreenPlan {
 public:
  virtual ~ScreenPlan() = default;
  virtual void describe(config::Table& table) = 0;
  // One screen, or its slices or faces. Throws InputError.
  std::vector<Screen> build(const std::string& name, const Eye& eye) const;

 protected:
  // Adds the keys that every screen has, after a kind's own.
  void describe_placing(config::Table& table, bool sliceable);
  // Fills in a screen that has its name and place.
  virtual std::vector<Screen> make(Screen screen, const Eye& eye) const = 0;

 private:
  struct Slices {
    int count = 2;
    int overlap = 0;
    bool blend = false;

    void describe(config::Table& table);
  };

  std::vector<Screen> slice(const Screen& whole) const;

  config::Place place_;
  std::optional<Slices> slices_;
  std::optional<Int2> at_;
  int quarter_turns_ = 0;
};

const config::Kinds<ScreenPlan>& screen_kinds();

// In wall_kinds.cpp: screens that stand somewhere in the venue.
std::vector<config::Kind<ScreenPlan>> wall_kinds();
// In lens_kinds.cpp: views that are given by their angles alone.
std::vector<config::Kind<ScreenPlan>> lens_kinds();

}  // namespace throng::layout
