# Tandem as the top-level project: its tests, examples and benchmarks, and the flags that they share.

option(TANDEM_BUILD_TESTS "Build the tests" OFF)
option(TANDEM_BUILD_BENCHMARKS "Build the benchmarks" OFF)
set(TANDEM_HIP_STAND_IN "" CACHE STRING "The folder of tests/ that replaces HIP: simulator or hip_on_cuda")

# A build that only installs needs no backend, so it asks for no compiler and no card.
if(NOT TANDEM_BUILD_TESTS AND NOT TANDEM_BUILD_BENCHMARKS AND NOT TANDEM_BACKEND AND NOT TANDEM_HIP_STAND_IN)
  return()
endif()

foreach(language CXX CUDA HIP)
  if(NOT CMAKE_${language}_STANDARD)
    set(CMAKE_${language}_STANDARD 17)
  endif()
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Dependencies come first, so that our warning flags stay off them.
include(FetchContent)
if(TANDEM_BUILD_TESTS)
  enable_testing()
  FetchContent_Declare(Catch2 SYSTEM
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.7.1 GIT_SHALLOW ON FIND_PACKAGE_ARGS 3.7.1)
  FetchContent_MakeAvailable(Catch2)
endif()
if(TANDEM_BUILD_BENCHMARKS)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  FetchContent_Declare(benchmark SYSTEM
    GIT_REPOSITORY https://github.com/google/benchmark.git GIT_TAG v1.7.1 GIT_SHALLOW ON FIND_PACKAGE_ARGS 1.7)
  FetchContent_MakeAvailable(benchmark)
endif()

set(warnings -Wall -Wextra -Werror)
list(JOIN warnings , host_warnings)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX,HIP>:${warnings}>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--Werror=all-warnings;-Xcompiler=${host_warnings}>")

if(TANDEM_HIP_STAND_IN)
  include(tests/stand_in.cmake)
else()
  include(cmake/backend.cmake)
endif()
include(cmake/targets.cmake)
if(TANDEM_MPI)
  set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out the C++ bindings that MPI 3 removed")
  include(cmake/mpi.cmake)
endif()
message(STATUS "Tandem: ${CMAKE_${_tandem_language}_COMPILER_ID} ${CMAKE_${_tandem_language}_COMPILER_VERSION}, "
               "as ${CMAKE_${_tandem_language}_COMPILER}, and CMake ${CMAKE_VERSION}")
string(TOUPPER TANDEM_BACKEND_${_tandem_backend} _tandem_backend_macro)

add_subdirectory(examples EXCLUDE_FROM_ALL)
if(TANDEM_BUILD_TESTS)
  add_subdirectory(tests)
  add_subdirectory(tests/docs)
endif()
if(TANDEM_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(TANDEM_MPI)
  add_executable(benchmark_mpi_sort EXCLUDE_FROM_ALL tests/mpi/support/traffic.cpp)
  tandem_sources(benchmark_mpi_sort benchmarks/mpi_sort.cu)
  target_link_libraries(benchmark_mpi_sort PRIVATE tandem::mpi)
endif()
