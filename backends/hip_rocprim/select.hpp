#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>
#include <tandem/iterator/transform_iterator.hpp>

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

#if ROCPRIM_VERSION >= 300000
/// `Stencil` may be `nothing`.
template <class Input, class Stencil, class Predicate, class Kept, class Rejected, class Count>
TANDEM_PER_BUILD hipError_t partition(void* storage, std::size_t& bytes, Input first, index_t size,
                                      [[maybe_unused]] Stencil stencil, Predicate pred, Kept kept, Rejected rejected,
                                      Count count, hipStream_t stream) {
  const auto items = static_cast<std::size_t>(size);
  if constexpr (is_given<Stencil>) {
    const auto flags = detail::transformed<bool>(stencil, pred);
    return ::rocprim::partition_two_way(storage, bytes, first, flags, kept, rejected, count, items, stream);
  } else {
    return ::rocprim::partition_two_way(storage, bytes, first, kept, rejected, count, items, pred, stream);
  }
}
#endif

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
