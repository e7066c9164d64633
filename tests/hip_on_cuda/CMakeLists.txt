# A stand-in for HIP that maps it onto CUDA, so that rocPRIM runs on an NVIDIA GPU.

find_package(CUDAToolkit REQUIRED)

add_library(hip_on_cuda INTERFACE)
target_include_directories(hip_on_cuda SYSTEM INTERFACE include ${rocprim_alone})
target_link_libraries(hip_on_cuda INTERFACE CUDA::cudart_static)

# HIP lets kernels call constexpr functions, and lets defaulted members name an execution space (20012).
target_compile_options(hip_on_cuda INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda;--diag-suppress=20012>")
