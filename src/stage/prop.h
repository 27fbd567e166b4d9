#pragma once

#include "base/files.h"
#include "shape/fixture/fixture.h"
#include "stage/snapshot.h"

namespace throng::stage {

struct Prop;
using Props = std::vector<config::Named<Prop>>;

// A model that stays in its place, once or many times.
struct Prop {
  // Copies at random places.
  struct Scatter {
    config::Place place;
    int count = 100;
    Vec2 area{1};
    Vec2 scales{0.5F, 1};
    float tumble = 0;
    std::optional<std::string> on;
    int seed = 1;

    void describe(config::Table& table);
  };

  std::optional<Path> model;
  std::shared_ptr<const shape::Fixture> fixture;
  std::optional<Path> placements;
  std::optional<Scatter> scatter;
  Vec3 position{0};
  Vec3 rotation{0};
  float scale = 1;
  float present = 1;
  int copies = 1;
  Vec3 step{1, 0, 0};
  bool solid = true;
  bool smooth = true;
  std::shared_ptr<const MaterialKind> material;

  void describe(config::Table& table);
  // These three throw InputError.
  void check_among(const Props& all) const;
  shape::Mesh solid_mesh() const;
  // Where its copies are within it. No cue changes that.
  std::vector<shape::Placement> arrangement(const Props& all) const;

  shape::Placement whole() const { return {position, shape::rotation_from_angles(rotation), scale}; }
  // And where those are in the scene. Scattering tools hide a copy by giving it no size, so some may have none.
  std::vector<shape::Placement> placed(const std::vector<shape::Placement>& within) const;
};

// Throws InputError.
const Prop& prop_named(const Props& all, const std::string& name, const config::Place& place);

// A prop's files, read once for all frames.
class LoadedProp {
 public:
  // Throws InputError.
  LoadedProp(const Prop& prop, const Props& all);

  // `prop` is the same prop, as the cues have left it.
  Batch batch(const Prop& prop, double time) const;
  // Of one that does not sway.
  const shape::Body& body() const { return *body_; }

 private:
  std::shared_ptr<const shape::Body> body_;
  std::vector<shape::Placement> arrangement_;
  std::shared_ptr<const shape::Finish> pictures_;
};

}  // namespace throng::stage
