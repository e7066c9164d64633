# What a target needs to use Tandem's headers.
#
# SYSTEM is off because a system folder could come after the vendor's Thrust on the include path.

# Makes `target` give the library on _tandem_backend, with _tandem_runtime.
function(_tandem_give_library target include_dir)
  string(TOUPPER TANDEM_BACKEND_${_tandem_backend} backend_macro)
  target_compile_definitions(${target} INTERFACE ${backend_macro})
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_include_directories(${target} INTERFACE "${include_dir}")
  target_link_libraries(${target} INTERFACE ${_tandem_runtime})
  set_target_properties(${target} PROPERTIES SYSTEM OFF)

  # The OpenMP target marks C++ files only, and a project may have nvcc build those for the host.
  if("OpenMP::OpenMP_CXX" IN_LIST _tandem_runtime)
    target_compile_options(${target} INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=${OpenMP_CXX_FLAGS}>")
  endif()

  # Plain C++ files need libcu++ too, and CUDA 13 keeps it in a folder of its own.
  if(_tandem_backend STREQUAL "cuda_cub")
    foreach(folder IN LISTS CUDAToolkit_INCLUDE_DIRS)
      if(IS_DIRECTORY "${folder}/cccl")
        target_include_directories(${target} SYSTEM INTERFACE "${folder}/cccl")
      endif()
    endforeach()
  endif()
endfunction()

# Makes `target` give the drop-in headers, and stop any build in which another Thrust hides them.
function(_tandem_give_dropin target dropin_dir)
  target_include_directories(${target} BEFORE INTERFACE "${dropin_dir}")
  set_target_properties(${target} PROPERTIES SYSTEM OFF)

  # GCC drops a precompiled header that comes after another forced include.
  set(precompiles "$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<BOOL:$<TARGET_PROPERTY:PRECOMPILE_HEADERS>>>")
  set(checks "$<AND:$<COMPILE_LANGUAGE:CXX,CUDA,HIP>,$<NOT:${precompiles}>>")
  target_compile_options(${target} INTERFACE "$<${checks}:SHELL:-include \"${dropin_dir}/tandem_comes_first.h\">")
endfunction()
