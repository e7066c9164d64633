cmake_minimum_required(VERSION 3.25)
project(installed CXX)

find_package(tandem REQUIRED)
add_executable(app)
tandem_sources(app main.cu)                        # compiled in the backend's language
target_link_libraries(app PRIVATE tandem::thrust)  # <thrust/...> is now Tandem

find_package(tandem 0.1 REQUIRED)
add_executable(native)
tandem_sources(native native.cpp)
target_link_libraries(native PRIVATE tandem::tandem)

add_executable(word_frequency)
tandem_sources(word_frequency word_frequency.cu)
target_link_libraries(word_frequency PRIVATE tandem::thrust)
