#pragma once

#include <tandem/backends/cuda_cub/library.hpp>

#include <cub/device/device_scan.cuh>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// CUB tunes for its own `plus`, which is equivalent unless it would promote the items.
template <class Input, class Output, class Kind, class Plus, class T = typename Kind::value_type>
TANDEM_PER_BUILD cudaError_t scan(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                  [[maybe_unused]] Kind kind, Plus, cudaStream_t stream) {
  const std::conditional_t<sizeof(T) >= sizeof(int), ::cuda::std::plus<>, plus<T>> op{};
  if constexpr (Kind::is_exclusive) {
    return CUB_NS_QUALIFIER::DeviceScan::ExclusiveScan(storage, bytes, first, out, op, kind.init, size, stream);
  } else {
    return CUB_NS_QUALIFIER::DeviceScan::InclusiveScan(storage, bytes, first, out, op, size, stream);
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
