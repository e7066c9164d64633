set(TANDEM_TEST_FILTER "" CACHE STRING "Build only the test files whose path under tests/ matches this expression")
set(TANDEM_TEST_TAG "" CACHE STRING "Build and run only the test cases with this Catch2 tag, such as [primitive]")
set(tests_dir ${CMAKE_CURRENT_SOURCE_DIR})

# From 19 on, Clang warns of a deprecated call inside libstdc++ 12's std::stable_sort, which the tests compare with.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  add_compile_options(-Wno-deprecated-declarations)
endif()

add_library(test_main STATIC conformance/support/main.cpp)
target_include_directories(test_main PUBLIC conformance)
target_link_libraries(test_main PUBLIC tandem::tandem Catch2::Catch2)

# Makes one program and one test of each selected file that matches a glob. tests/a/b.cpp becomes the target a.b,
# or with a VARIANT, a.b.VARIANT. PROPERTIES are those of the test.
function(add_test_files)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "VARIANT" "OPTIONS;LIBRARIES;PROPERTIES")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${tests_dir} ${arg_UNPARSED_ARGUMENTS})
  list(FILTER files EXCLUDE REGEX /support/)
  list(FILTER files INCLUDE REGEX "(${TANDEM_TEST_FILTER})")
  foreach(file IN LISTS files)
    if(TANDEM_TEST_TAG)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests_dir}/${file})
      file(READ ${tests_dir}/${file} text)
      string(FIND "${text}" "${TANDEM_TEST_TAG}" tag_position)
      if(tag_position EQUAL -1)
        continue()
      endif()
    endif()
    cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
    string(REPLACE / . name ${name})
    string(JOIN . name ${name} ${arg_VARIANT})
    add_executable(${name})
    tandem_sources(${name} ${tests_dir}/${file})
    if(file MATCHES dropin)
      target_link_libraries(${name} PRIVATE tandem::thrust)
    endif()
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} test_main)
    target_compile_options(${name} PRIVATE ${arg_OPTIONS})
    target_link_options(${name} PRIVATE ${arg_OPTIONS})
    add_test(NAME ${name} COMMAND ${name} ${TANDEM_TEST_TAG})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ${arg_PROPERTIES})
  endforeach()
endfunction()

add_test_files(conformance/*.cpp)
if(TEST conformance.runtime.events)  # It asks for a device that is not there.
  set_tests_properties(conformance.runtime.events PROPERTIES LABELS unfit_for_sanitizer)
endif()

# A GPU faults on a misaligned access that a CPU forgives, so the simulator's tests of backends check for one.
if(TANDEM_HIP_STAND_IN STREQUAL simulator)
  block()
    set(TANDEM_TEST_TAG "")  # Every other result rests on the simulator's own tests.
    add_test_files(simulator/test/*.cpp)
  endblock()
  set(check_alignment -fsanitize=alignment -fno-sanitize-recover=alignment)
  add_test_files(backends/simulator/*.cpp OPTIONS ${check_alignment})
endif()
add_test_files(backends/${_tandem_backend}/*.cpp OPTIONS ${check_alignment})
if(TARGET backends.cuda_cub.fast_math)
  target_compile_options(backends.cuda_cub.fast_math PRIVATE --use_fast_math)
endif()

# compute-sanitizer would report the runtime errors that some tests provoke, and upset others' counts of memory.
if(NOT _tandem_backend STREQUAL host)
  add_test_files(backends/gpu/*.cpp OPTIONS ${check_alignment} PROPERTIES LABELS unfit_for_sanitizer)
endif()

if(_tandem_backend STREQUAL cuda_cub OR TANDEM_HIP_STAND_IN STREQUAL simulator)
  # compute-sanitizer takes the place of the profiler.
  add_test_files(backends/profiler/*.cpp LIBRARIES ${CMAKE_DL_LIBS} PROPERTIES LABELS unfit_for_sanitizer)
endif()
if(TANDEM_HIP_STAND_IN STREQUAL simulator)
  add_test_files(backends/profiler/*.cpp VARIANT sdk OPTIONS -I${tests_dir}/backends/profiler/support)
endif()
add_subdirectory(stress)

# The command that compiles a file as a user's plain C++ compiler would, whichever compiler builds the rest.
set(plain_compiler ${CMAKE_CXX_COMPILER})
if(_tandem_cxx_builds_hip)
  set(plain_compiler g++)
endif()
set(compile_plain ${plain_compiler} -std=c++${CMAKE_CXX_STANDARD} ${warnings}
  "-I$<JOIN:$<TARGET_PROPERTY:test_main,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>"
  "-D$<JOIN:$<TARGET_PROPERTY:test_main,COMPILE_DEFINITIONS>,$<SEMICOLON>-D>")
set(on_host_backend -U${_tandem_backend_macro} -DTANDEM_BACKEND_HOST)

if(TANDEM_MPI)
  add_subdirectory(mpi)
endif()

foreach(folder compile dropin examples link)
  if(NOT TANDEM_TEST_TAG AND ${folder}/ MATCHES "(${TANDEM_TEST_FILTER})")
    add_subdirectory(${folder})
  endif()
endforeach()
