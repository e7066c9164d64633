# A project that knows only rocThrust.
cmake_minimum_required(VERSION 3.16)
project(uses_rocthrust CXX)

find_package(rocthrust REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE roc::rocthrust)
