# Answers find_package(rocthrust) with Tandem. CMake looks in this folder only if rocthrust_DIR names it.

include(${CMAKE_CURRENT_LIST_DIR}/../installed.cmake)
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/vendor-target.cmake)

if(NOT TARGET roc::rocthrust)
  add_library(roc::rocthrust INTERFACE IMPORTED)
  _tandem_give_as_vendor(roc::rocthrust hip_rocprim)
  # As with rocThrust, linking it makes C++ files HIP.
  if(TANDEM_BACKEND MATCHES "^(auto|hip_rocprim)$")
    target_link_libraries(roc::rocthrust INTERFACE _tandem::cxx_as_hip)
  endif()
endif()

foreach(_tandem_name rocthrust ROCTHRUST)
  set(${_tandem_name}_INCLUDE_DIR "${_tandem_dropin_dir}" "${_tandem_include_dir}")
  set(${_tandem_name}_INCLUDE_DIRS ${${_tandem_name}_INCLUDE_DIR})
  set(${_tandem_name}_LIBRARY roc::rocthrust)
  set(${_tandem_name}_LIBRARIES roc::rocthrust)
endforeach()
