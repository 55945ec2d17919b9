# Lets `target`, and whatever links it, include the headers of the top-level folder that it is
# defined in. No target sees the source root, so an #include against the layers does not compile.
function(brett_expose_layer target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX MATCH "^[^/]+" layer ${folder})
  set(view ${PROJECT_BINARY_DIR}/layers/${layer})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${view}/${layer} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${view}>)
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
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND targets NEON)
  endif()
  foreach(target IN LISTS targets)
    string(TOLOWER ${library}_${target} objects)
    add_library(${objects} OBJECT ${ARGN})
    target_compile_definitions(${objects} PRIVATE BRETT_TARGET_${target})
    target_link_libraries(${objects} PRIVATE brett_core)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

# Lets `source` include the given files with base/embed.h, and rebuilds it when one changes.
function(brett_embed source)
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  foreach(file IN LISTS ARGN)
    get_filename_component(path ${file} ABSOLUTE)
    get_filename_component(name ${file} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(SHA256 ${path} hash)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    set_property(SOURCE ${source} APPEND PROPERTY
      COMPILE_DEFINITIONS "BRETT_PATH_${name}=\"${path}\"" "BRETT_HASH_${name}=\"${hash}\"")
  endforeach()
endfunction()

# brett_program(NAME SOURCES ... PRIVATE libraries...)
function(brett_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PRIVATE")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_PRIVATE} CLI11::CLI11)
  # CLI11 is slow to compile. Not -O0, since the linker gives every library this file's copies of
  # std::string's members.
  target_compile_options(${name} PRIVATE -O1)
endfunction()
