# Resolves TANDEM_BACKEND and enables its language. Sets what runtime.cmake does, and:
#   _tandem_backend   cuda_cub, hip_rocprim or host
#   _tandem_language  the language of files that run algorithms

include(CheckLanguage)
include(${CMAKE_CURRENT_LIST_DIR}/runtime.cmake)

# Stops unless `language` has a compiler. The next run looks again.
macro(_tandem_require_language language)
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    check_language(${language})
    if(NOT CMAKE_${language}_COMPILER)
      unset(CMAKE_${language}_COMPILER CACHE)
      _tandem_missing("a ${language} compiler")
    endif()
    if("${language}" MATCHES "^HIP$")
      _tandem_hip_architectures(_tandem_architectures)  # Before CMake makes a guess.
    endif()
    enable_language(${language})
  endif()
  set(_tandem_language ${language})
endmacro()

set(_tandem_backend ${TANDEM_BACKEND})
set(_tandem_language CXX)

# A GPU compiler that the project already uses comes before one that is only installed.
if(_tandem_backend STREQUAL "auto")
  if(_tandem_cxx_builds_hip OR CMAKE_HIP_COMPILER_LOADED)
    set(_tandem_backend hip_rocprim)
  else()
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
      set(_tandem_backend cuda_cub)
    else()
      unset(CMAKE_CUDA_COMPILER CACHE)
      check_language(HIP)
      if(CMAKE_HIP_COMPILER)
        set(_tandem_backend hip_rocprim)
      else()
        unset(CMAKE_HIP_COMPILER CACHE)
        set(_tandem_backend host)
      endif()
    endif()
  endif()
endif()

if(_tandem_backend STREQUAL "cuda_cub")
  _tandem_require_language(CUDA)
elseif(_tandem_backend STREQUAL "hip_rocprim" AND NOT _tandem_cxx_builds_hip)
  _tandem_require_language(HIP)
endif()
_tandem_find_runtime()
