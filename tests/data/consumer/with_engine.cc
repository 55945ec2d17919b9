// Prints the best move of the Othello position given.
#include <iostream>

#include "engine/core/playthrough.h"
#include "engine/core/search.h"

int main(int /*argc*/, char** argv) {
  const auto registry = brett::Registry::Create().value();
  const brett::Playthrough game = brett::Playthrough::Replay(*registry, {.start = argv[1]}).value();
  brett::SearchControl control;
  const auto searcher = game.rules().NewSearcher(/*table_bytes=*/1 << 20);
  std::cout << searcher->Search(game.state(), {{.depth = 10}}, control).candidates[0].move << "\n";
}
