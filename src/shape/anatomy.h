#pragma once

#include "shape/body.h"
#include "shape/profile.h"

// Large animals, sculpted from a few curves. Sizes are shares of the whole length; "along" runs from 0 at the nose
// to 1 at the tail's tip.
namespace throng::shape {

// The parts of the texture that are not the trunk's.
enum class Patch { fin, flipper, tail, mouth };

// A fin, fluke or wing, with a section like an airfoil's.
struct Blade {
  Patch patch;
  // Across and up: where it starts, and from there to its tip. If it starts or ends off the middle, it has a twin.
  Vec2 root;
  Vec2 reach;
  // Where its edges are along the body, at each fifth of the way out.
  std::array<float, 6> leading;
  std::array<float, 6> trailing;
  // Shares of its width.
  float thickness = 0.13F;
  float camber = 0;
  // For a wing: the share of the way out at which the wrist is.
  float wrist = 0;
};

struct Anatomy {
  // A point of the trunk's skin.
  struct Spot {
    float along;
    // From 0 on the back to 1 under the belly.
    float down;
    float height;
  };
  // A point of a blade or of the mouth's lining, whose roof counts as its upper side.
  struct BladeSpot {
    Patch patch;
    float outward;
    // From 0 at the leading edge to 1 at the trailing one.
    float back;
    bool under;
  };

  // The trunk's outline at each station. The first and last close it.
  std::vector<float> stations;
  std::vector<float> tops;
  std::vector<float> bottoms;
  std::vector<float> half_widths;
  // How far `down` the lips are, by along. The mouth runs from its start to the hinge.
  Profile lips;
  float mouth_start = 0;
  float hinge = 0.1F;
  float widest_gape = 0.4F;
  // Where the throat's pouch ends, and by what share it can swell.
  float throat_end = 0;
  float greatest_swell = 0;
  // Where a neck that can be raised begins and ends; it is not for one with a pouch.
  Vec2 neck{0};
  std::vector<Blade> blades;

  std::function<Texel(const Spot&)> paint_trunk;
  std::function<Texel(const BladeSpot&)> paint_blade;
};

// What the large animals' parameters have in common.
class Animal : public BodyPlan {
 public:
  void describe(config::Table& table) override;
  Spine spine() const override;
  Body build() const override;

 protected:
  // With these as the defaults. `swim.girth` is at a bulk of one.
  Animal(const Spine& swim, Rgb back, Rgb belly) : swim_(swim), back_(back), belly_(belly) {}
  virtual Anatomy anatomy() const = 0;

  Rgb back() const { return back_; }
  Rgb belly() const { return belly_; }

 private:
  Spine swim_;
  Rgb back_;
  Rgb belly_;
  float bulk_ = 1;
};

// A glossy eye: a dark pupil in an iris.
void paint_eye(Texel& texel, Vec2 offset, float radius, Rgb iris);

// Each is in the file of its name.
config::Kind<BodyPlan> shark_body();
config::Kind<BodyPlan> dolphin_body();
config::Kind<BodyPlan> whale_body();
config::Kind<BodyPlan> bird_body();

}  // namespace throng::shape
