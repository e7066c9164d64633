// Finds exactly where the ranks' sorted shares must be cut, so that each rank keeps its number of items.
//
// Equivalent items are ordered by rank and position, so no two tie. For each boundary between ranks, each rank keeps a
// window of its items that may still lie on either side. A round draws pivots from all ranks' windows, counts the items
// before each pivot, and narrows the windows to the two pivots that enclose the boundary.
#pragma once

#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/mpi/call.hpp>

#include <random>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// A window of this rank, and where a pivot lies: before it if on an earlier rank, and past it if on a later one.
struct pivot_probe {
  index_t begin;
  index_t end;
  index_t pivot;

  TANDEM_HOST_DEVICE bool holds_pivot() const { return begin <= pivot && pivot < end; }
};

template <class Key>
struct copy_pivot {
  const Key* keys;
  const pivot_probe* probes;
  slot<Key>* pivots;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void operator()(index_t i) const {
    if (probes[i].holds_pivot()) pivots[i].set(keys[probes[i].pivot]);
  }
};

template <class Key, class Compare>
struct count_before_pivot {
  Key* keys;
  const pivot_probe* probes;
  slot<Key>* pivots;
  mutable Compare comp;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE index_t operator()(index_t i) const {
    const pivot_probe at = probes[i];
    if (at.holds_pivot()) return at.pivot;
    Key* const window = keys + at.begin;
    Key& pivot = pivots[i].get();
    if (at.pivot < at.begin) {
      return at.begin + detail::bisect(window, at.end - at.begin, is_before<Key, Compare>{pivot, comp});
    }
    return at.begin + detail::bisect(window, at.end - at.begin, is_not_after<Key, Compare>{pivot, comp});
  }
};

}  // namespace detail

namespace detail::distributed {

/// A round then leaves about a tenth of each window, and sends a few hundred bytes for each rank.
inline constexpr index_t pivots_per_boundary = 16;

/// The search for the place before which `target` items of all ranks lie.
struct boundary {
  index_t target;
  index_t begin;  // This rank's window.
  index_t end;
  index_t all_begin;  // The sums of those over the ranks.
  index_t all_end;

  bool is_found() const { return all_begin == target; }

  /// Draws a pivot from each equal part of all ranks' windows, of which `earlier` items are on earlier ranks.
  void draw(pivot_probe* probes, index_t earlier, std::mt19937_64& random) const {
    const index_t width = is_found() ? 0 : all_end - all_begin;
    for (index_t i = 0; i < pivots_per_boundary; ++i) {
      const index_t part = width * i / pivots_per_boundary;
      const index_t length = std::max<index_t>(width * (i + 1) / pivots_per_boundary - part, 1);
      probes[i] = {begin, end, begin + part + static_cast<index_t>(random() % length) - earlier};
    }
  }

