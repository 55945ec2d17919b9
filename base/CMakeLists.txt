brett_library(brett_base
  SOURCES files.cc listen_address.cc plain_text.cc rules_word.cc settings_file.cc status.cc text.cc
  PUBLIC absl::cleanup absl::statusor absl::str_format absl::strings Threads::Threads)

# Apart, so that the engine needs neither OpenSSL nor httplib.
brett_library(brett_network
  SOURCES tls_files.cc
  PUBLIC brett_base OpenSSL::SSL brett_httplib)
