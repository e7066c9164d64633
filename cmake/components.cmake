# Answers find_package(tandem COMPONENTS mpi).

if(";${tandem_FIND_COMPONENTS};" MATCHES ";mpi;")
  find_package(MPI QUIET COMPONENTS CXX)
  set(tandem_mpi_FOUND ${MPI_CXX_FOUND})
  if(MPI_CXX_FOUND OR (tandem_FIND_REQUIRED AND tandem_FIND_REQUIRED_mpi))
    include(${CMAKE_CURRENT_LIST_DIR}/mpi.cmake)
  elseif(tandem_FIND_REQUIRED_mpi)
    set(tandem_FOUND FALSE)
    set(tandem_NOT_FOUND_MESSAGE "tandem::mpi needs MPI for C++.")
  endif()
endif()
