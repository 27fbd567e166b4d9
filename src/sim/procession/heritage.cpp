#include "sim/procession/heritage.h"

#include "shape/character/physique.h"

namespace throng::sim {
namespace {

using shape::Gene;

// Between the ends of a range, as if they were mirrors.
float folded(float value, float low, float high) {
  return low + (high - low) * (1 - std::abs(2 * fraction((value - low) / (2 * (high - low))) - 1));
}

// To a thousandth, so that it prints short.
float settled(float value, const Gene& gene) {
  return std::clamp(static_cast<float>(floor_to_int(1000 * value + 0.5F)) / 1000, gene.allowed.x, gene.allowed.y);
}

}  // namespace

shape::Dna Heritage::express(const Pins& pins) const {
  shape::Dna dna = pin == unpinned ? shape::Dna() : pins.at(pin).value;
  dna.hair = static_cast<shape::HairStyle>((static_cast<uint32_t>(dna.hair) + hair_shift) % shape::hair_styles);
  for (size_t index = 0; index < drift.size(); ++index) {
    if (drift[index] == 0) continue;
    const Gene& gene = shape::genes()[index];
    float& value = dna.*gene.value;
    const float moved = value + drift[index] * (gene.drawn.y - gene.drawn.x);
    value = gene.kind == Gene::Kind::hue ? 360 * fraction(moved / 360)
                                         : folded(moved, std::min(value, gene.drawn.x), std::max(value, gene.drawn.y));
    // A child is short, stout and big in the head.
    if (gene.value == &shape::Dna::height) value *= growth;
    if (gene.value == &shape::Dna::girth) value *= 1 + 0.55F * (1 - growth);
    if (gene.value == &shape::Dna::head) value = glm::mix(1.1F, value, growth);
    value = settled(value, gene);
  }
  return dna;
}

void Heritage::turn_hue(float share) {
  for (size_t index = 0; index < drift.size(); ++index)
    if (shape::genes()[index].value == &shape::Dna::hue) drift[index] = share;
}

Heritage Heritage::relative(const Pins& pins, Key key, float mutation, float new_growth) const {
  for (uint64_t attempt = 0;; ++attempt) {
    const Key draw = key.with(attempt);
    Heritage next = *this;
    next.growth = new_growth;
    next.hair_shift += draw.with("hair").uniform() < square(mutation) ? draw.bits() % shape::hair_styles : 0;
    // If the parent is near a limit, its child's build may have to stray further.
    const float stray = std::min(1.0F, mutation + 0.01F * static_cast<float>(attempt));
    for (size_t index = 0; index < drift.size(); ++index) {
      const Gene& gene = shape::genes()[index];
      float reach = gene.kind == Gene::Kind::build ? stray : mutation;
      if (gene.kind == Gene::Kind::hue) reach *= 0.2F + 0.3F * mutation;
      // Temper does not run in families, so a meek one may have a stubborn tot.
      if (gene.value == &shape::Dna::attitude) reach = std::min(1.0F, 4 * reach);
      next.drift[index] += reach * draw.with(index).between(-1, 1);
    }
    if (shape::Physique(next.express(pins)).stands()) return next;
  }
}

shape::Dna in_colors_of(shape::Dna dna, const shape::Dna& other) {
  for (const Gene& gene : shape::genes())
    if (gene.kind == Gene::Kind::color || gene.kind == Gene::Kind::hue) dna.*gene.value = other.*gene.value;
  return dna;
}

}  // namespace throng::sim
