# An old project, with a program that does not use Tandem beside one that does.
cmake_minimum_required(VERSION 3.10)
project(subdirectory CXX)
enable_testing()

if(tandem_dir)
  add_subdirectory(${tandem_dir} tandem)
  add_executable(app)
  tandem_sources(app main.cu)
  target_link_libraries(app PRIVATE tandem::thrust)
endif()

file(WRITE ${PROJECT_BINARY_DIR}/bystander.cpp "int main() {}\n")
add_executable(bystander ${PROJECT_BINARY_DIR}/bystander.cpp)
