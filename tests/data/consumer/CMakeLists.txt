# Somebody else's project, which links an installed Brett.
cmake_minimum_required(VERSION 3.25)
project(Consumer C CXX)
find_package(Brett REQUIRED)

add_executable(with_engine with_engine.cc)
target_link_libraries(with_engine Brett::engine)
add_executable(with_api with_api.cc)
target_link_libraries(with_api Brett::api)
