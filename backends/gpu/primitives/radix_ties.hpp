// Finishes a radix sort that took only the high bits of 8-byte keys, by ordering each run of keys that tie in them.
#pragma once

#include <tandem/backends/gpu/blocks/head_bits.hpp>
#include <tandem/backends/gpu/blocks/tile.hpp>
#include <tandem/backends/gpu/primitives/radix_nan.hpp>
#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/backends/sequential/radix_sort.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The runs that are out of order, and too long for one block.
struct long_ties {
  static constexpr unsigned room = 64;
  struct run {
    index_t begin, end;
  } runs[room];  // Unused ones are empty.
  bool are_too_many;

  /// On the device. Each block that a run reaches finds it, so `recent` holds the ends of those that are listed.
  struct ledger {
    static constexpr int remembered = 251;
    unsigned listed;
    unsigned long long recent[remembered];
  };
};

template <class Key>
struct high_bits {
  int split;

  __device__ std::uint64_t operator()(Key key) const {
    const auto bits = bit_cast<std::uint64_t>(key);
    // The vendor puts both zeros among the least numbers of one sign, so those of both signs count as one run.
    return is_radix_float<Key> && bits << 1 >> 1 >> split == 0 ? 0 : bits >> split;
  }

  struct are {
    high_bits of;
    std::uint64_t wanted;
    bool does_match;
    __device__ bool operator()(Key key) const { return (of(key) == wanted) == does_match; }
  };
};

/// A block sees a window of the keys, and orders the runs that begin in its share and end in that window. Others may
/// meanwhile read those keys, but rely only on their high bits.
template <class Key, class Value, class Compare>
struct ties_kernel : kernel<> {
  static constexpr int items = gpu::tie_items(sizeof(Value));
  static constexpr int window = threads * items;
  static constexpr int share = window - tie_overlap;
  using order = sequential::radix_order<Key, Compare>;

  struct storage {
    std::uint64_t ranks[window];
    std::uint32_t heads[window / 32];
    std::uint32_t descents[window / 32];  // Set for a key that belongs before its neighbour in a run.
    unsigned has_descents;
  };

  __device__ static void run(storage& shared, Key* keys, [[maybe_unused]] Value* values, index_t size,
                             high_bits<Key> high, long_ties::ledger* ledger, long_ties* for_host,
                             const used_sheet& used) {
    used.erase();
    const index_t start = index_t{blockIdx.x} * share;
    const auto count = static_cast<int>(tandem::min<index_t>(size - start, window));
    Key* const first = keys + start;
    if (thread_id() == 0) shared.has_descents = 0;
    Key own[items];
    Key before[items];
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = tandem::min(k * threads + thread_id(), count - 1);
      own[k] = first[i];
      before[k] = first[start + i > 0 ? i - 1 : 0];
    }
    __syncthreads();
    bool has_descents = false;
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = k * threads + thread_id();
      const bool is_head = i >= count || start + i == 0 || high(own[k]) != high(before[k]);
      const bool descends = !is_head && order::rank(own[k]) < order::rank(before[k]);
      shared.ranks[i] = order::rank(own[k]);
      const lane_mask heads = ballot(is_head);
      const lane_mask descents = ballot(descends);
      if (i % 32 == 0) shared.heads[i / 32] = static_cast<std::uint32_t>(heads >> lane_id());
      if (i % 32 == 0) shared.descents[i / 32] = static_cast<std::uint32_t>(descents >> lane_id());
      has_descents |= descents != 0;
    }
    if (has_descents && lane_id() == 0) atomicMax(&shared.has_descents, 1U);
    __syncthreads();
    if (shared.has_descents == 0) return;

    const head_bits heads{shared.heads, 0};
    const head_bits descents{shared.descents, 0};
    const int first_head = heads.next(0, count);
    const int next_share = heads.next(share, count);
    // A run that reaches the end of the window is beyond this block, even if it happens to end there.
    const bool has_open_run = first_head < share && next_share == window;
    const int end_of_own = has_open_run ? heads.previous(share - 1, 0) : next_share;
    if (thread_id() == 0 && first_head >= tie_overlap && descents.next(0, first_head) < first_head) {
      list(keys, size, start, high, *ledger, *for_host);
    }
    if (thread_id() == 0 && has_open_run && descents.next(end_of_own, window) < window) {
      list(keys, size, start + end_of_own, high, *ledger, *for_host);
    }

    int places[items];
    [[maybe_unused]] slot<Value> moved[items] = {};
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = k * threads + thread_id();
      places[k] = i >= first_head && i < end_of_own ? place_of(shared, i) : i;
      if constexpr (is_given<Value>) {
        if (places[k] != i) moved[k].set(values[start + i]);
      }
    }
    if constexpr (is_given<Value>) __syncthreads();
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (places[k] == k * threads + thread_id()) continue;
      first[places[k]] = own[k];
      if constexpr (is_given<Value>) values[start + places[k]] = moved[k].get();
    }
  }

 private:
  __device__ static int place_of(const storage& shared, int i) {
    const head_bits heads{shared.heads, 0};
    const int begin = heads.previous(i, 0);
    const int end = heads.next(i + 1, window);
    if (head_bits{shared.descents, 0}.next(begin, end) == end) return i;
    const std::uint64_t own = shared.ranks[i];
    int place = begin;
    TANDEM_NO_UNROLL
    for (int other = begin; other < end; ++other) {
      place += shared.ranks[other] < own || (shared.ranks[other] == own && other < i) ? 1 : 0;
    }
    return place;
  }

  /// Lists the run that holds the key at `position`.
  __device__ static void list(Key* keys, index_t size, index_t position, high_bits<Key> high, long_ties::ledger& ledger,
                              long_ties& for_host) {
    using test = typename high_bits<Key>::are;
    const std::uint64_t own = high(keys[position]);
    const index_t end = position + detail::bisect(keys + position, size - position, test{high, own, true});
    const auto name = static_cast<unsigned long long>(end);
    if (atomicExch(&ledger.recent[name % long_ties::ledger::remembered], name) == name) return;
    const unsigned number = atomicAdd(&ledger.listed, 1U);
    if (number < long_ties::room) {
      for_host.runs[number] = {detail::bisect(keys, position, test{high, own, false}), end};
    } else {
      for_host.are_too_many = true;
    }
  }
};

/// Orders the short runs of keys that agree from the bit `split` on, waits, and returns the others.
template <class Compare, class Key, class Value>
long_ties order_ties(call& call, Key* keys, Value* values, index_t size, int split) {
  using ties = ties_kernel<Key, Value, Compare>;
  return call.peek<long_ties>([&](long_ties* for_host) {
    *for_host = {};
    call.with_zeros<long_ties::ledger>(1, [&](long_ties::ledger* ledger, used_sheet used) {
      call.launch<ties>(detail::ceil_div(size, ties::share), keys, values, size, high_bits<Key>{split}, ledger,
                        for_host, used);
    });
  });
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
