file(GLOB page_files CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
foreach(file IN LISTS page_files)
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  string(APPEND embeddings "BRETT_EMBED(${identifier})\n")
  string(APPEND entries "      {\"${name}\", BRETT_EMBEDDED(${identifier})},\n")
endforeach()
configure_file(page_files.cc.in page_files.cc)
brett_embed(${CMAKE_CURRENT_BINARY_DIR}/page_files.cc ${page_files})

add_subdirectory(openapi)
brett_library(brett_web
  SOURCES api_messages.cc gateway.cc grpc_web.cc json_dialects.cc method_route.cc origins.cc
          picture_route.cc raw_call.cc record_route.cc replies.cc routes.cc server.cc
          ${CMAKE_CURRENT_BINARY_DIR}/page_files.cc
  PUBLIC brett_serving
  PRIVATE brett_client brett_http brett_openapi brett_pictures)
