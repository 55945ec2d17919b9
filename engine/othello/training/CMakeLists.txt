# Lets the learner's square roots be vectorised.
add_compile_options(-fno-math-errno -ftree-vectorize -ftree-slp-vectorize)

brett_library(brett_othello_training
  SOURCES book_builder.cc calibration.cc corpus.cc curve.cc gate.cc learner.cc mirror_rows.cc
          rounds.cc samples.cc self_play.cc trainer.cc
  PUBLIC brett_othello)
brett_sources_per_cpu(brett_othello_training cpu_learner.cc)
