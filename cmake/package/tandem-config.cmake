include(${CMAKE_CURRENT_LIST_DIR}/installed.cmake)
cmake_policy(VERSION 3.25)

if(NOT TARGET tandem::tandem)
  include(${CMAKE_CURRENT_LIST_DIR}/backend.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/components.cmake)
