add_library(brett_flags INTERFACE)
brett_expose_layer(brett_flags)
target_link_libraries(brett_flags INTERFACE brett_base CLI11::CLI11)
