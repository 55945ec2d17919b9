// Plays a practice game, and labels its positions by TD(lambda).
#pragma once

#include <vector>

#include "engine/hatt/training/league.h"
#include "engine/hatt/training/optimiser.h"

namespace brett::hatt {

// The lessons point to `setup`.
std::vector<Lesson> Practise(const Setup& setup, const Position& start, const Lineup& lineup,
                             const CpuPath& path, float lambda, Random& random);

}  // namespace brett::hatt
