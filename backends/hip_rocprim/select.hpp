#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_select.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Input, class Predicate, class Output, class Count>
TANDEM_PER_BUILD hipError_t select_if(void* storage, std::size_t& bytes, Input first, index_t size, Predicate pred,
                                      Output out, Count count, hipStream_t stream) {
  return ::rocprim::select(storage, bytes, first, out, count, size, pred, stream);
}

template <class Input, class Flags, class Output, class Count>
TANDEM_PER_BUILD hipError_t select_flagged(void* storage, std::size_t& bytes, Input first, index_t size, Flags flags,
                                           Output out, Count count, hipStream_t stream) {
  return ::rocprim::select(storage, bytes, first, flags, out, count, size, stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
