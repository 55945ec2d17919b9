brett_library(brett_serving
  SOURCES listen_address.cc settings_file.cc tls_files.cc
  PUBLIC brett_base OpenSSL::SSL brett_httplib)
