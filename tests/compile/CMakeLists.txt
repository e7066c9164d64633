add_executable(every_primitive)
tandem_sources(every_primitive every_primitive.cpp)
target_link_libraries(every_primitive PRIVATE test_main)
add_test(NAME compile.every_primitive COMMAND every_primitive)
set_tests_properties(compile.every_primitive PROPERTIES SKIP_RETURN_CODE 77)

if(_tandem_backend STREQUAL cuda_cub)
  add_library(device_debug OBJECT)
  tandem_sources(device_debug device_debug.cpp)
  target_link_libraries(device_debug PRIVATE tandem::tandem)
  target_compile_options(device_debug PRIVATE -G)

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

add_misuse_test(mixed_iterators "sort_by_key: host and device iterators cannot be mixed" ${on_host_backend})
if(NOT _tandem_backend STREQUAL host)
  add_misuse_test(launch_from_plain_file "this call launches a kernel, so the GPU's compiler must build this file")
endif()
