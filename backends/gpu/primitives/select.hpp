#pragma once

#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/blocks/vendor_items.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/in_place.hpp>

#include TANDEM_VENDOR_HEADER(select.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The vendors read every item, whatever its stencil says, and cannot select in place.
template <class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap, class Count>
void enqueue_partition(call& call, Input first, index_t size, Stencil stencil, Kept kept, Rejected rejected,
                       Predicate pred, Overlap, Count count) {
  using T = iterator_value_t<Input>;
  if constexpr (suits_vendor<T> && !is_given<Rejected> && std::is_same_v<Overlap, disjoint> &&
                (!is_given<Stencil> || is_harmless_to_read<Input>)) {
    if (size <= gpu::limited(vendor::most_selected) && !detail::writes_over(kept, first, stencil)) {
      const auto in = gpu::vendor_input<T>(first);
      const auto out = gpu::vendor_output<T>(kept);
      const auto total = gpu::vendor_output<index_t>(count);
      return call.run_vendor([&](void* storage, std::size_t& bytes) {
        if constexpr (is_given<Stencil>) {
          const auto flags = detail::transformed<bool>(stencil, vendor_predicate<Predicate>{pred});
          return vendor::select_flagged(storage, bytes, in, size, flags, out, total, call.stream());
        } else {
          return vendor::select_if(storage, bytes, in, size, vendor_predicate<Predicate>{pred}, out, total,
                                   call.stream());
        }
      });
    }
  }
  using pass = partition_pass<Input, Stencil, Kept, Rejected, Predicate, Count>;
  gpu::run_tiles(call, pass{first, stencil, kept, rejected, pred, count, pass::stage::overflow(call, size)}, size);
}

template <class Input, class Stencil, class Kept, class Rejected, class Count, class Predicate, class Overlap>
Count partition_into(call& call, Input first, Input last, Stencil stencil, Kept kept, Rejected rejected, Count count,
                     Predicate pred, Overlap overlap) {
  if (first == last) return gpu::put(call, count, index_t{0});
  gpu::enqueue_partition(call, gpu::unwrap(first), last - first, gpu::unwrap(stencil), gpu::unwrap(kept),
                         gpu::unwrap(rejected), pred, overlap, gpu::unwrap(count));
  return count + 1;
}

template <class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap>
pair<Kept, Rejected> partition(call& call, Input first, Input last, Stencil stencil, Kept kept, Rejected rejected,
                               Predicate pred, Overlap overlap) {
  if (first == last) return {kept, rejected};
  const auto kept_count = call.fetch<index_t>(
      [&](index_t* count) { gpu::partition_into(call, first, last, stencil, kept, rejected, count, pred, overlap); });
  return {kept + kept_count, gpu::advanced(rejected, (last - first) - kept_count)};
}

template <class Input, class Stencil, class Output, class Predicate, class Overlap>
Output select(call& call, Input first, Input last, Stencil stencil, Output out, Predicate pred, Overlap overlap) {
  return gpu::partition(call, first, last, stencil, out, nothing{}, pred, overlap).first;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
