#pragma once

#include <tandem/backends/gpu/blocks/segment_scan.hpp>
#include <tandem/backends/gpu/blocks/vendor_call.hpp>

#if __has_include(TANDEM_VENDOR_HEADER(scan.hpp))
#include TANDEM_VENDOR_HEADER(scan.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Input, class Output, class Kind, class Op, class T = typename Kind::value_type>
void vendor_scan(call& call, Input first, index_t size, Output out, Kind kind, Op op) {
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    return vendor::scan(storage, bytes, gpu::vendor_input<T>(first), size, gpu::vendor_output<T>(out), kind, op,
                        call.stream());
  });
}

template <class Input, class Last, class Output, class Kind, class Op>
Output scan(call& call, Input first, Last last, Output out, Kind kind, Op op) {
  const auto size = gpu::size_of(first, last);
  if (gpu::capacity_of(size) == 0) return out;
  gpu::vendors_or_ours<gpu::limited(vendor::most_scanned<Kind, Op>)>(
      call, size, [&](auto& on) { gpu::vendor_scan(on, gpu::unwrap(first), size, gpu::unwrap(out), kind, op); },
      [&](auto& on) {
        gpu::enqueue_scan_of_runs(on, one_run{}, gpu::unwrap(first), size, gpu::unwrap(out), kind, op);
      });
  return out + gpu::capacity_of(size);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
