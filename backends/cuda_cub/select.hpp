#pragma once

#include <tandem/backends/cuda_cub/library.hpp>

#include <cub/device/device_select.cuh>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Input, class Predicate, class Output, class Count>
TANDEM_PER_BUILD cudaError_t select_if(void* storage, std::size_t& bytes, Input first, index_t size, Predicate pred,
                                       Output out, Count count, cudaStream_t stream) {
  return CUB_NS_QUALIFIER::DeviceSelect::If(storage, bytes, first, out, count, size, pred, stream);
}

template <class Input, class Flags, class Output, class Count>
TANDEM_PER_BUILD cudaError_t select_flagged(void* storage, std::size_t& bytes, Input first, index_t size, Flags flags,
                                            Output out, Count count, cudaStream_t stream) {
  return CUB_NS_QUALIFIER::DeviceSelect::Flagged(storage, bytes, first, flags, out, count, size, stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
