# Finds HIP, and the AMD architectures to build for. A card runs only the code of its own, and left alone, the
# compilers fall back in silence on gfx803 or gfx906.

# Sets `result` to the architectures of this machine's AMD GPUs.
function(_tandem_installed_architectures result)
  find_program(_tandem_enumerator rocm_agent_enumerator PATHS $ENV{ROCM_PATH}/bin /opt/rocm/bin NO_CACHE)
  execute_process(COMMAND ${_tandem_enumerator} -t GPU OUTPUT_VARIABLE agents ERROR_QUIET)
  string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" architectures "${agents}")  # The CPU is gfx000.
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# Sets `result` to CMAKE_HIP_ARCHITECTURES, unless that is only the compiler's fallback or an earlier run's choice.
function(_tandem_cmake_architectures result)
  set(architectures "${CMAKE_HIP_ARCHITECTURES}")
  get_property(origin CACHE CMAKE_HIP_ARCHITECTURES PROPERTY HELPSTRING)
  if(origin STREQUAL "Tandem chose ${architectures}"
     OR "${origin}: ${architectures}" MATCHES "^HIP architectures: gfx(803|906)$")
    set(architectures "")
  endif()
  set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

# Sets `result` to every architecture that the project names, by any of ROCm's and CMake's ways, or else to those of
# this machine. Stops if there is none. CMake's HIP language gets them too, if it has none of its own.
function(_tandem_hip_architectures result)
  _tandem_cmake_architectures(known_to_cmake)
  string(REGEX MATCHALL "(--offload-arch|--amdgpu-target)=[^ ]+" flags "${CMAKE_CXX_FLAGS} ${CMAKE_HIP_FLAGS}")
  list(TRANSFORM flags REPLACE "^[^=]+=" "")
  set(architectures ${known_to_cmake} ${GPU_TARGETS} ${AMDGPU_TARGETS} ${flags})
  list(REMOVE_ITEM architectures OFF)  # CMake's word for leaving it to the flags.
  if(NOT architectures)
    set(architectures "$ENV{HCC_AMDGPU_TARGET}")
  endif()
  string(REGEX MATCHALL "[^;, ]+" architectures "${architectures}")
  if(NOT architectures)
    _tandem_installed_architectures(architectures)
  endif()
  if(NOT architectures)
    message(FATAL_ERROR "Tandem: found no AMD GPU, and no architecture to build for. Name those of the cards that will "
                        "run the program, as in -DCMAKE_HIP_ARCHITECTURES=\"gfx942;gfx1100\" or -DGPU_TARGETS=gfx90a. "
                        "To run on the CPU instead, pass -DTANDEM_BACKEND=host.")
  endif()
  list(REMOVE_DUPLICATES architectures)
  if(known_to_cmake STREQUAL "")
    set(CMAKE_HIP_ARCHITECTURES "${architectures}" CACHE STRING "Tandem chose ${architectures}" FORCE)
  endif()
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# Finds HIP and rocPRIM, and defines two targets that build files for the right architectures: _tandem::hip_language
# for those of CMake's HIP language, and _tandem::cxx_as_hip, which makes C++ files HIP.
function(_tandem_find_hip)
  _tandem_hip_architectures(architectures)
  # Without these, HIP's package would make a guess of its own, or keep that of an earlier run.
  set(GPU_TARGETS ${architectures})
  set(GPU_BUILD_TARGETS ${architectures})
  find_package(hip QUIET CONFIG PATHS $ENV{ROCM_PATH} /opt/rocm)
  find_package(rocprim QUIET CONFIG PATHS $ENV{ROCM_PATH} /opt/rocm)
  if(NOT hip_FOUND OR NOT rocprim_FOUND)
    _tandem_missing("the CMake packages of HIP and rocPRIM")
  endif()
  if(TARGET _tandem::cxx_as_hip)
    return()
  endif()
  message(STATUS "Tandem: HIP ${hip_VERSION} and rocPRIM ${rocprim_VERSION}, for ${architectures}")

  # hip::device has the architectures that it was first found with, which may have been before Tandem.
  list(TRANSFORM architectures PREPEND --offload-arch= OUTPUT_VARIABLE flags)
  add_library(_tandem::cxx_as_hip INTERFACE IMPORTED)
  target_link_libraries(_tandem::cxx_as_hip INTERFACE hip::device)
  target_compile_options(_tandem::cxx_as_hip INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
  target_link_options(_tandem::cxx_as_hip INTERFACE "$<$<LINK_LANGUAGE:CXX>:${flags}>")

  # CMake passes its own list, and lets a target replace it.
  _tandem_cmake_architectures(known_to_cmake)
  list(REMOVE_ITEM architectures ${known_to_cmake})
  list(TRANSFORM architectures PREPEND --offload-arch= OUTPUT_VARIABLE flags)
  add_library(_tandem::hip_language INTERFACE IMPORTED)
  target_compile_options(_tandem::hip_language INTERFACE "$<$<COMPILE_LANGUAGE:HIP>:${flags}>")
  target_link_options(_tandem::hip_language INTERFACE "$<$<LINK_LANGUAGE:HIP>:${flags}>")
endfunction()
