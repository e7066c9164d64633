# What the stand-ins for the vendors' packages share. They enable no GPU language: the project has its own.

# Makes the imported `target` give Tandem's drop-in headers on `backend`. TANDEM_BACKEND can replace a GPU backend.
function(_tandem_give_as_vendor target backend)
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../installed.cmake)
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime.cmake)
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../usage.cmake)
  set(_tandem_backend ${backend})
  if(NOT backend STREQUAL "host" AND NOT TANDEM_BACKEND STREQUAL "auto")
    set(_tandem_backend ${TANDEM_BACKEND})
  endif()
  _tandem_find_runtime()
  _tandem_give_library(${target} "${_tandem_include_dir}")
  _tandem_give_dropin(${target} "${_tandem_dropin_dir}")

  foreach(language CUDA HIP)
    if(CMAKE_${language}_COMPILER_LOADED)
      string(TOLOWER ${language}_std_17 standard)
      target_compile_features(${target} INTERFACE ${standard})
    endif()
  endforeach()
endfunction()
