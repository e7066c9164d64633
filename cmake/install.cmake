# One relocatable tree serves every backend: the package chooses when a project finds it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tandem)
set(package ${CMAKE_INSTALL_DATADIR}/cmake/tandem)
file(RELATIVE_PATH include_dir_from_package
  ${CMAKE_INSTALL_FULL_DATADIR}/cmake/tandem ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH include_dir_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# The source tree reaches two of these folders through links.
install(DIRECTORY include/tandem/ DESTINATION ${headers} REGEX "/include/tandem/(backends|dropin)$" EXCLUDE)
install(DIRECTORY backends/ DESTINATION ${headers}/backends)
install(DIRECTORY include/dropin/ ${_tandem_dropin_dir}/ DESTINATION ${headers}/dropin)

configure_file(cmake/package/installed.cmake.in package/installed.cmake @ONLY)
write_basic_package_version_file(package/tandem-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ cmake/package/dropin DESTINATION ${package})
install(FILES cmake/package/tandem-config.cmake cmake/backend.cmake cmake/rocm.cmake cmake/runtime.cmake
  cmake/targets.cmake cmake/usage.cmake cmake/components.cmake cmake/mpi.cmake DESTINATION ${package})
foreach(name thrust rocthrust)
  install(FILES cmake/package/any-version.cmake DESTINATION ${package}/dropin RENAME ${name}-config-version.cmake)
endforeach()

foreach(name tandem tandem-thrust)
  configure_file(cmake/package/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME tandem-${PROJECT_VERSION})
  include(CPack)
endif()
