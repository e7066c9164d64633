#pragma once

#include <tandem/backends/hip_rocprim/rocprim.hpp>

#include <rocprim/device/device_scan.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// Beyond this rocPRIM takes several launches, and 5.3.3 misaligns the total that it carries between them.
inline constexpr index_t most_scanned = UINT32_MAX - (1 << 16);

template <class T>
using plus = ::rocprim::plus<T>;

template <class Input, class Output, class Op>
TANDEM_PER_BUILD hipError_t inclusive_scan(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                           Op op, hipStream_t stream) {
  return ::rocprim::inclusive_scan(storage, bytes, first, out, size, op, stream);
}

template <class Input, class Output, class T, class Op>
TANDEM_PER_BUILD hipError_t exclusive_scan(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                           T init, Op op, hipStream_t stream) {
  return ::rocprim::exclusive_scan(storage, bytes, first, out, init, size, op, stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
