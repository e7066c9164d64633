# Takes the place of cmake/backend.cmake: the hip_rocprim backend and the real rocPRIM, on a stand-in for HIP.

# Reach rocPRIM through a link: its own folder also holds the real HIP, and may be the system's.
find_path(ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp PATHS /opt/rocm/include REQUIRED)
set(rocprim_alone ${PROJECT_BINARY_DIR}/rocprim_alone)
file(MAKE_DIRECTORY ${rocprim_alone})
file(CREATE_LINK ${ROCPRIM_INCLUDE_DIR}/rocprim ${rocprim_alone}/rocprim SYMBOLIC)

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
