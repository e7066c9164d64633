# Each thing that the report of tools/test must tell apart.
cmake_minimum_required(VERSION 3.25)
project(report CXX)
enable_testing()
message(STATUS "Tandem: some version")

file(WRITE ${PROJECT_BINARY_DIR}/broken.cpp "#error on purpose\n")
add_executable(broken ${PROJECT_BINARY_DIR}/broken.cpp)
add_test(NAME is_not_built COMMAND broken)
add_test(NAME passes COMMAND true)
add_test(NAME fails COMMAND sh -c "echo; echo sort.cpp:12: FAILED:; echo sort.cpp:30: FAILED:; exit 1")
add_test(NAME skips COMMAND sh -c "exit 77")
set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
