find_package(GTest CONFIG REQUIRED)

# brett_test(NAME SOURCES ... PRIVATE libraries...)
function(brett_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PRIVATE")
  add_executable(${name} ${arg_SOURCES})
  brett_expose_layer(${name})
  target_link_libraries(${name} PRIVATE ${arg_PRIVATE} GTest::gmock_main)
  target_compile_definitions(${name} PRIVATE BRETT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -O1)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

brett_test(core_test
  SOURCES engine/core/budget_test.cc engine/core/random_play_test.cc
          engine/core/weights_file_test.cc engine/othello/training_test.cc
  PRIVATE brett_engine brett_othello_training)

brett_test(hatt_test
  SOURCES engine/hatt/ai_test.cc engine/hatt/board_test.cc engine/hatt/rules_test.cc
          engine/hatt/training_test.cc engine/hatt/weights_test.cc
  PRIVATE brett_lab brett_hatt_training)

brett_test(othello_test
  SOURCES engine/othello/book_test.cc engine/othello/evaluate_test.cc
          engine/othello/kernels_test.cc engine/othello/levels_test.cc
          engine/othello/search_test.cc engine/othello/solver_test.cc
          engine/othello/weights_file_test.cc
  PRIVATE brett_engine brett_othello)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(othello_test PRIVATE engine/othello/avx512_logic_test.cc)
  set_source_files_properties(engine/othello/avx512_logic_test.cc PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-psabi)
endif()

# Scripts in .ci build these two. They stand here for the linter to see.
add_library(standalone_checks OBJECT EXCLUDE_FROM_ALL
  engine/othello/neon_check.cc fuzz/records_fuzzer.cc)
target_link_libraries(standalone_checks PRIVATE brett_othello brett_records)

# For .ci/fuzz, which builds with clang.
add_executable(services_fuzzer EXCLUDE_FROM_ALL fuzz/services_fuzzer.cc ../adapters/web/raw_call.cc)
target_link_libraries(services_fuzzer PRIVATE brett_api brett_hosted_daemon -fsanitize=fuzzer)

brett_test(daemon_test
  SOURCES daemon/hosting_test.cc daemon/resources_test.cc daemon/scheduler_test.cc
          daemon/schema_test.cc daemon/sharing_test.cc daemon/suggester_test.cc
  PRIVATE brett_daemon_core PkgConfig::sqlite)

brett_test(adapters_test
  SOURCES adapters/clocks_test.cc adapters/personal_book_test.cc adapters/plain_json_test.cc
  PRIVATE brett_protocols)
add_subdirectory(adapters/match)
add_subdirectory(adapters/records)

add_executable(load_driver benchmarks/load_driver.cc)
target_link_libraries(load_driver PRIVATE Boost::headers gRPC::grpc++)
set_target_properties(load_driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(third_game)
