cmake_minimum_required(VERSION 3.25)
project(tandem VERSION 0.1.0 DESCRIPTION "Parallel algorithms for NVIDIA GPUs, AMD GPUs and CPUs" LANGUAGES CXX)

option(TANDEM_INSTALL "Add Tandem's install rules" ${PROJECT_IS_TOP_LEVEL})
option(TANDEM_MPI "Define tandem::mpi, which needs MPI" OFF)

set(_tandem_include_dir ${PROJECT_SOURCE_DIR}/include)
set(_tandem_dropin_dir ${PROJECT_BINARY_DIR}/dropin)
include(cmake/dropin.cmake)
_tandem_generate_dropin(${_tandem_dropin_dir})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/development.cmake)
elseif(NOT TARGET tandem::tandem)
  include(cmake/backend.cmake)
  include(cmake/targets.cmake)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  if(TANDEM_MPI)
    include(cmake/mpi.cmake)
  endif()
  # Where FetchContent answers find_package(tandem), this file gets the components.
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/tandem-extra.cmake
    "include([[${PROJECT_SOURCE_DIR}/cmake/components.cmake]])\n")
endif()

if(TANDEM_INSTALL)
  include(cmake/install.cmake)
endif()
