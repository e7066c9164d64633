#pragma once

#include <tandem/backends/primitives/dispatch.hpp>
#include <tandem/backends/sequential/tally.hpp>
#ifdef _OPENMP
#include <tandem/backends/openmp/tally.hpp>
#endif
#if TANDEM_CAN_LAUNCH
#include <tandem/backends/gpu/primitives/tally.hpp>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::primitive {

struct ends_bins {
  template <class Input, class Output, class Sums>
  static Output of(const Input&, const Input&, Output out, index_t bins, const Sums&) {
    return out + bins;
  }
};

/// tally_into(policy, first, last, out, bins, sums) -> out + bins
/// Adds up `binned` amounts in any order, in the way of `sums`, and then writes each bin's result. It skips `no_bin`.
TANDEM_PRIMITIVE(tally_into, 5, ends_bins)

/// tally(policy, first, last, sums) -> result
/// The same for one bin.
TANDEM_PRIMITIVE(tally, 3, answers)

TANDEM_ANY_SPACE
template <class Policy, class Sink, class Input, class Sums>
TANDEM_HOST_DEVICE auto tally(execution_policy<with_sink<Policy, Sink>>& base, Input first, Input last, Sums sums) {
  auto& [policy, sink] = detail::derived_cast(base);
  primitive::tally_into(*policy, first, last, sink, index_t{1}, sums);
  return tally_result_t<Sums>{};
}

}  // namespace detail::primitive
TANDEM_NAMESPACE_END
