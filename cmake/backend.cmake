# Resolves TANDEM_BACKEND and finds its toolchain. Sets, for targets.cmake:
#   _tandem_backend   cuda_cub, hip_rocprim or host
#   _tandem_language  the language of files that run algorithms
#   _tandem_runtime   the targets to link

include(CheckLanguage)

if(NOT DEFINED TANDEM_BACKEND)
  set(TANDEM_BACKEND auto CACHE STRING "Where Tandem's algorithms run: auto, cuda_cub, hip_rocprim or host")
  set_property(CACHE TANDEM_BACKEND PROPERTY STRINGS auto cuda_cub hip_rocprim host)
endif()

# Stops with the advice in ARGN unless `language` has a compiler. The next run looks again.
macro(_tandem_require_language language)
  check_language(${language})
  if(NOT CMAKE_${language}_COMPILER)
    unset(CMAKE_${language}_COMPILER CACHE)
    message(FATAL_ERROR "Tandem: the ${_tandem_backend} backend found no ${language} compiler. " ${ARGN}
                        " To run on the CPU instead, pass -DTANDEM_BACKEND=host.")
  endif()
  enable_language(${language})
  set(_tandem_language ${language})
endmacro()

set(_tandem_backend ${TANDEM_BACKEND})
set(_tandem_language CXX)
set(_tandem_runtime "")
string(REGEX MATCH "(hipcc|amdclang\\+\\+)$" _tandem_cxx_builds_hip "${CMAKE_CXX_COMPILER}")

# A GPU compiler that the project already uses comes before one that is only installed.
if(_tandem_backend STREQUAL auto)
  if(_tandem_cxx_builds_hip OR CMAKE_HIP_COMPILER_LOADED)
    set(_tandem_backend hip_rocprim)
  else()
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
      set(_tandem_backend cuda_cub)
    else()
      check_language(HIP)
      if(CMAKE_HIP_COMPILER)
        set(_tandem_backend hip_rocprim)
      else()
        set(_tandem_backend host)
      endif()
    endif()
  endif()
endif()

if(_tandem_backend STREQUAL cuda_cub)
  _tandem_require_language(CUDA
    "Install the CUDA Toolkit, 12 or newer, and put nvcc on the PATH or pass -DCMAKE_CUDA_COMPILER=/path/to/nvcc.")
  find_package(CUDAToolkit 12 REQUIRED)
  # Plain C++ files need the runtime too, and it must be the one that CMake gives to CUDA files.
  string(TOLOWER "${CMAKE_CUDA_RUNTIME_LIBRARY}" _tandem_runtime)
  if(_tandem_runtime STREQUAL shared)
    set(_tandem_runtime CUDA::cudart)
  else()
    set(_tandem_runtime CUDA::cudart_static)
  endif()
elseif(_tandem_backend STREQUAL hip_rocprim)
  if(NOT _tandem_cxx_builds_hip)
    _tandem_require_language(HIP
      "Install ROCm (on Debian: apt install hipcc librocprim-dev), and pass -DCMAKE_CXX_COMPILER=hipcc.")
  endif()
  find_package(hip QUIET CONFIG PATHS $ENV{ROCM_PATH} /opt/rocm)
  find_package(rocprim QUIET CONFIG PATHS $ENV{ROCM_PATH} /opt/rocm)
  if(NOT hip_FOUND OR NOT rocprim_FOUND)
    message(FATAL_ERROR "Tandem: the hip_rocprim backend needs the CMake packages of HIP and rocPRIM. Install ROCm's "
                        "hip-dev and rocprim-dev (on Debian: apt install hipcc librocprim-dev), or set ROCM_PATH.")
  endif()
  set(_tandem_runtime roc::rocprim hip::host)
  if(_tandem_cxx_builds_hip)
    list(APPEND _tandem_runtime hip::device)
  endif()
elseif(_tandem_backend STREQUAL host)
  find_package(OpenMP QUIET COMPONENTS CXX)
  if(OpenMP_CXX_FOUND)
    set(_tandem_runtime OpenMP::OpenMP_CXX)
  else()
    message(STATUS "Tandem: without OpenMP, the host backend uses one thread")
  endif()
else()
  message(FATAL_ERROR "Tandem: TANDEM_BACKEND is '${TANDEM_BACKEND}'; choose auto, cuda_cub, hip_rocprim or host.")
endif()

message(STATUS "Tandem: using the ${_tandem_backend} backend")
