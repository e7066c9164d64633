# support/catalogue.hpp has a scenario for every algorithm, and each file of items/ compiles it for one kind of item.
find_package(Threads REQUIRED)

add_library(stress_problem STATIC EXCLUDE_FROM_ALL support/problem.cpp)
target_compile_options(stress_problem PRIVATE -O2)
target_link_libraries(stress_problem PUBLIC Threads::Threads)

foreach(items numbers three_bytes over_aligned zipped few_numbers)
  add_library(stress_${items} STATIC EXCLUDE_FROM_ALL)
  tandem_sources(stress_${items} items/${items}.cpp)
  target_link_libraries(stress_${items} PUBLIC tandem::tandem stress_problem)
endforeach()

target_compile_definitions(stress_three_bytes PUBLIC TANDEM_CHECKED)
target_compile_options(stress_over_aligned PUBLIC ${check_alignment})
target_link_options(stress_over_aligned PUBLIC ${check_alignment})

# A CPU treats all items alike, but for what a sanitizer would find.
if(NOT _tandem_backend STREQUAL host)
  set(awkward_items three_bytes over_aligned zipped)
elseif(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(awkward_items three_bytes over_aligned)
endif()
foreach(items numbers ${awkward_items})
  add_test_files(properties.cpp VARIANT ${items} LIBRARIES stress_${items})
endforeach()
add_test_files(null_scratch.cpp streams.cpp LIBRARIES stress_numbers)

set(alone LIBRARIES stress_numbers PROPERTIES RUN_SERIAL ON LABELS unfit_for_sanitizer)
if(_tandem_backend STREQUAL host)
  add_test_files(runtime/threads.cpp ${alone})
else()
  add_test_files(runtime/*.cpp ${alone})
endif()

if(TANDEM_HIP_STAND_IN STREQUAL simulator)
  add_test_files(simulator/*.cpp LIBRARIES stress_numbers OPTIONS ${check_alignment})
  # Neither OpenMP's runtime nor a GPU's is built for ThreadSanitizer, but the simulator is ready for it.
  if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_compile_options(stress_few_numbers PUBLIC -fsanitize=thread)
    target_link_options(stress_few_numbers PUBLIC -fsanitize=thread)
    add_test_files(runtime/threads.cpp VARIANT under_tsan LIBRARIES stress_few_numbers)
  endif()
endif()

# These need a whole GPU, and are built only for a filter that says "heavy".
if(TANDEM_TEST_FILTER MATCHES heavy)
  add_test_files(heavy/huge_*.cpp PROPERTIES RUN_SERIAL ON LABELS unfit_for_sanitizer)
  if(NOT _tandem_backend STREQUAL host AND NOT TANDEM_HIP_STAND_IN STREQUAL simulator)
    add_test_files(heavy/busy_stream.cpp heavy/out_of_memory.cpp ${alone})
  endif()
endif()
