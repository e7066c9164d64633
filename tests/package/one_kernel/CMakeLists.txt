# A project that is quick to build, and may have met HIP before it meets Tandem.
cmake_minimum_required(VERSION 3.25)
project(one_kernel CXX ${languages})

foreach(package IN LISTS packages)
  find_package(${package} REQUIRED)
endforeach()
if(tandem_dir)
  add_subdirectory(${tandem_dir} tandem)
else()
  find_package(tandem REQUIRED)
endif()

add_executable(app)
tandem_sources(app one_kernel.cu)
target_link_libraries(app PRIVATE tandem::tandem)