  /// Takes the numbers of items before each pivot, here and on all ranks. Whatever the comparator answered, the
  /// windows shrink and enclose the target.
  void narrow(const pivot_probe* probes, const index_t* here, const index_t* everywhere) {
    index_t below = -1;
    index_t above = -1;
    for (index_t i = 0; i < pivots_per_boundary; ++i) {
      if (everywhere[i] <= target && (below < 0 || everywhere[i] > everywhere[below])) below = i;
      if (everywhere[i] > target && (above < 0 || everywhere[i] < everywhere[above])) above = i;
    }
    if (above >= 0) {
      end = here[above];
      all_end = everywhere[above];
    }
    if (below >= 0) {
      const bool takes_pivot = everywhere[below] < target;
      begin = here[below] + (takes_pivot && probes[below].holds_pivot() ? 1 : 0);
      all_begin = everywhere[below] + (takes_pivot ? 1 : 0);
    }
    end = is_found() ? begin : std::max(begin, end);
  }
};

/// Collective. For each rank, the position in this rank's sorted `keys` of the first that goes to it; and then `size`.
template <class Policy, class Key, class Compare>
std::vector<index_t> find_cuts(call<Policy>& call, Key* keys, index_t size, Compare comp) {
  const int count = call.ranks() - 1;
  const index_t drawn = count * pivots_per_boundary;
  const index_t pivot_bytes = drawn * sizeof(Key);
  std::vector<boundary> boundaries;
  std::vector<pivot_probe> probes;
  std::vector<unsigned char> pivots;
  std::vector<index_t> widths, earlier, here, everywhere, cuts;
  pivot_probe* local_probes = nullptr;
  slot<Key>* local_pivots = nullptr;
  index_t* local_counts = nullptr;
  const auto sizes = call.template gather<index_t>([&] {
    boundaries.resize(count);
    probes.resize(drawn);
    pivots.resize(pivot_bytes + 1);
    for (auto* numbers : {&widths, &earlier, &cuts}) numbers->resize(call.ranks() + 1);
    for (auto* numbers : {&here, &everywhere}) numbers->resize(drawn + 1);
    local_probes = call.template scratch<pivot_probe>(drawn);
    local_pivots = call.template scratch<slot<Key>>(drawn);
    local_counts = call.template scratch<index_t>(drawn);
    return size;
  });

  index_t total = 0;
  for (const auto& share : sizes) total += share.value_or(0);
  for (index_t i = 0, target = 0; i < count; ++i) {
    target += sizes[i].value_or(0);
    boundaries[i] = target == total ? boundary{target, size, size, total, total}
                                    : boundary{target, 0, target == 0 ? 0 : size, 0, total};
  }

  std::mt19937_64 random;  // Every rank draws the same numbers.
  while (!std::all_of(boundaries.begin(), boundaries.end(), [](const boundary& each) { return each.is_found(); })) {
    for (int i = 0; i < count; ++i) widths[i] = boundaries[i].end - boundaries[i].begin;
    call.check(MPI_Exscan(widths.data(), earlier.data(), count, MPI_INT64_T, MPI_SUM, call.comm()));
    for (int i = 0; i < count; ++i) {
      boundaries[i].draw(&probes[i * pivots_per_boundary], call.rank() == 0 ? 0 : earlier[i], random);
    }

    // One rank holds each pivot, and the others offer zeros.
    const index_iterator each(0);
    call.attempt([&] {
      call.copy_bytes(local_probes, probes.data(), drawn * sizeof(pivot_probe));
      primitive::for_each(call.local, each, each + drawn, copy_pivot<Key>{keys, local_probes, local_pivots});
      call.copy_bytes(pivots.data(), local_pivots, pivot_bytes);
    });
    for (index_t i = 0; i < drawn; ++i) {
      if (!probes[i].holds_pivot()) std::memset(&pivots[i * sizeof(Key)], 0, sizeof(Key));
    }
    call.combine(pivots.data(), pivot_bytes, MPI_BYTE, MPI_BOR);

    call.attempt([&] {
      call.copy_bytes(local_pivots, pivots.data(), pivot_bytes);
      primitive::transform(call.local, each, each + drawn, local_counts,
                           count_before_pivot<Key, Compare>{keys, local_probes, local_pivots, comp}, always{});
      call.copy_bytes(here.data(), local_counts, drawn * sizeof(index_t));
    });
    std::copy(here.begin(), here.end(), everywhere.begin());
    call.combine(everywhere.data(), drawn, MPI_INT64_T, MPI_SUM);

    for (index_t i = 0, at = 0; i < count; ++i, at += pivots_per_boundary) {
      if (!boundaries[i].is_found()) boundaries[i].narrow(&probes[at], &here[at], &everywhere[at]);
    }
  }

  for (int i = 0; i < count; ++i) cuts[i + 1] = boundaries[i].begin;
  cuts.back() = size;
  call.together([&] {
    if (std::is_sorted(cuts.begin(), cuts.end())) return;
    throw std::invalid_argument(detail::error_message("`comp` is no strict weak order, or differs between ranks"));
  });
  return cuts;
}

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
