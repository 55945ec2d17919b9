brett_library(brett_core
  SOURCES core/budget.cc core/game.cc core/search.cc core/simd.cc support/table_memory.cc
          support/weights_file.cc
  PUBLIC brett_base)

add_subdirectory(hatt)
add_subdirectory(othello)

# The core together with the games.
brett_library(brett_engine
  SOURCES core/playthrough.cc core/registry.cc core/review.cc
  PUBLIC brett_core
  PRIVATE brett_hatt brett_othello)

add_subdirectory(lab)
