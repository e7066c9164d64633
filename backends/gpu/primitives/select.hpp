#pragma once

#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/blocks/vendor_call.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/in_place.hpp>

#if __has_include(TANDEM_VENDOR_HEADER(select.hpp))
#include TANDEM_VENDOR_HEADER(select.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Declines if the output turns out to lie on an input.
template <class Input, class Stencil, class Kept, class Rejected, class Predicate, class Count>
bool vendor_select(call& call, const partition_pass<Input, Stencil, Kept, Rejected, Predicate, Count>& pass,
                   index_t size) {
  if (detail::writes_over(pass.kept, pass.first, pass.stencil)) return false;
  if (detail::writes_over(pass.rejected, pass.first, pass.stencil)) return false;
  const auto in = gpu::vendor_input<iterator_value_t<Input>>(pass.first);
  const auto out = gpu::vendor_output<iterator_value_t<Input>>(pass.kept);
  const auto count = gpu::vendor_output<index_t>(pass.count);
  const vendor_predicate<Predicate> pred{pass.pred};
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    if constexpr (is_given<Rejected>) {
      const auto rejected = gpu::vendor_output<iterator_value_t<Input>>(pass.rejected);
      return vendor::partition(storage, bytes, in, size, pass.stencil, pred, out, rejected, count, call.stream());
    } else if constexpr (is_given<Stencil>) {
      const auto flags = detail::transformed<bool>(pass.stencil, pred);
      return vendor::select_flagged(storage, bytes, in, size, flags, out, count, call.stream());
    } else {
      return vendor::select_if(storage, bytes, in, size, pred, out, count, call.stream());
    }
  });
  return true;
}

template <class Input, class Last, class Stencil, class Kept, class Rejected, class Count, class Predicate,
          class Overlap>
Count partition_into(call& call, Input first, Last last, Stencil stencil, Kept kept, Rejected rejected, Count count,
                     Predicate pred, Overlap) {
  const auto size = gpu::size_of(first, last);
  if (gpu::capacity_of(size) == 0) return gpu::put(call, count, index_t{0});
  using pass = partition_pass<unwrapped_t<Input>, unwrapped_t<Stencil>, unwrapped_t<Kept>, unwrapped_t<Rejected>,
                              Predicate, unwrapped_t<Count>>;
  pass work{gpu::unwrap(first),
            gpu::unwrap(stencil),
            gpu::unwrap(kept),
            gpu::unwrap(rejected),
            pred,
            gpu::unwrap(count),
            nullptr};
  using T = iterator_value_t<unwrapped_t<Input>>;
  // A vendor's selection reads every item, whatever its stencil says.
  constexpr index_t most = is_given<Rejected> ? vendor::most_partitioned<T, Overlap>
                                              : (pass::reads_all ? vendor::most_selected<T, Overlap> : 0);
  gpu::vendors_or_ours<gpu::limited(most)>(
      call, size, [&](auto& on) { return gpu::vendor_select(on, work, size); },
      [&](auto& on) {
        work.overflow = pass::stage::overflow(on, gpu::capacity_of(size));
        gpu::run_tiles(on, work, size);
      });
  return count + 1;
}

template <class Input, class Stencil, class Kept, class Rejected, class Predicate, class Overlap>
pair<Kept, Rejected> partition(call& call, Input first, Input last, Stencil stencil, Kept kept, Rejected rejected,
                               Predicate pred, Overlap overlap) {
  if (first == last) return {kept, rejected};
  const auto kept_count = call.fetch<index_t>(
      [&](index_t* count) { gpu::partition_into(call, first, last, stencil, kept, rejected, count, pred, overlap); });
  return {kept + kept_count, detail::advanced(rejected, (last - first) - kept_count)};
}

template <class Input, class Stencil, class Output, class Predicate, class Overlap>
Output select(call& call, Input first, Input last, Stencil stencil, Output out, Predicate pred, Overlap overlap) {
  return gpu::partition(call, first, last, stencil, out, nothing{}, pred, overlap).first;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
