#pragma once

#include <tandem/backends/hip_rocprim/rocprim.hpp>

#include <rocprim/device/device_merge.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// rocPRIM narrows the sizes to 32 bits, and rounds up to whole tiles.
inline constexpr index_t most_merged = INT32_MAX - (1 << 16);

template <class Left, class Right, class Output, class Compare>
hipError_t merge(void* storage, std::size_t& bytes, Left left, index_t left_size, Right right, index_t right_size,
                 Output out, Compare comp, hipStream_t stream) {
  const hipError_t status = ::rocprim::merge(storage, bytes, left, right, out, left_size, right_size, comp, stream);
  // rocPRIM 5.3.3 writes up to 1024 bytes past the storage that it asks for. The padding is harmless in other versions.
  if (storage == nullptr) bytes += 1024;
  return status;
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
