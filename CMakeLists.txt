cmake_minimum_required(VERSION 3.25)
file(STRINGS base/version.h version_line REGEX "kVersion =")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(Brett VERSION ${version} LANGUAGES C CXX)

option(BRETT_TESTS "Build the tests and benchmarks" OFF)
option(BRETT_WERROR "Treat compiler warnings as errors" OFF)
set(BRETT_SANITIZE "" CACHE STRING "Value for -fsanitize, such as address,undefined or thread")

include(cmake/Settings.cmake)
include(cmake/Helpers.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(base)
add_subdirectory(engine)
add_subdirectory(proto)
add_subdirectory(daemon)
add_subdirectory(adapters)
add_subdirectory(deploy)

if(BRETT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
