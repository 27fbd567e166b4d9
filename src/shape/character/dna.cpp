#include "shape/character/dna.h"

#include "shape/character/physique.h"

namespace throng::shape {
namespace {

const std::vector<std::string> hair_names{"curly", "straight", "curl"};

double as_written(float limit) { return std::round(100.0 * limit) / 100; }

Rgb from_hsb(float hue, float saturation, float brightness) {
  Rgb color;
  for (int channel = 0; channel < 3; ++channel) {
    const float away = std::abs(fraction(hue / 360 - static_cast<float>(channel) / 3 + 0.5F) - 0.5F);
    color[channel] = linear_from_srgb(brightness * (1 - saturation * saturate(6 * away - 1)));
  }
  return color;
}

}  // namespace

const std::array<Gene, gene_count>& genes() {
  using enum Gene::Kind;
  // clang-format off
  static const std::array<Gene, gene_count> all{{
      {"height", &Dna::height, build, {1.3F, 2.2F}, {0.4F, 4}, "m", "Without its hair"},
      {"girth", &Dna::girth, build, {0.46F, 0.8F}, {0.2F, 1.2F}, "", "Its width, as a share of its height"},
      {"hips", &Dna::hips, build, {0.68F, 1.05F}, {0.4F, 1.2F}, "", "Width there, as a share of the girth"},
      {"belly", &Dna::belly, build, {0.7F, 1.2F}, {0.4F, 1.2F}, "", "Width there"},
      {"chest", &Dna::chest, build, {0.4F, 1}, {0.4F, 1.2F}, "", "Width there"},
      {"head", &Dna::head, build, {0.5F, 0.92F}, {0.4F, 1.2F}, "", "Width there"},
      {"bumps", &Dna::bumps, build, {-1.4F, 1}, {0, 1}, "", "Depth of the rolls down its sides"},
      {"wave", &Dna::wave, build, {-1, 1}, {-1, 1}, "", "How far its spine snakes, and which way"},
      {"limbs", &Dna::limbs, build, {-0.3F, 1}, {0, 1}, "", "Length of its arms; 0 is none"},
      {"limb_angle", &Dna::limb_angle, build, {-58, 25}, {-60, 50}, "degrees", "Of its arms, above the level"},
      {"softness", &Dna::softness, build, {0, 1}, {0, 1}, "", "How much it wobbles"},
      {"attitude", &Dna::attitude, build, {0, 1}, {0, 1}, "", "From meek to proud"},
      {"pace", &Dna::pace, build, {-0.06F, 0.08F}, {-1.5F, 1.5F}, "m/s", "How fast it likes to walk on the belt"},
      {"hue", &Dna::hue, hue, {0, 360}, {0, 360}, "degrees", "Of its skin, in HSB"},
      {"saturation", &Dna::saturation, color, {0.75F, 1}, {0, 1}, "", "Of its skin"},
      {"brightness", &Dna::brightness, color, {0.85F, 1}, {0, 1}, "", "Of its skin"},
      {"feet", &Dna::feet, look, {-0.3F, 1}, {0, 1}, "", "Their size; 0 is none"},
      {"eye_size", &Dna::eye_size, look, {0.3F, 0.46F}, {0.1F, 0.6F}, "", "An eye's width, as a share of the head's"},
      {"eye_spacing", &Dna::eye_spacing, look, {0.88F, 1.3F}, {0.7F, 2}, "", "Between their middles, in eyes"},
      {"pupil", &Dna::pupil, look, {0.36F, 0.6F}, {0.1F, 0.9F}, "", "Its width, as a share of the eye's"},
      {"smile", &Dna::smile, look, {0.1F, 1}, {-1, 1}, "", "Curve of its mouth, when it is at ease"},
      {"hair_density", &Dna::hair_density, look, {0.1F, 1}, {0, 1}, "", "How much it has; under 0.1 is bald"},
      {"hair_direction", &Dna::hair_direction, look, {-80, 80}, {-180, 180}, "degrees", "The way it is combed, from straight up"},
      {"hair_alignment", &Dna::hair_alignment, look, {0, 1}, {0, 1}, "", "From sticking out all round to combed"},
      {"hair_length", &Dna::hair_length, look, {0.25F, 1}, {0, 2}, "", "From stubble to a mop"},
      {"hair_hue", &Dna::hair_hue, hue, {0, 360}, {0, 360}, "degrees", "In HSB"},
      {"hair_brightness", &Dna::hair_brightness, color, {0.05F, 1}, {0, 1}, "", "From black to vivid"},
  }};
  // clang-format on
  return all;
}

void Dna::describe(config::Table& table) {
  for (const Gene& gene : genes())
    table.add(std::string(gene.name), this->*gene.value, std::string(gene.help))
        .range(as_written(gene.allowed.x), as_written(gene.allowed.y))
        .unit(std::string(gene.unit))
        .moves(gene.kind == Gene::Kind::build);
  table.choice("hair", hair, hair_names, "Its style; a curl is a single one, and hair_density 0 is none").moves(false);
  table.check("girth", [this] { return Physique(*this).fault_in_mass(); });
  table.check("hips", [this] { return Physique(*this).fault_in_base(); });
}

Rgb Dna::color() const { return dye.value_or(from_hsb(hue, saturation, brightness)); }
Rgb Dna::hair_color() const { return from_hsb(hair_hue, 0.9F, hair_brightness); }

std::string Dna::yaml() const {
  std::vector<std::string> entries;
  for (const Gene& gene : genes()) entries.push_back(fmt::format("{}: {}", gene.name, this->*gene.value));
  return fmt::format("{{{}, hair: {}}}", join(entries), hair_names.at(static_cast<size_t>(hair)));
}

}  // namespace throng::shape
