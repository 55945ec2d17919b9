brett_library(brett_lab SOURCES bench.cc duel.cc perft.cc PUBLIC brett_engine)

brett_program(brett-lab
  SOURCES hatt_commands.cc main.cc othello_commands.cc
  PRIVATE brett_lab brett_hatt_training brett_othello_training)
