# Defines tandem::mpi, which is tandem::tandem and MPI, alike for the source tree and an installed one.

find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(FATAL_ERROR "Tandem: tandem::mpi needs MPI for C++. Install one (on Debian: apt install libopenmpi-dev), or "
                      "pass -DMPI_CXX_COMPILER=FILE.")
endif()
if(NOT TARGET tandem::mpi)
  add_library(tandem::mpi INTERFACE IMPORTED GLOBAL)
  target_link_libraries(tandem::mpi INTERFACE tandem::tandem MPI::MPI_CXX)
endif()
