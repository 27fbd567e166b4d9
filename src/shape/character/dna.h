#pragma once

#include <span>

#include "config/table.h"

namespace throng::shape {

enum class HairStyle { curly, straight, curl };
constexpr int hair_styles = 3;

// All that sets one soft character apart from another. The genes below say what each value means.
struct Dna {
  float height = 1.7F;
  float girth = 0.5F;
  float hips = 0.95F;
  float belly = 1;
  float chest = 0.8F;
  float head = 0.75F;
  float bumps = 0;
  float wave = 0;
  float limbs = 0.6F;
  float limb_angle = -35;
  float softness = 0.5F;
  float attitude = 0.5F;
  float pace = 0;
  float hue = 20;
  float saturation = 0.9F;
  float brightness = 1;
  float feet = 0.5F;
  float eye_size = 0.4F;
  float eye_spacing = 1.1F;
  float pupil = 0.5F;
  float smile = 0.5F;
  float hair_density = 0.5F;
  float hair_direction = 0;
  float hair_alignment = 0.4F;
  float hair_length = 0.5F;
  float hair_hue = 240;
  float hair_brightness = 0.3F;
  HairStyle hair = HairStyle::straight;
  // From its population's palette. It is no gene, and takes the place of the skin's.
  std::optional<Rgb> dye{};

  void describe(config::Table& table);
  Rgb color() const;
  Rgb hair_color() const;
  // As a map on one line, which reads back to the same values.
  std::string yaml() const;
  bool operator==(const Dna&) const = default;
};

struct Gene {
  // Only `build` reaches the simulation. A team shares its `color` and `hue`, and a hue wraps round.
  enum class Kind { build, look, color, hue };

  std::string_view name;
  float Dna::* value;
  Kind kind;
  // What is drawn at random, and what is allowed. A draw below that is cut off, so that some go without.
  Vec2 drawn;
  Vec2 allowed;
  std::string_view unit;
  std::string_view help;
};

constexpr size_t gene_count = 27;
const std::array<Gene, gene_count>& genes();

}  // namespace throng::shape
