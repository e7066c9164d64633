add_executable(with_device with_device.cpp)
target_link_libraries(with_device PRIVATE tandem::tandem)
add_custom_target(tested_examples ALL)

add_test(NAME examples.word_frequency COMMAND with_device bash ${CMAKE_CURRENT_SOURCE_DIR}/word_frequency.sh
  $<TARGET_FILE:word_frequency>)
set_tests_properties(examples.word_frequency PROPERTIES SKIP_RETURN_CODE 77)
add_dependencies(tested_examples word_frequency)

function(add_example_test example output)
  add_test(NAME examples.${example} COMMAND with_device $<TARGET_FILE:${example}> ${ARGN})
  set_tests_properties(examples.${example} PROPERTIES PASS_REGULAR_EXPRESSION "^${output}\n$" SKIP_RETURN_CODE 77)
  add_dependencies(tested_examples ${example})
endfunction()

# Each sum is n (n + 1) / 2.
add_example_test(sparse_matrix_vector "hub -5000050000, first leaf 1, last leaf 100000")
add_example_test(captured_pipeline
  "10 passed, with the sum 55\n49999 passed, with the sum 1249975000\n0 passed, with the sum 0")

# In a grid of side n, the levels add up to n^2 (n - 1). The two times come first, on the standard error stream.
set(levels "0 unreached, the farthest at 38, and 7600 in all")
add_example_test(breadth_first_search "[^\n]* ms\n[^\n]* ms\nin a graph: ${levels}\nwith waits: ${levels}" 20)

# The host backend's bits, which every other must repeat. The energy stays within 0.01%.
add_example_test(particles "step 20: energy 1604.962, 0x1.913d920cc5fc6p[+]10
step 40: energy 1605.047, 0x1.9142fc70ca2c1p[+]10
step 60: energy 1605.075, 0x1.9144d48a0d787p[+]10")

# The documented order, worked out apart from the library with each sum rounded to a float.
add_example_test(reproducible_sum "0x1.cc914p[+]3")
