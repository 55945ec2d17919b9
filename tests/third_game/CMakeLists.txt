# `brett` with one more game, which no other file knows.
add_executable(brett-with-claims claims.cc)
target_link_libraries(brett-with-claims PRIVATE brett_main brett_engine)
