# brett_embed needs the file when CMake runs, so it is made then, and again if a proto changes.
file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/brett/v1/*.proto)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${protos})
set(commented_api ${CMAKE_CURRENT_BINARY_DIR}/commented_api.binpb)
get_target_property(protoc protobuf::protoc LOCATION)
execute_process(
  COMMAND ${protoc} -I${PROJECT_SOURCE_DIR}/proto --include_imports --include_source_info
          --descriptor_set_out=${commented_api} ${protos}
  COMMAND_ERROR_IS_FATAL ANY)

brett_embed(document.cc base.json ${commented_api})
brett_library(brett_openapi
  SOURCES document.cc
  PRIVATE brett_api brett_base nlohmann_json::nlohmann_json)
