# Two builds of one file, which must share no function that depends on their flags.
if(_tandem_backend MATCHES "host|cuda_cub" AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  foreach(build first second)
    add_library(link_${build}_build OBJECT)
    tandem_sources(link_${build}_build per_build.cpp)
    target_link_libraries(link_${build}_build PRIVATE tandem::tandem)
    target_compile_options(link_${build}_build PRIVATE -O0 -ffunction-sections -fno-sanitize=all)
  endforeach()
  if(_tandem_backend STREQUAL host)
    target_compile_options(link_second_build PRIVATE -U_OPENMP)
  else()
    set_target_properties(link_first_build PROPERTIES CUDA_ARCHITECTURES 80-virtual)
    set_target_properties(link_second_build PROPERTIES CUDA_ARCHITECTURES 90-virtual)
    target_compile_options(link_second_build PRIVATE --default-stream=per-thread -fopenmp -DTANDEM_POOLED_VECTORS)
  endif()
  add_test(NAME link.builds_stay_apart COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/per_build.py
    $<TARGET_OBJECTS:link_first_build> $<TARGET_OBJECTS:link_second_build>)
endif()

if(_tandem_backend STREQUAL host)
  return()  # One compiler builds every file there.
endif()

set(plain_source ${CMAKE_CURRENT_SOURCE_DIR}/plain_file.cpp)
set(plain_object ${CMAKE_CURRENT_BINARY_DIR}/plain_file.o)
add_custom_command(OUTPUT ${plain_object} DEPENDS ${plain_source} DEPFILE ${plain_object}.d VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${compile_plain} -fPIC -MD -MF ${plain_object}.d -c ${plain_source} -o ${plain_object})

add_library(link_kernels STATIC)
tandem_sources(link_kernels kernel_file.cpp)
target_link_libraries(link_kernels PUBLIC tandem::tandem)

add_executable(link_test ${plain_object})
set_target_properties(link_test PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(link_test PRIVATE link_kernels test_main)
add_test(NAME link.plain_file_to_kernel_file COMMAND link_test)
set_tests_properties(link.plain_file_to_kernel_file PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME link.backends_disagree COMMAND_EXPAND_LISTS
  COMMAND ${compile_plain} ${on_host_backend} ${plain_source} $<TARGET_FILE:link_kernels> -o backends_disagree)
set_tests_properties(link.backends_disagree PROPERTIES
  ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "undefined [^\n]*negated_and_grown[^\n]*tandem_v1_host")

# Only the return type of this function names a vector.
add_test(NAME link.checked_mode_disagrees COMMAND_EXPAND_LISTS
  COMMAND ${compile_plain} -DTANDEM_CHECKED ${plain_source} $<TARGET_FILE:link_kernels> -o checked_mode_disagrees)
set_tests_properties(link.checked_mode_disagrees PROPERTIES
  ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "undefined [^\n]*first_numbers[^\n]*_checked")

if(NOT _tandem_language STREQUAL CUDA)
  return()  # An AMD card runs the code of its own architecture only, and all libraries share one HIP runtime.
endif()

# Only one is optimised, so the loader gives the other some of its functions and not others.
foreach(age older newer)
  add_library(link_${age} SHARED)
  tandem_sources(link_${age} shared_library.cpp)
  target_compile_definitions(link_${age} PRIVATE ENTRY=from_${age}_library)
  target_link_libraries(link_${age} PRIVATE tandem::tandem)
endforeach()
target_compile_options(link_older PRIVATE -O1)
set_target_properties(link_older PROPERTIES CUDA_ARCHITECTURES 75-virtual)

add_executable(link_two_libraries two_libraries.cpp)
target_link_libraries(link_two_libraries PRIVATE link_older link_newer test_main)
add_test(NAME link.two_libraries COMMAND link_two_libraries)
set_tests_properties(link.two_libraries PROPERTIES SKIP_RETURN_CODE 77)

# The unoptimised library has every function out of line.
add_test(NAME link.launches_stay_local COMMAND ${CMAKE_NM} --dynamic --defined-only $<TARGET_FILE:link_newer>)
set_tests_properties(link.launches_stay_local PROPERTIES PASS_REGULAR_EXPRESSION from_newer_library
  FAIL_REGULAR_EXPRESSION " _ZN6tandem[0-9a-z_]+6detail([0-9a-z_]+3gpu4call|6vendor)6launch")

# The file with legacy streams comes last, where the linker would give it the other's code.
foreach(stream per-thread legacy)
  string(MAKE_C_IDENTIFIER ${stream} name)
  add_library(link_${name} OBJECT)
  tandem_sources(link_${name} default_stream.cpp)
  target_compile_definitions(link_${name} PRIVATE ENTRY=stale_sums_${name})
  target_compile_options(link_${name} PRIVATE --default-stream=${stream})
  target_link_libraries(link_${name} PRIVATE tandem::tandem)
endforeach()
add_executable(link_two_streams two_streams.cpp $<TARGET_OBJECTS:link_per_thread> $<TARGET_OBJECTS:link_legacy>)
target_link_libraries(link_two_streams PRIVATE test_main)
add_test(NAME link.two_streams COMMAND link_two_streams)
set_tests_properties(link.two_streams PROPERTIES SKIP_RETURN_CODE 77)
