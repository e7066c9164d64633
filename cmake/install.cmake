# One relocatable tree serves every backend: the package chooses when a project finds it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tandem)
set(package ${CMAKE_INSTALL_DATADIR}/cmake/tandem)

# The source tree reaches two of these folders through links.
install(DIRECTORY include/tandem/ DESTINATION ${headers} REGEX "/include/tandem/(backends|dropin)$" EXCLUDE)
install(DIRECTORY backends/ DESTINATION ${headers}/backends)
install(DIRECTORY include/dropin/ ${_tandem_dropin_dir}/ DESTINATION ${headers}/dropin)

configure_package_config_file(cmake/tandem-config.cmake.in package/tandem-config.cmake
  INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/tandem-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})
install(FILES cmake/backend.cmake cmake/targets.cmake DESTINATION ${package})
