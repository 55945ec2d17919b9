# Three components: "programs", "development" for other CMake projects, and "service", which only
# the .deb has.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS brett brett-lab)
install(PROGRAMS ../adapters/othello/cassio/engine.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/brett/cassio)
install(DIRECTORY ../proto/brett DESTINATION ${CMAKE_INSTALL_DATADIR}/brett/proto)
install(FILES shell/brett.bash RENAME brett
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT brett.1
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shell/make_manual.sh $<TARGET_FILE:brett> brett.1
    DEPENDS brett shell/brett.1.in shell/make_manual.sh)
  add_custom_target(brett_manual ALL DEPENDS brett.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/brett.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/brett)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Brett)
foreach(name IN ITEMS api base core engine hatt othello)
  set_target_properties(brett_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(brett_${name} INTERFACE cxx_std_20)
  install(TARGETS brett_${name} EXPORT BrettTargets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers})
endforeach()
install(FILES ../base/rules_word.h ../base/status.h ../base/version.h DESTINATION ${headers}/base)
foreach(name IN ITEMS game playthrough registry review search simd)
  install(FILES ../engine/core/${name}.h DESTINATION ${headers}/engine/core)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/brett/v1 DESTINATION ${headers}
        FILES_MATCHING PATTERN *.h)
install(EXPORT BrettTargets NAMESPACE Brett:: DESTINATION ${package})
write_basic_package_version_file(BrettConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ../cmake/BrettConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/BrettConfigVersion.cmake
        DESTINATION ${package})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME service)
install(FILES debian/brett.service DESTINATION /lib/systemd/system EXCLUDE_FROM_ALL)
install(FILES debian/brett.conf DESTINATION /etc/brett EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME brett)
set(CPACK_PACKAGE_CONTACT "The Brett maintainers" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Game engine for Othello and Hatt over Hatt")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A gRPC daemon, engines for GUIs, a referee for bots, and boards for people.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL programs service)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
include(CPack)
