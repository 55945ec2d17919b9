brett_library(brett_lab
  SOURCES bench.cc duel.cc perft.cc
          hatt/ending_solver.cc hatt/optimiser.cc hatt/practice.cc hatt/trainer.cc
          othello/corpus.cc othello/regression.cc othello/self_play.cc othello/trainer.cc
  PUBLIC brett_engine brett_hatt brett_othello)
# Lets the trainers' square roots be vectorised.
target_compile_options(brett_lab PRIVATE -fno-math-errno -ftree-vectorize)

brett_program(brett-lab main.cc brett_lab)
