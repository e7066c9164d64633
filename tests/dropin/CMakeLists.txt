# Each public header of Thrust 3.5 compiles alone and declares its names. Headers whose generated text includes the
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
    set(source_${case_${key}} "#include <thrust/${header}.h>\n\nstatic_assert(THRUST_VERSION >= 200800);\n")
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
tandem_sources(dropin.headers standard_includes.cpp)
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
expect_refusal(detail/static_map.h "does not provide <thrust/detail/static_map.h>")

add_test(NAME dropin.version_is_a_literal COMMAND grep -xE "#define THRUST_VERSION [0-9]+" ${_tandem_dropin_dir}/thrust/version.h)

if(NOT _tandem_backend STREQUAL hip_rocprim OR TANDEM_HIP_STAND_IN STREQUAL simulator)
  add_library(dropin.strict_build OBJECT)
  tandem_sources(dropin.strict_build strict_build.cpp)
  target_link_libraries(dropin.strict_build PRIVATE tandem::thrust)
  set(strict -Wconversion -Wsign-conversion -Wshadow -Wfloat-equal -Wdouble-promotion)
  list(TRANSFORM strict PREPEND "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>")
  target_compile_options(dropin.strict_build PRIVATE ${strict})
endif()

# Adds a program of one file with more definitions.
function(add_dropin_test name file)
  add_executable(dropin.${name})
  tandem_sources(dropin.${name} ${file})
  target_compile_definitions(dropin.${name} PRIVATE ${ARGN})
  target_link_libraries(dropin.${name} PRIVATE tandem::thrust test_main)
  add_test(NAME dropin.${name} COMMAND dropin.${name})
  set_tests_properties(dropin.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT OMP_NUM_THREADS=2)
endfunction()

if(_tandem_backend STREQUAL host AND TARGET OpenMP::OpenMP_CXX)
  foreach(system CPP OMP TBB)
    add_dropin_test(cpu_system.${system} cpu_system.cpp THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${system})
  endforeach()
endif()

if(NOT _tandem_backend STREQUAL cuda_cub)
  return()
endif()

find_path(TANDEM_CCCL_DIR cub/cub.cuh HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl NO_DEFAULT_PATH REQUIRED)
add_test(NAME dropin.table_covers_cccl COMMAND ${CMAKE_COMMAND} -DCCCL=${TANDEM_CCCL_DIR} -DDROPIN=${_tandem_dropin_dir}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/table_covers_cccl.cmake)

add_dropin_test(template_arguments template_arguments.cu)
add_dropin_test(beside_cub.cub_first beside_cub.cu INCLUDE_CUB_FIRST=1)
add_dropin_test(beside_cub.thrust_first beside_cub.cu INCLUDE_CUB_FIRST=0)
add_dropin_test(beside_libcudacxx beside_libcudacxx.cpp INCLUDE_LIBCUDACXX_FIRST=1)

# The same on the host backend, whose tuples are its own. These run without a GPU.
foreach(first 0 1)
  set(name dropin.beside_libcudacxx.on_host.${first})
  add_executable(${name} beside_libcudacxx.cpp)
  target_compile_definitions(${name} PRIVATE TANDEM_BACKEND_HOST INCLUDE_LIBCUDACXX_FIRST=${first})
  target_include_directories(${name} PRIVATE ${_tandem_dropin_dir} ${_tandem_include_dir} ../conformance)
  target_include_directories(${name} SYSTEM PRIVATE ${TANDEM_CCCL_DIR})
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
