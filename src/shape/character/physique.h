#pragma once

#include "shape/character/dna.h"

namespace throng::shape {

// A soft body's points, in the plane that it walks in: rows from the ground up, each from left to right. The outer
// two of a row are skin, and the inner two a firmer core.
struct Lattice {
  static constexpr size_t rows = 15;
  static constexpr size_t columns = 4;
  static constexpr size_t size = rows * columns;
  static constexpr size_t outline_size = 2 * rows;

  std::array<Vec2, size> points{};

  static constexpr size_t index(size_t row, size_t column) { return row * columns + column; }
  // Up the right side and down the left.
  static constexpr size_t on_outline(size_t place) {
    place %= outline_size;
    return place < rows ? index(place, columns - 1) : index(outline_size - 1 - place, 0);
  }

  Vec2 at(size_t row, size_t column) const { return points[index(row, column)]; }
  Vec2 spine(size_t row) const { return 0.5F * (at(row, 1) + at(row, 2)); }
  Vec2 top() const { return spine(rows - 1); }
  float area() const;
  // With no depth.
  Box bounds() const;
};

// The uniform cubic B-spline of the values that control(i) gives, at a place among their indices.
template <typename Control>
auto b_spline(float place, const Control& control) {
  const int first = floor_to_int(place);
  const float t = place - static_cast<float>(first);
  const float s = 1 - t;
  return (control(first - 1) * (s * s * s) + control(first) * (4 - 3 * t * t * (1 + s)) +
          control(first + 1) * (4 - 3 * s * s * (1 + t)) + control(first + 2) * (t * t * t)) *
         (1 / 6.0F);
}

// The shape that a DNA gives, standing straight on the origin. The simulation reads it, so it is exact.
class Physique {
 public:
  // The body-mass limit: the area of the trunk's outline over the square of its height.
  static constexpr Vec2 mass_limits{0.28F, 0.72F};

  // The right one.
  struct Limb {
    Vec2 shoulder;
    Vec2 hand;
    float radius;
  };

  explicit Physique(const Dna& dna);

  // The trunk's right half, from the middle of its base to its crown.
  const std::vector<Vec2>& profile() const { return profile_; }
  const std::optional<Limb>& limb() const { return limb_; }
  float head_radius() const { return head_radius_; }
  float half_width(float height) const;
  float body_mass() const;
  // Why it would roll or topple, or nothing.
  std::string fault_in_mass() const;
  std::string fault_in_base() const;
  bool stands() const { return fault_in_mass().empty() && fault_in_base().empty(); }

  // The profile and limb, mirrored about a straight spine; and about its own wavy one.
  Lattice straight() const;
  Lattice at_rest() const;

 private:
  float half_base() const { return half_width(0.012F * height_); }

  float height_;
  float wave_;
  float head_radius_;
  std::vector<Vec2> profile_;
  std::optional<Limb> limb_;
};

}  // namespace throng::shape
