#pragma once

#include <tandem/backends/gpu/segment_scan.hpp>
#include <tandem/backends/gpu/vendor_items.hpp>

#include TANDEM_VENDOR_HEADER(scan.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Yields item i, with the scan's initial value folded into the first.
template <class Input, class Kind, class Op>
struct opened_item {
  Input first;
  Kind kind;
  Op op;

  TANDEM_HOST_DEVICE typename Kind::value_type operator()(index_t i) {
    const auto item = detail::item_as<typename Kind::value_type>(first + i);
    return i == 0 ? kind.open(op, item) : item;
  }
};

/// The vendors tune for their own `plus`, which is equivalent unless it would promote the items.
template <class T, class Op>
auto vendor_operator([[maybe_unused]] Op op) {
  if constexpr (std::is_arithmetic_v<T> && sizeof(T) >= sizeof(int) && operation_on<Op, T> == operation::plus) {
    return vendor::plus<T>{};
  } else {
    return vendor_function<T, Op>{op};
  }
}

template <class Input, class Output, class Kind, class Op>
void enqueue_scan(call& call, Input first, index_t size, Output out, Kind kind, Op op) {
  using T = typename Kind::value_type;
  if constexpr (!suits_vendor<T> || gpu::has_limit(vendor::most_scanned)) {
    if (!suits_vendor<T> || size > gpu::limited(vendor::most_scanned)) {
      return gpu::enqueue_scan_of_runs(call, one_run{}, first, size, out, kind, op);
    }
  }
  if constexpr (suits_vendor<T>) {
    const auto combine = gpu::vendor_operator<T>(op);
    const auto to = gpu::vendor_output<T>(out);
    call.run_vendor([&](void* storage, std::size_t& bytes) {
      if constexpr (Kind::is_exclusive) {
        return vendor::exclusive_scan(storage, bytes, gpu::vendor_input<T>(first), size, to, kind.init, combine,
                                      call.stream());
      } else if constexpr (std::is_same_v<Kind, inclusive<T>>) {
        return vendor::inclusive_scan(storage, bytes, gpu::vendor_input<T>(first), size, to, combine, call.stream());
      } else {
        const auto opened = detail::transformed<T>(index_iterator(0), opened_item<Input, Kind, Op>{first, kind, op});
        return vendor::inclusive_scan(storage, bytes, opened, size, to, combine, call.stream());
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
