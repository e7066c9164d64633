#pragma once

#include <tandem/backends/gpu/blocks/segment_scan.hpp>
#include <tandem/backends/gpu/blocks/vendor_items.hpp>

#include TANDEM_VENDOR_HEADER(scan.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The vendors tune for their own `plus`, which is equivalent unless it would promote the items.
template <class T>
using vendor_plus = std::conditional_t<sizeof(T) >= sizeof(int), vendor::plus<T>, plus<T>>;

/// The vendors give the operator padding, which only a sum of numbers cannot mind.
template <class Input, class Output, class Kind, class Op>
void enqueue_scan(call& call, Input first, index_t size, Output out, Kind kind, [[maybe_unused]] Op op) {
  using T = typename Kind::value_type;
  constexpr bool is_vendors = sums_numbers<Op, T> && !std::is_same_v<Kind, inclusive_from<T>>;
  if constexpr (!is_vendors || gpu::has_limit(vendor::most_scanned)) {
    if (!is_vendors || size > gpu::limited(vendor::most_scanned)) {
      return gpu::enqueue_scan_of_runs(call, one_run{}, first, size, out, kind, op);
    }
  }
  if constexpr (is_vendors) {
    const auto from = gpu::vendor_input<T>(first);
    const auto to = gpu::vendor_output<T>(out);
    call.run_vendor([&](void* storage, std::size_t& bytes) {
      if constexpr (Kind::is_exclusive) {
        return vendor::exclusive_scan(storage, bytes, from, size, to, kind.init, vendor_plus<T>{}, call.stream());
      } else {
        return vendor::inclusive_scan(storage, bytes, from, size, to, vendor_plus<T>{}, call.stream());
      }
    });
  }
}

template <class Input, class Output, class Kind, class Op>
Output scan(call& call, Input first, Input last, Output out, Kind kind, Op op) {
  const index_t size = last - first;
  if (size > 0) gpu::enqueue_scan(call, gpu::unwrap(first), size, gpu::unwrap(out), kind, op);
  return out + size;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
