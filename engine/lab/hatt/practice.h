// Practice games of every variant, against the network itself and against the baselines.
#pragma once

#include <vector>

#include "engine/core/random.h"
#include "engine/hatt/ai/evaluator.h"

namespace brett::lab {

struct PracticeGame {
  struct Lesson {
    hatt::Position position;  // Before the roll.
    hatt::Shares target;      // What the network should say of it.
  };

  hatt::Setup setup;
  hatt::ColourSet hero;  // See hatt::FeaturesOf.
  std::vector<Lesson> lessons;
};

// Plays one game under random rules, and labels its positions by TD(lambda).
PracticeGame Practise(const hatt::Evaluator& evaluator, float lambda, Random& random);

}  // namespace brett::lab
