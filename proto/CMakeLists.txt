add_library(brett_api STATIC
  brett/v1/error.proto
  brett/v1/game_service.proto
  brett/v1/position.proto
  brett/v1/rules_service.proto
  brett/v1/suggestion_service.proto)
target_link_libraries(brett_api PUBLIC gRPC::grpc++ protobuf::libprotobuf)
target_include_directories(brett_api SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_compile_options(brett_api PRIVATE -w)

protobuf_generate(TARGET brett_api LANGUAGE cpp OUT_VAR messages)
protobuf_generate(TARGET brett_api LANGUAGE grpc OUT_VAR services
  GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
  PLUGIN "protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")

# Generated messages define file-local names alike, so only the services can share a unity file.
set_source_files_properties(${messages} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_custom_target(brett_api_sources DEPENDS ${messages} ${services})
