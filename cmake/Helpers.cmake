# Lets `target`, and whatever links it, include the headers of the top-level folder that it is
# defined in. No target sees the source root, so an #include against the layers does not compile.
function(brett_expose_layer target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX MATCH "^[^/]+" layer ${folder})
  set(view ${PROJECT_BINARY_DIR}/layers/${layer})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${view}/${layer} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${view})
endfunction()

# brett_library(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
function(brett_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  brett_expose_layer(${name})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Compiles sources into `library` once for each instruction set; see engine/core/target.h.
function(brett_sources_per_cpu library)
  set(targets PORTABLE)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND targets AVX2 AVX512)
  endif()
  foreach(target IN LISTS targets)
    string(TOLOWER ${library}_${target} objects)
    add_library(${objects} OBJECT ${ARGN})
    target_compile_definitions(${objects} PRIVATE BRETT_TARGET_${target})
    target_link_libraries(${objects} PRIVATE brett_core)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

# Gives `source` the macro BRETT_EMBEDDED_FILE, for engine/core/embed.h, and rebuilds it when
# `file` changes.
function(brett_embed source file)
  get_filename_component(path ${file} ABSOLUTE)
  # A compiler cache cannot see what the assembler includes, so the command line must change too.
  file(SHA256 ${path} hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    OBJECT_DEPENDS ${path}
    COMPILE_DEFINITIONS "BRETT_EMBEDDED_FILE=\"${path}\";BRETT_EMBEDDED_HASH=\"${hash}\"")
endfunction()

# brett_program(NAME MAIN libraries...)
function(brett_program name main)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${ARGN} CLI11::CLI11)
  # Reading options needs no speed, and CLI11 is slow to compile optimised.
  target_compile_options(${name} PRIVATE -O0)
endfunction()
