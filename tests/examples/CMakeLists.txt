add_test(NAME examples.word_frequency COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/word_frequency.sh
  $<TARGET_FILE:word_frequency>)
set_tests_properties(examples.word_frequency PROPERTIES SKIP_REGULAR_EXPRESSION
  "Error(NoDevice|InsufficientDriver)|hipErrorInvalidDevice")
add_custom_target(tested_examples ALL)
add_dependencies(tested_examples word_frequency)
