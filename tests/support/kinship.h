#pragma once

#include "shape/character/dna.h"

namespace throng::shape {

// The root mean square of the genes' differences, each as a share of its drawn range.
inline float distance_between(const Dna& a, const Dna& b) {
  float sum = 0;
  for (const Gene& gene : genes()) {
    const float share = std::abs(a.*gene.value - b.*gene.value) / (gene.drawn.y - gene.drawn.x);
    sum += square(gene.kind == Gene::Kind::hue ? std::min(share, 1 - share) : share);
  }
  return std::sqrt(sum / gene_count);
}

}  // namespace throng::shape
