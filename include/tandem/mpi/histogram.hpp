// Histograms. Each rank tallies its items in 64 bits, and every rank gets the sums over all of them.
#pragma once

#include <tandem/algorithm/histogram.hpp>
#include <tandem/mpi/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

/// Collective. Sums `own`, which has `slice` numbers for each rank, over the ranks. Each rank adds one slice, in rank
/// order: the order of MPI's own sum, and so its rounding, may differ between ranks and between runs.
template <class Sum>
void add_over_ranks(const collective& call, std::vector<Sum>& own, std::vector<Sum>& parts, int slice) {
  call.all_to_all(own.data(), parts.data(), slice);
  for (std::size_t i = slice; i < parts.size(); ++i) parts[i % slice] += parts[i];
  call.check(MPI_Allgather(parts.data(), slice, MPI_INT64_T, own.data(), slice, MPI_INT64_T, call.comm()));
}

/// `tally(sums)` is the local call, into `bins` sums. `Weights` may be `nothing`.
template <class Weights, class Policy, class Input, class Counts, class Tally>
void fill_bins(call<Policy>& call, Input first, Input last, Counts counts, index_t bins, Tally tally) {
  using Weight = number_at_t<std::conditional_t<is_given<Weights>, Weights, index_t*>>;
  using Sum = std::conditional_t<std::is_integral_v<Weight>,
                                 std::conditional_t<std::is_signed_v<Weight>, index_t, std::uint64_t>, double>;
  using Count = bin_count_t<Counts, Sum>;
  static_assert(std::is_integral_v<Weight> || !std::is_integral_v<Count>,
                "tandem: a histogram's 'counts' must be floats if its weights are");
  bins = std::max<index_t>(bins, 0);
  const index_t slice = detail::ceil_div(bins, index_t{call.ranks()});
  std::vector<Sum> sums, parts;
  Sum* local_sums = nullptr;
  index_t size = 0;
  call.attempt([&] {
    size = detail::checked_size(first, last);
    detail::demand(slice <= INT32_MAX, "histogram", "there may be at most 2^31 - 1 bins for each rank");
    local_sums = call.template scratch<Sum>(bins);
    tally(local_sums, local_sums + bins);
    for (auto* numbers : {&sums, &parts}) numbers->resize(slice * call.ranks());
    call.copy_bytes(sums.data(), local_sums, bins * sizeof(Sum));
  });

  index_t all[3] = {size, bins};
  call.combine(all, 2, MPI_INT64_T, MPI_SUM);
  call.together([&] {
    detail::demand(all[1] == bins * call.ranks(), "histogram", "the ranks differ in their number of bins");
    detail::demand(is_given<Weights> || static_cast<std::uint64_t>(all[0]) <= most_counted<Count>, "histogram",
                   "the type of `counts` cannot hold the number of items");
  });
  distributed::add_over_ranks(call, sums, parts, static_cast<int>(slice));
  call.together([&] {
    call.copy_bytes(local_sums, sums.data(), bins * sizeof(Sum));
    tandem::copy(call.local, local_sums, local_sums + bins, counts);
  });
}

/// `weights` is one iterator or none.
template <class Local, class Input, class Counts, class Lowest, class Highest, class... Weights>
void fill_evenly(across_policy<Local>& policy, Input first, Input last, Counts counts, Counts counts_last,
                 Lowest lowest, Highest highest, Weights... weights) {
  auto call = distributed::begin_call<Input, Counts, Weights...>(policy, "histogram_even");
  distributed::fill_bins<std::tuple_element_t<0, std::tuple<Weights..., nothing>>>(
      call, first, last, counts, counts_last - counts, [&](auto* sums, auto* sums_last) {
        tandem::histogram_even(call.local, first, last, weights..., sums, sums_last, lowest, highest);
      });
}

template <class Local, class Input, class Edges, class Counts, class... Weights>
Counts fill_between(across_policy<Local>& policy, Input first, Input last, Edges edges, Edges edges_last, Counts counts,
                    Weights... weights) {
  auto call = distributed::begin_call<Input, Edges, Counts, Weights...>(policy, "histogram");
  const index_t bins = edges_last - edges - 1;
  distributed::fill_bins<std::tuple_element_t<0, std::tuple<Weights..., nothing>>>(
      call, first, last, counts, bins, [&](auto* sums, auto*) {
        tandem::histogram(call.local, first, last, weights..., edges, edges_last, sums);
        // A local policy that does not wait only marks the counts.
        const index_iterator each(0);
        detail::demand(detail::is_blocking(call.local) ||
                           primitive::find(call.local, each, each + bins, is_out_of_order<Edges>{edges}) == each + bins,
                       "histogram", "`edges` must ascend, and hold no NaN");
      });
  return counts + bins;
}

template <class Local, class Input, class Counts, class Lowest, class Highest>
void histogram_even(across_policy<Local>& policy, Input first, Input last, Counts counts, Counts counts_last,
                    Lowest lowest, Highest highest) {
  distributed::fill_evenly(policy, first, last, counts, counts_last, lowest, highest);
}

template <class Local, class Input, class Weights, class Counts, class Lowest, class Highest>
void histogram_even(across_policy<Local>& policy, Input first, Input last, Weights weights, Counts counts,
                    Counts counts_last, Lowest lowest, Highest highest) {
  distributed::fill_evenly(policy, first, last, counts, counts_last, lowest, highest, weights);
}

template <class Local, class Input, class Edges, class Counts>
Counts histogram(across_policy<Local>& policy, Input first, Input last, Edges edges, Edges edges_last, Counts counts) {
  return distributed::fill_between(policy, first, last, edges, edges_last, counts);
}

template <class Local, class Input, class Weights, class Edges, class Counts>
Counts histogram(across_policy<Local>& policy, Input first, Input last, Weights weights, Edges edges, Edges edges_last,
                 Counts counts) {
  return distributed::fill_between(policy, first, last, edges, edges_last, counts, weights);
}

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
