# Takes the place of cmake/backend.cmake: the hip_rocprim backend and the real rocPRIM, on a stand-in for HIP.

set(TANDEM_SIMULATOR_ROCM "" CACHE STRING "The ROCm of the rocPRIM that the simulator runs, such as 7.2, if not 5.3")

# rocPRIM gets a folder to itself: its own also holds the real HIP, and may be the system's.
find_path(ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp PATHS /opt/rocm/include REQUIRED)
set(rocprim_alone ${PROJECT_BINARY_DIR}/rocprim_alone)
file(MAKE_DIRECTORY ${rocprim_alone})
if(TANDEM_SIMULATOR_ROCM MATCHES "^([0-9]+)\\.([0-9]+)$")
  add_compile_definitions(HIP_VERSION_MAJOR=${CMAKE_MATCH_1} HIP_VERSION_MINOR=${CMAKE_MATCH_2})
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/simulator/adapt_rocprim.py
    ${ROCPRIM_INCLUDE_DIR}/rocprim ${rocprim_alone}/rocprim)
else()
  file(CREATE_LINK ${ROCPRIM_INCLUDE_DIR}/rocprim ${rocprim_alone}/rocprim SYMBOLIC)
endif()

set(_tandem_backend hip_rocprim)
if(TANDEM_HIP_STAND_IN STREQUAL simulator)
  set(_tandem_language CXX)
  set(_tandem_runtime hip_simulator)
elseif(TANDEM_HIP_STAND_IN STREQUAL hip_on_cuda)
  enable_language(CUDA)
  set(_tandem_language CUDA)
  set(_tandem_runtime hip_on_cuda)
else()
  message(FATAL_ERROR "TANDEM_HIP_STAND_IN is '${TANDEM_HIP_STAND_IN}'; choose simulator or hip_on_cuda.")
endif()
add_subdirectory(tests/${TANDEM_HIP_STAND_IN})
