# Defines tandem::tandem, tandem::thrust and tandem_sources(), alike for the source tree and an installed one.
# Reads what backend.cmake sets, _tandem_include_dir and _tandem_dropin_dir.

include(${CMAKE_CURRENT_LIST_DIR}/usage.cmake)

add_library(tandem::tandem INTERFACE IMPORTED GLOBAL)
_tandem_give_library(tandem::tandem "${_tandem_include_dir}")

add_library(tandem::thrust INTERFACE IMPORTED GLOBAL)
_tandem_give_dropin(tandem::thrust "${_tandem_dropin_dir}")
target_link_libraries(tandem::thrust INTERFACE tandem::tandem)

set_property(GLOBAL PROPERTY _tandem_language ${_tandem_language})

# For projects written before CMake 3.20, a file's LANGUAGE picks the compiler but does not tell it the language.
if(_tandem_cxx_builds_hip)
  set_property(GLOBAL PROPERTY _tandem_language_option "-x;hip")
elseif(_tandem_language STREQUAL "CXX")
  set_property(GLOBAL PROPERTY _tandem_language_option "-x;c++")
endif()

# tandem_sources(TARGET FILES...)
# Adds files that run algorithms to TARGET, in the backend's language whatever their suffix, with device lambdas.
# It is a macro because a language must be enabled in the caller's own scope.
macro(tandem_sources target)
  get_property(_tandem_language GLOBAL PROPERTY _tandem_language)
  if(NOT CMAKE_${_tandem_language}_COMPILER_LOADED)
    enable_language(${_tandem_language})
  endif()
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE ${_tandem_language})
  get_property(_tandem_language_option GLOBAL PROPERTY _tandem_language_option)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${_tandem_language_option}
    "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>")
  string(TOLOWER ${_tandem_language}_std_17 _tandem_standard)
  target_compile_features(${target} PRIVATE ${_tandem_standard})
endmacro()
