// The HIP runtime, where it differs from CUDA's by more than its prefix.
#pragma once

#include <tandem/config.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>

#define TANDEM_RUNTIME(name) hip##name

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

inline constexpr const char* runtime_name = "hip";
inline constexpr hipError_t no_memory = hipErrorOutOfMemory;
inline constexpr hipDeviceAttribute_t processor_count = hipDeviceAttributeMultiprocessorCount;

inline hipError_t allocate_pinned(void** block, std::size_t bytes) {
  return hipHostMalloc(block, bytes, hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent);
}

inline hipError_t free_pinned(void* block) { return hipHostFree(block); }

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
