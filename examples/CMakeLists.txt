add_executable(word_frequency)
tandem_sources(word_frequency word_frequency.cu)
target_link_libraries(word_frequency PRIVATE tandem::thrust)

foreach(example captured_pipeline reproducible_sum sparse_matrix_vector)
  add_executable(${example})
  tandem_sources(${example} ${example}.cu)
  target_link_libraries(${example} PRIVATE tandem::tandem)
endforeach()
