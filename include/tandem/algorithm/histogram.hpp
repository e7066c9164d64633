// Histograms of numbers. A bin holds its lower edge and not its upper one; items in no bin, and NaN, are skipped.
#pragma once

#include <tandem/algorithm/bin_rules.hpp>
#include <tandem/backends/common/exact_total.hpp>
#include <tandem/backends/primitives/find.hpp>
#include <tandem/backends/primitives/tally.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Takes an item, which counts 1, or a tuple of an item and its weight.
template <class T, class Amount, class Rule>
struct to_bin {
  Rule rule;
  template <template <class> class Map>
  using with_parts = to_bin<T, Amount, Map<Rule>>;

  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE binned<Amount> operator()(const Item& item) const {
    if constexpr (is_tuple<Item>) {
      return {rule(static_cast<T>(tandem::get<0>(item))), static_cast<Amount>(tandem::get<1>(item))};
    } else {
      return {rule(static_cast<T>(item)), 1};
    }
  }
};
template <class T, class Amount, class Rule>
inline constexpr bool ignores_addresses<to_bin<T, Amount, Rule>> = true;

template <class Counts, class Sum>
using bin_count_t = std::conditional_t<std::is_arithmetic_v<iterator_value_t<Counts>>, iterator_value_t<Counts>, Sum>;

/// Writes a bin's sum, or a mark if a call that could not wait to throw has found an edge out of order.
template <class Counts>
struct write_count {
  Counts counts;
  index_t bins;
  const index_t* edges_in_order;  // Null if the host has checked them.
  template <template <class> class Map>
  using with_parts = write_count<Map<Counts>>;

  template <class Count>
  static constexpr Count mark = std::is_integral_v<Count> ? static_cast<Count>(-1)
                                                          : std::numeric_limits<Count>::quiet_NaN();

  TANDEM_ANY_SPACE
  template <class Sum, class Count = bin_count_t<Counts, Sum>>
  TANDEM_HOST_DEVICE void operator()(index_t bin, Sum sum) const {
    const bool is_valid = edges_in_order == nullptr || *edges_in_order == bins;
    detail::item(counts + bin) = is_valid ? static_cast<Count>(sum) : Count{mark<Count>};
  }
};

