# The option TANDEM_BACKEND, and the libraries that each backend needs. This enables no language.

if(NOT DEFINED TANDEM_BACKEND)
  set(TANDEM_BACKEND auto CACHE STRING "Where Tandem's algorithms run: auto, cuda_cub, hip_rocprim or host")
  set_property(CACHE TANDEM_BACKEND PROPERTY STRINGS auto cuda_cub hip_rocprim host)
endif()
if(NOT TANDEM_BACKEND MATCHES "^(auto|cuda_cub|hip_rocprim|host)$")
  message(FATAL_ERROR "Tandem: TANDEM_BACKEND is '${TANDEM_BACKEND}'; choose auto, cuda_cub, hip_rocprim or host.")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/rocm.cmake)
string(REGEX MATCH "(hipcc|amdclang\\+\\+)$" _tandem_cxx_builds_hip "${CMAKE_CXX_COMPILER}")

# Stops, and says how to get what _tandem_backend lacks.
function(_tandem_missing what)
  if(_tandem_backend STREQUAL "cuda_cub")
    set(advice "Install the CUDA Toolkit, 12.9 or newer, and put nvcc on the PATH or pass -DCMAKE_CUDA_COMPILER=FILE.")
  else()
    set(advice "Install ROCm's hip-dev and rocprim-dev (on Debian: apt install hipcc librocprim-dev), and pass "
               "-DCMAKE_CXX_COMPILER=hipcc. If ROCm is not in /opt/rocm or /usr, set ROCM_PATH.")
  endif()
  message(FATAL_ERROR "Tandem: the ${_tandem_backend} backend needs ${what}. " ${advice}
                      " To run on the CPU instead, pass -DTANDEM_BACKEND=host.")
endfunction()

# Sets _tandem_runtime to the targets that _tandem_backend links.
macro(_tandem_find_runtime)
  set(_tandem_runtime "")
  if(_tandem_backend STREQUAL "cuda_cub")
    # Before 12.9, CUDA works with a newer CCCL, so the headers check the rest.
    find_package(CUDAToolkit 12.6 QUIET)
    if(NOT CUDAToolkit_FOUND)
      _tandem_missing("the runtime of CUDA 12.6 or newer")
    endif()
    # Plain C++ files need the runtime too, and it must be the one that CMake gives to the target's CUDA files.
    # That is the target's choice, or else the compiler's. With None, the project links its own.
    set(_tandem_default "${CMAKE_CUDA_RUNTIME_LIBRARY_DEFAULT}")
    set(_tandem_kind "$<GENEX_EVAL:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
    set(_tandem_kind "$<LOWER_CASE:$<IF:$<STREQUAL:${_tandem_kind},>,${_tandem_default},${_tandem_kind}>>")
    set(_tandem_runtime "$<IF:$<STREQUAL:${_tandem_kind},shared>,CUDA::cudart,CUDA::cudart_static>")
    set(_tandem_runtime "$<IF:$<STREQUAL:${_tandem_kind},none>,CUDA::toolkit,${_tandem_runtime}>")
  elseif(_tandem_backend STREQUAL "hip_rocprim")
    _tandem_find_hip()
    set(_tandem_runtime roc::rocprim hip::host _tandem::hip_language)
    if(_tandem_cxx_builds_hip)
      list(APPEND _tandem_runtime _tandem::cxx_as_hip)
    endif()
  elseif(NOT _tandem_in_one_thread)
    find_package(OpenMP QUIET COMPONENTS CXX)
    if(OpenMP_CXX_FOUND)
      set(_tandem_runtime OpenMP::OpenMP_CXX)
    else()
      message(STATUS "Tandem: without OpenMP, the host backend uses one thread")
    endif()
  endif()
  if(NOT _tandem_backend STREQUAL "host")
    list(APPEND _tandem_runtime pthread)  # For long transfers. Before 2.34, glibc keeps threads apart.
  endif()
  message(STATUS "Tandem: using the ${_tandem_backend} backend")
endmacro()
