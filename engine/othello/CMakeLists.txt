brett_library(brett_othello
  SOURCES eval/weights.cc game.cc notation.cc search/root_search.cc search/tree_search.cc
          searcher.cc state.cc
  PUBLIC brett_core)
brett_sources_per_cpu(brett_othello search/cpu_path.cc search/endgame.cc search/midgame.cc)
brett_embed(eval/weights.cc eval/othello.weights)
