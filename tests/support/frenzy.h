#pragma once

#include "support/scenes.h"

namespace throng::test {

// The shipped boil-up with only these of its predators. Unless it is `whole`, its bait is a few thousand pilchards.
job::Take frenzy(const std::vector<std::string>& predators, int seed, bool whole, std::vector<std::string> sets = {});

inline const std::vector<std::string> all_predators{"kahawai", "kingfish", "sharks", "dolphins", "gannets", "whale"};

// As they stand after the last step.
std::vector<sim::Agent> agents_of(const job::Player& player, const std::string& population);
// Where the posed body's spine is, from the nose to the tail's tip.
std::vector<Vec3> spine_points(const job::Take& take, const std::string& population, const sim::Agent& agent);

}  // namespace throng::test
