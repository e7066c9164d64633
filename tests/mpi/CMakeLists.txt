# Each program runs on several numbers of ranks, which may be more than there are cores.
set(environment OMP_NUM_THREADS=2 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE launcher)

# Skips what would run on a GPU if there is none.
add_executable(mpi.with_device ../examples/with_device.cpp)
target_link_libraries(mpi.with_device PRIVATE tandem::tandem)

add_library(mpi.support STATIC support/main.cpp)
target_include_directories(mpi.support PUBLIC ../conformance)
target_link_libraries(mpi.support PUBLIC tandem::mpi Catch2::Catch2)

add_library(mpi.traffic OBJECT EXCLUDE_FROM_ALL support/traffic.cpp)
target_link_libraries(mpi.traffic PRIVATE MPI::MPI_CXX)

function(add_mpi_test name ranks)
  add_test(NAME mpi.${name}.${ranks} COMMAND mpi.with_device ${ARGN})
  set_tests_properties(mpi.${name}.${ranks} PROPERTIES
    ENVIRONMENT "${environment}" PROCESSORS ${ranks} SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# Builds NAME.cpp, and runs it on each number of ranks in ARGN.
function(add_mpi_program name)
  if(NOT mpi/${name}.cpp MATCHES "(${TANDEM_TEST_FILTER})")
    return()
  endif()
  add_executable(mpi.${name})
  tandem_sources(mpi.${name} ${name}.cpp)
  target_link_libraries(mpi.${name} PRIVATE mpi.support)
  if(name MATCHES "^(sort|totals)$")
    target_link_libraries(mpi.${name} PRIVATE mpi.traffic)
  endif()
  foreach(ranks IN LISTS ARGN)
    # A rank of MPICH keeps its core while it waits, so more ranks than cores get only the short cases.
    set(cases "")
    if(launcher MATCHES HYDRA AND ranks GREATER cores AND name MATCHES "^(sort|totals|bins|faults)$")
      set(cases [short])
    endif()
    add_mpi_test(${name} ${ranks}
      ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:mpi.${name}> ${cases})
  endforeach()
endfunction()

foreach(name sort totals bins faults)
  add_mpi_program(${name} 1 2 3 7)
endforeach()
add_mpi_program(lifetime 2)
if(NOT _tandem_backend STREQUAL host)
  add_mpi_program(lambdas 3)
endif()
if(TANDEM_HIP_STAND_IN STREQUAL simulator)
  add_mpi_program(device_memory 3)
endif()

if(mpi/word_frequency.sh MATCHES "(${TANDEM_TEST_FILTER})")
  add_custom_target(mpi.examples ALL)
  add_dependencies(mpi.examples word_frequency word_frequency_across)
  add_mpi_test(word_frequency 4 bash ${CMAKE_CURRENT_SOURCE_DIR}/word_frequency.sh $<TARGET_FILE:word_frequency>
    ${PROJECT_SOURCE_DIR}/docs/reference.md
    ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 4 $<TARGET_FILE:word_frequency_across>)
endif()

function(add_mpi_misuse_test mistake message)
  string(TOUPPER ${mistake} macro)
  add_test(NAME mpi.${mistake} COMMAND_EXPAND_LISTS COMMAND ${compile_plain} -fsyntax-only -D${macro}
    "-isystem$<JOIN:${MPI_CXX_INCLUDE_DIRS},;-isystem>" -DOMPI_SKIP_MPICXX ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
  set_tests_properties(mpi.${mistake} PROPERTIES
    ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "error: [^\n]*${message}" FAIL_REGULAR_EXPRESSION " error: .* error: ")
endfunction()

if(_tandem_backend STREQUAL host AND mpi/misuse.cpp MATCHES "(${TANDEM_TEST_FILTER})")
  add_mpi_misuse_test(no_order "tandem::sort: the items lack the operator <")
  add_mpi_misuse_test(not_served "tandem::reverse: this policy does not serve the call")
  add_mpi_misuse_test(not_bytes "must be trivially copyable")
endif()