/// Integers add in 64 bits and floats as doubles, or under `reproducible` exactly.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Weights, class Rule, class Counts>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void fill_bins(execution_policy<Policy>& policy, const char*, Input first,
                                                   Input last, Weights weights, Rule rule, write_count<Counts> write) {
  using Weight = number_at_t<Weights>;
  using Count = bin_count_t<Counts, double>;
  static_assert(std::is_integral_v<Weight> || !std::is_integral_v<Count>,
                "tandem: a histogram's 'counts' must be floats if its weights are");
  constexpr bool is_exact = is_reproducible<Policy> && !std::is_integral_v<Weight>;
  using Real = std::conditional_t<is_exact && std::is_same_v<std::common_type_t<Weight, Count>, float>, float, double>;
  using Amount = std::conditional_t<std::is_integral_v<Weight>,
                                    std::conditional_t<std::is_signed_v<Weight>, index_t, std::uint64_t>, Real>;
  const to_bin<number_at_t<Input>, Amount, Rule> place{rule};
  primitive::tally_into(policy, detail::transformed<binned<Amount>>(detail::zip(first, weights), place),
                        detail::transformed<binned<Amount>>(detail::zip(last, weights), place),
                        tandem::make_tabulate_output_iterator(write), write.bins,
                        std::conditional_t<is_exact, exact_sums<Real>, plain_sums<Amount>>{});
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Rule, class Output>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void count_bins(execution_policy<Policy>& policy, Input first, Input last,
                                                    Rule rule, Output out, index_t bins) {
  const to_bin<number_at_t<Input>, int, Rule> place{rule};
  primitive::tally_into(policy, detail::transformed<binned<int>>(first, place),
                        detail::transformed<binned<int>>(last, place), out, bins, plain_counts{});
}

template <class Count>
inline constexpr std::uint64_t most_counted =
    std::numeric_limits<std::conditional_t<std::is_integral_v<Count>, Count, index_t>>::max();

TANDEM_ANY_SPACE
template <class Policy, class Input, class Rule, class Counts>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE void fill_bins(execution_policy<Policy>& policy, const char* name, Input first,
                                                   Input last, nothing, Rule rule, write_count<Counts> write) {
  using T = number_at_t<Input>;
  constexpr std::uint64_t most = most_counted<bin_count_t<Counts, index_t>>;
  if constexpr (most < INT64_MAX) {
    static_assert(std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Input>>,
                  "tandem: a histogram of items that can be read only once needs 64-bit 'counts'");
    detail::demand(static_cast<std::uint64_t>(tandem::distance(first, last)) <= most, name,
                   "the type of `counts` cannot hold the number of items");
  }
  if constexpr (sizeof(T) == 1) {
    // Bytes come too fast to find each one's bin, so each value's count becomes its weight.
    const scratch_buffer<index_t, Policy> of_value(policy, 256);
    auto&& meanwhile = detail::without_wait(policy);
    detail::count_bins(meanwhile, first, last, convert_to<std::uint8_t>{}, of_value.data(), 256);
    const auto values = detail::transformed<T>(index_iterator(0), convert_to<T>{});
    detail::fill_bins(detail::whole(policy), name, values, values + 256, of_value.data(), rule, write);
  } else {
    detail::count_bins(policy, first, last, rule, tandem::make_tabulate_output_iterator(write), write.bins);
  }
}

template <class Edges>
struct is_out_of_order {
  Edges edges;
  template <template <class> class Map>
  using with_parts = is_out_of_order<Map<Edges>>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE bool operator()(index_t i) const {
    return !(detail::item_as<number_at_t<Edges>>(edges + i) <= detail::item_as<number_at_t<Edges>>(edges + (i + 1)));
  }
};

/// Whether a call may wait to learn of a fault in its arguments.
template <class Policy>
TANDEM_PER_BUILD bool may_wait_to_check(execution_policy<Policy>& policy) {
#ifdef TANDEM_CHECKED
  return !has_streams<Policy> || !device::is_capturing(detail::stream_of(policy));
#else
  return detail::is_blocking(policy);
#endif
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Weights, class Edges, class Counts>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Counts fill_between(execution_policy<Policy>& policy, Input first, Input last,
                                                        Weights weights, Edges edges, Edges edges_last, Counts counts) {
  const index_t bins = edges_last - edges - 1;
  detail::demand(bins > 0, "histogram", "there are no bins: it takes at least two edges");
  const bool waits = TANDEM_HOST_OR_KERNEL(detail::may_wait_to_check(policy), true);
  const scratch_buffer<index_t, Policy> in_order(policy, waits ? 0 : 1);
  const index_iterator start(0);
  if (waits) {
    detail::demand(
        primitive::find(detail::whole(policy), start, start + bins, is_out_of_order<Edges>{edges}) == start + bins,
        "histogram", "`edges` must ascend, and hold no NaN");
  } else {
    primitive::find_into(detail::whole(policy), start, start + bins, in_order.data(), is_out_of_order<Edges>{edges});
  }
  detail::fill_bins(policy, "histogram", first, last, weights, bins_between<number_at_t<Input>, Edges>{edges, bins},
                    write_count<Counts>{counts, bins, waits ? nullptr : in_order.data()});
  return counts + bins;
}

}  // namespace detail

namespace detail::generic {

/// Overwrites `counts` with the numbers of items in as many equal bins over [lowest, highest). An item's bin is
/// floor((item - lowest) * bins / (highest - lowest)): exactly if all three are integers, and else in doubles.
TANDEM_ALGORITHM(histogram_even, (Input, first, input), (Input, last), (Counts, counts, own_output),
                 (Counts, counts_last), (Lowest, lowest, value), (Highest, highest, value))
    ->void {
  const index_t bins = counts_last - counts;
  detail::fill_bins(policy, "histogram_even", first, last, nothing{},
                    detail::even_bins<number_at_t<Input>>(lowest, highest, bins),
                    write_count<Counts>{counts, bins, nullptr});
}

/// The same, with the sums of the items' weights.
TANDEM_ALGORITHM(histogram_even, (Input, first, input), (Input, last), (Weights, weights, input),
                 (Counts, counts, own_output), (Counts, counts_last), (Lowest, lowest, value),
                 (Highest, highest, value))
    ->void {
  const index_t bins = counts_last - counts;
  detail::fill_bins(policy, "histogram_even", first, last, weights,
                    detail::even_bins<number_at_t<Input>>(lowest, highest, bins),
                    write_count<Counts>{counts, bins, nullptr});
}

/// Sets `counts[i]` to the number of items in [edges[i], edges[i + 1]), and returns the end of `counts`. Edges that
/// descend are refused; a call that must not wait sets every count to -1 or NaN instead.
TANDEM_ALGORITHM(histogram, (Input, first, input), (Input, last), (Edges, edges, own_input), (Edges, edges_last),
                 (Counts, counts, unsized_output))
    ->Counts {
  return detail::fill_between(policy, first, last, nothing{}, edges, edges_last, counts);
}

/// The same, with the sums of the items' weights.
TANDEM_ALGORITHM(histogram, (Input, first, input), (Input, last), (Weights, weights, input), (Edges, edges, own_input),
                 (Edges, edges_last), (Counts, counts, unsized_output))
    ->Counts {
  return detail::fill_between(policy, first, last, weights, edges, edges_last, counts);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
