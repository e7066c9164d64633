cmake_minimum_required(VERSION 3.25)
project(fetched CXX)

include(FetchContent)
FetchContent_Declare(tandem GIT_REPOSITORY ${tandem_url} GIT_TAG main)
FetchContent_MakeAvailable(tandem)

add_executable(word_frequency)
tandem_sources(word_frequency word_frequency.cu)
target_link_libraries(word_frequency PRIVATE tandem::thrust)
