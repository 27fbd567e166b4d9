#pragma once

#include "shape/body.h"
#include "shape/character/physique.h"

namespace throng::shape {

struct Face {
  // From -1 to 1: to the right, and up.
  Vec2 gaze{0};
  // From 0, wide open, to 1, shut.
  float lids = 0.2F;
  // From -1, worried, to 1, cross.
  float scowl = 0;
  // From 0, at ease, to 1, with the mouth turned right down.
  float upset = 0;
};

// All of a character that moves.
struct Carriage {
  Lattice lattice;
  Face face;
  // How far the ends of its hair trail behind its head.
  Vec2 sway{0};
};

Carriage blend(const Carriage& a, const Carriage& b, float share);

struct Character {
  Dna dna;
  Carriage carriage;
};

// As it moves while the shutter is open: its skin and eyes, and then its hair and mouth. It faces +Z.
std::array<Body, 2> sculpt(const Dna& dna, const Carriage& open, const Carriage& close);

}  // namespace throng::shape
