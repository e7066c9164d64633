add_executable(word_frequency)
tandem_sources(word_frequency word_frequency.cu)
target_link_libraries(word_frequency PRIVATE tandem::thrust)
