brett_library(brett_base
  SOURCES files.cc plain_text.cc rules_word.cc status.cc text.cc
  PUBLIC absl::cleanup absl::statusor absl::str_format absl::strings Threads::Threads)
