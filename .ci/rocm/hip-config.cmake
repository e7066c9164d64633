# HIP's package for a ROCm that is only unpacked. It has no runtime library, so files compile but do not link.
set(hip_VERSION headers)
if(NOT TARGET hip::host)
  add_library(hip::host INTERFACE IMPORTED)
  target_compile_definitions(hip::host INTERFACE __HIP_PLATFORM_AMD__=1)
  add_library(hip::device INTERFACE IMPORTED)
  target_compile_options(hip::device INTERFACE "SHELL:-x hip")
endif()
