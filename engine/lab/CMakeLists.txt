brett_library(brett_lab
  SOURCES bench.cc perft.cc
          othello/corpus.cc othello/regression.cc othello/self_play.cc othello/trainer.cc
  PUBLIC brett_engine brett_othello)

brett_program(brett-lab main.cc brett_lab)
