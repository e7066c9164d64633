# Each public header of Thrust 3.0 compiles alone and declares its names. Headers whose generated text includes the
# same files are one case, which keeps this to a few dozen compiles.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS documented_names.txt)
file(READ documented_names.txt text)
string(REGEX REPLACE "#[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n +" " " text "${text}")
string(REGEX MATCHALL "[^\n]+" rows "${text}")

set(cases "")
foreach(row IN LISTS rows)
  separate_arguments(names UNIX_COMMAND "${row}")
  list(POP_FRONT names header bar)
  file(STRINGS ${_tandem_dropin_dir}/thrust/${header}.h contents REGEX "^#(include |error)")
  string(MD5 key "${contents}")
  if(NOT DEFINED case_${key})
    string(MAKE_C_IDENTIFIER ${header} case_${key})
    list(APPEND cases ${case_${key}})
    set(source_${case_${key}} "#include <thrust/${header}.h>\n\nstatic_assert(THRUST_VERSION >= 300000);\n")
  endif()
  foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER ${header}_${name} scope)
    string(APPEND source_${case_${key}} "namespace ${scope}_h { using thrust::${name}; }\n")
  endforeach()
endforeach()

add_library(dropin.headers OBJECT)
target_link_libraries(dropin.headers PRIVATE tandem::thrust)
foreach(case IN LISTS cases)
  file(CONFIGURE OUTPUT headers/${case}.cpp CONTENT "${source_${case}}")
  tandem_sources(dropin.headers ${CMAKE_CURRENT_BINARY_DIR}/headers/${case}.cpp)
endforeach()
if(NOT _tandem_backend STREQUAL host)
  set_target_properties(dropin.headers PROPERTIES EXCLUDE_FROM_ALL TRUE)  # Minutes with a GPU's compiler.
endif()

# A header that is left out says so.
function(expect_refusal header message)
  add_test(NAME dropin.refuses.${header} COMMAND_EXPAND_LISTS
    COMMAND ${compile_plain} -I${_tandem_dropin_dir} -E -x c++ ${_tandem_dropin_dir}/thrust/${header})
  set_tests_properties(dropin.refuses.${header} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${message}")
endfunction()
expect_refusal(async/reduce.h "leaves out <thrust/async/reduce.h>")
expect_refusal(detail/function.h "does not provide <thrust/detail/function.h>")

if(NOT _tandem_backend STREQUAL cuda_cub)
  return()
endif()

find_path(TANDEM_CCCL_DIR cub/cub.cuh HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl NO_DEFAULT_PATH REQUIRED)
add_test(NAME dropin.table_covers_cccl COMMAND ${CMAKE_COMMAND} -DCCCL=${TANDEM_CCCL_DIR} -DDROPIN=${_tandem_dropin_dir}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/table_covers_cccl.cmake)

foreach(first cub thrust)
  set(name dropin.beside_cub.${first}_first)
  add_executable(${name})
  tandem_sources(${name} beside_cub.cu)
  target_compile_definitions(${name} PRIVATE INCLUDE_CUB_FIRST=$<STREQUAL:${first},cub>)
  target_link_libraries(${name} PRIVATE tandem::thrust test_main)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
