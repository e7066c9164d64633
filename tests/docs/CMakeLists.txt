# The code that the manual quotes. check.py holds the manual to it.
set(tests_dir ${PROJECT_SOURCE_DIR}/tests)
add_test_files(*.cpp)
