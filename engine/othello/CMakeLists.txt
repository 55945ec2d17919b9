# GCC would pack a board's halves into one vector by way of memory, which stalls the CPU.
add_compile_options(-fno-tree-slp-vectorize)

brett_library(brett_othello
  SOURCES analysis.cc book/book.cc edge_stability.cc eval/patterns.cc eval/weights_file.cc game.cc
          levels.cc notation.cc opening_names.cc reasons.cc search/helper_threads.cc
          search/root_search.cc search/table.cc search/tree_search.cc searcher.cc state.cc
  PUBLIC brett_core)
brett_sources_per_cpu(brett_othello search/cpu_path.cc search/endgame.cc search/midgame.cc)
brett_embed(eval/weights_file.cc eval/othello.weights)
brett_embed(book/book.cc book/othello.book)

add_subdirectory(training)
