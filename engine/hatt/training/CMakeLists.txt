# Lets the optimiser's square roots be vectorised.
add_compile_options(-fno-math-errno -ftree-vectorize)

brett_library(brett_hatt_training
  SOURCES ending_solver.cc league.cc optimiser.cc practice.cc starts.cc trainer.cc two_hats_each.cc
          value_iteration.cc yardstick.cc
  PUBLIC brett_hatt)
brett_sources_per_cpu(brett_hatt_training adam.cc)
