# A project that knows only Thrust.
cmake_minimum_required(VERSION 3.18)
project(uses_thrust ${languages})
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_CUDA_STANDARD 14)

find_package(Thrust 2.1 REQUIRED CONFIG)
thrust_create_target(Thrust FROM_OPTIONS HOST CPP IGNORE_DEPRECATED_API)

if(CMAKE_CUDA_COMPILER_LOADED)
  find_package(CUDAToolkit REQUIRED)
  add_executable(app main.cu)
  target_include_directories(app PRIVATE ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_INCLUDE_DIRS}/cccl)
  target_link_libraries(app PRIVATE CUDA::cudart Thrust)
else()
  add_executable(app main.cpp)
  target_include_directories(app PRIVATE ${own_includes})
  target_link_libraries(app PRIVATE Thrust)
endif()

add_executable(headers_only main.cpp)
target_link_libraries(headers_only PRIVATE Thrust::Thrust)
