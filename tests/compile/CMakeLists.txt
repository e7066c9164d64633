add_executable(every_primitive)
tandem_sources(every_primitive every_primitive.cpp)
target_link_libraries(every_primitive PRIVATE test_main)
add_test(NAME compile.every_primitive COMMAND every_primitive)
set_tests_properties(compile.every_primitive PROPERTIES SKIP_RETURN_CODE 77)

if(_tandem_backend STREQUAL cuda_cub)
  # Without inlining, every kernel must still fit in shared memory and in its registers.
  add_executable(device_debug)
  tandem_sources(device_debug ../stress/items/numbers.cpp ../stress/properties.cpp)
  target_link_libraries(device_debug PRIVATE stress_problem test_main)
  target_compile_options(device_debug PRIVATE -G)
  set_target_properties(device_debug PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
  add_test(NAME compile.device_debug COMMAND device_debug)
  set_tests_properties(compile.device_debug PROPERTIES SKIP_RETURN_CODE 77)

  # nvcc must refuse each function that only the host can call, and say nothing of it under the host's policies.
  add_library(host_only OBJECT)
  tandem_sources(host_only host_only.cpp)
  target_link_libraries(host_only PRIVATE tandem::tandem)
  set(compile ${CMAKE_CUDA_COMPILER} -x cu -std=c++17 -I${PROJECT_SOURCE_DIR}/include -DON_THE_DEVICE -ptx
    -Xcicc=--error_limit=10000)
  add_test(NAME compile.host_only COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}"
    -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/host_only.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/host_only.cmake)

  add_test(NAME compile.mistakes COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.py ${compile})

  add_library(no_local_memory OBJECT)
  tandem_sources(no_local_memory no_local_memory.cpp)
  target_link_libraries(no_local_memory PRIVATE tandem::tandem)
  target_compile_options(no_local_memory PRIVATE -Xptxas=--warn-on-local-memory-usage,--warning-as-error)
endif()

# Turns on one mistake in misuse.cpp, which must give `message` as its only error. ARGN holds more flags.
function(add_misuse_test mistake message)
  string(TOUPPER ${mistake} macro)
  add_test(NAME compile.${mistake} COMMAND_EXPAND_LISTS
    COMMAND ${compile_plain} ${ARGN} -fsyntax-only -D${macro} ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
  set_tests_properties(compile.${mistake} PROPERTIES
    ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "error: [^\n]*${message}" FAIL_REGULAR_EXPRESSION " error: .* error: ")
endfunction()

if(_tandem_backend STREQUAL host)
  string(COMPARE EQUAL ${CMAKE_CXX_COMPILER_ID} Clang limits_errors)
  add_test(NAME compile.mistakes COMMAND_EXPAND_LISTS COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.py
    ${compile_plain} -fsyntax-only $<${limits_errors}:-ferror-limit=0>)
  add_misuse_test(mixed_iterators "sort_by_key: host and device iterators cannot be mixed")
  add_misuse_test(result_on_the_host "enqueue::find: host and device iterators cannot be mixed")
  add_misuse_test(sort_of_list "sort: 'first' must be an iterator that can write, with random access")
  add_misuse_test(sort_of_constants "sort: 'first' must be an iterator that can write")
  add_misuse_test(counted_stream "this call needs an input that can be read twice")
  add_misuse_test(missing_placeholder "a placeholder names an argument that the call does not have")
  add_misuse_test(no_init_of_strings "no_init: the items' default constructor is not trivial")
  add_misuse_test(stride_over_list "strided_iterator needs a random-access iterator")
else()
  add_misuse_test(launch_from_plain_file "this call launches a kernel, so the GPU's compiler must build this file")
  add_misuse_test(retag_across_memories "retag: the two systems use different memory")
endif()

# The simulator lets a plain compiler see the code that launches kernels.
if(TANDEM_HIP_STAND_IN STREQUAL simulator)
  set(can_launch -include tandem_on_simulator.hpp -Wno-error)
  add_misuse_test(list_on_gpu "an algorithm on a GPU needs random-access iterators" ${can_launch})
  add_misuse_test(wide_accumulator "a scan's accumulator may take at most 512 bytes" ${can_launch})
  add_misuse_test(wide_result "a reduction's total may take at most 3000 bytes" ${can_launch})
endif()
