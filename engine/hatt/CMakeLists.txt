brett_library(brett_hatt
  SOURCES ai/baselines.cc ai/cpu_path.cc ai/endings.cc ai/evaluator.cc ai/expectimax.cc
          ai/reasons.cc ai/temper.cc ai/weights.cc
          rules/board.cc rules/board_file.cc rules/move_text.cc rules/moves.cc
          rules/position_text.cc rules/setup.cc rules/symmetry.cc
          embedded.cc game.cc searcher.cc state.cc
  PUBLIC brett_core)
brett_sources_per_cpu(brett_hatt ai/features.cc)
brett_embed(embedded.cc ai/hatt.endings ai/hatt.weights boards/standard.board)

add_subdirectory(training)
