# Lets the trainers' square roots be vectorised.
add_compile_options(-fno-math-errno -ftree-vectorize)

brett_library(brett_lab
  SOURCES bench.cc duel.cc perft.cc
          hatt/ending_solver.cc hatt/optimiser.cc hatt/practice.cc hatt/trainer.cc
          othello/book_builder.cc othello/calibration.cc othello/corpus.cc othello/curve.cc
          othello/mirror_rows.cc othello/new_learner.cc othello/samples.cc othello/self_play.cc
          othello/trainer.cc
  PUBLIC brett_engine brett_hatt brett_othello)
brett_sources_per_cpu(brett_lab othello/learner.cc)

brett_program(brett-lab SOURCES main.cc PRIVATE brett_lab)
