# One source, built against Tandem's drop-in headers and against the vendor's Thrust.

foreach(library tandem thrust)
  add_executable(benchmark_${library})
  tandem_sources(benchmark_${library} algorithms.cu)
  target_link_libraries(benchmark_${library} PRIVATE benchmark::benchmark)
endforeach()

target_link_libraries(benchmark_tandem PRIVATE tandem::thrust)
target_compile_definitions(benchmark_tandem PRIVATE BENCHMARK_TANDEM)

target_link_libraries(benchmark_thrust PRIVATE ${_tandem_runtime})
if(_tandem_backend STREQUAL hip_rocprim)
  find_package(rocthrust QUIET CONFIG PATHS $ENV{ROCM_PATH} /opt/rocm)
  if(NOT rocthrust_FOUND)
    message(FATAL_ERROR "The benchmarks compare with rocThrust. Install ROCm's rocthrust-dev, or from Debian 13 on, "
                        "librocthrust-dev. If it is not in /opt/rocm or /usr, set ROCM_PATH.")
  endif()
  message(STATUS "Tandem: beside rocThrust ${rocthrust_VERSION}")
  target_link_libraries(benchmark_thrust PRIVATE roc::rocthrust)
elseif(_tandem_backend STREQUAL host)
  find_package(Thrust REQUIRED CONFIG PATHS /usr/local/cuda/lib64/cmake)
  thrust_create_target(vendor_thrust HOST CPP DEVICE OMP)
  target_link_libraries(benchmark_thrust PRIVATE vendor_thrust)
  target_compile_definitions(benchmark_thrust PRIVATE __host__= __device__=)
endif()

# Tandem under its own name, beside CUB and Thrust.
if(_tandem_backend STREQUAL cuda_cub)
  foreach(name beyond_thrust statistics)
    add_executable(benchmark_${name})
    tandem_sources(benchmark_${name} ${name}.cu)
    target_link_libraries(benchmark_${name} PRIVATE tandem::tandem benchmark::benchmark)
  endforeach()
endif()
