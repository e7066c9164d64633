# A stand-in for HIP that runs kernels, rocPRIM's included, on CPU fibers.

set(TANDEM_SIMULATOR_WAVEFRONT 64 CACHE STRING "Lanes in a simulated wavefront: 64 or 32")
set_property(CACHE TANDEM_SIMULATOR_WAVEFRONT PROPERTY STRINGS 64 32)

find_package(Boost REQUIRED COMPONENTS context)
find_package(Threads REQUIRED)

add_library(hip_simulator STATIC
  src/block.cpp src/copies.cpp src/devices.cpp src/events.cpp src/faults.cpp src/graphs.cpp src/grid.cpp src/half.cpp
  src/memory.cpp src/pages.cpp src/pools.cpp src/queue.cpp src/streams.cpp src/wavefront.cpp)
target_compile_features(hip_simulator PUBLIC cxx_std_17)
target_compile_definitions(hip_simulator PUBLIC HIP_SIMULATOR_WAVEFRONT=${TANDEM_SIMULATOR_WAVEFRONT})
target_include_directories(hip_simulator SYSTEM INTERFACE include ${rocprim_alone})
target_include_directories(hip_simulator PRIVATE include)
target_link_libraries(hip_simulator PRIVATE Boost::context Threads::Threads)
target_compile_options(hip_simulator
  INTERFACE
    "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/include/tandem_on_simulator.hpp"
    # rocPRIM puns types, and computes on the garbage in unused lanes before it discards the result.
    -fno-strict-aliasing -fno-sanitize=bool,enum,signed-integer-overflow)

# Every shuffle and barrier of every thread passes through here, so it is fast in any kind of build.
set_source_files_properties(src/block.cpp src/wavefront.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
