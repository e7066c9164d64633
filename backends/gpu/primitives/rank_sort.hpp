// A stable sort of ranges too short to keep a GPU busy. Each item has a thread, which merges by counting the items
// that come before its own in the neighbouring sorted runs. That is more work than a merge sort's, in far fewer steps.
//
// A comparator that is no order may give two items one place. The sort then declines, and leaves a permutation.
#pragma once

#include <tandem/backends/gpu/blocks/tile.hpp>
#include <tandem/backends/gpu/blocks/two_ranges.hpp>
#include <tandem/backends/gpu/primitives/radix_nan.hpp>
#include <tandem/backends/sequential/radix_sort.hpp>
#include <tandem/iterator/constructing_iterator.hpp>
#include <tandem/utility/order.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Whether `Compare` is known to be a strict weak order on `Key`.
template <class Key, class Compare, operation Order = operation_on<Compare, Key>,
          bool IsNumeric = holds_only_numbers<Key> || is_radix_float<Key>>
inline constexpr bool is_certain_order = IsNumeric && (Order == operation::less || Order == operation::greater);

/// Whether `other` belongs before `own`. A tie goes to the one that `is_earlier`.
template <class Key, class Compare>
__device__ bool comes_first(slot<Key>& other, slot<Key>& own, bool is_earlier, [[maybe_unused]] Compare& comp) {
  if constexpr (std::is_same_v<Key, float> && sorts_by_radix<Key, Compare>) {
    // By their bits, as in a longer sort: under fast math, a GPU compares subnormal floats as zeros.
    using order = sequential::radix_order<Key, Compare>;
    return is_earlier ? order::rank(other.get()) <= order::rank(own.get())
                      : order::rank(other.get()) < order::rank(own.get());
  } else if constexpr (std::is_trivially_copy_constructible_v<Key> && sizeof(Key) <= 16) {
    // Choosing the operands costs less than a branch.
    slot<Key> later = is_earlier ? own : other;
    slot<Key> earlier = is_earlier ? other : own;
    return static_cast<bool>(comp(later.get(), earlier.get())) != is_earlier;
  } else {
    return is_earlier ? !static_cast<bool>(comp(own.get(), other.get()))
                      : static_cast<bool>(comp(other.get(), own.get()));
  }
}

/// Where `own`, now at `position`, belongs once each four sorted runs of `run` keys are merged. `run` is a power of
/// two. The three searches go in step, so that their loads overlap.
template <class Keys, class Key, class Compare>
__device__ int merged_position(const Keys& keys, int size, int position, slot<Key>& own, int run, Compare& comp) {
  constexpr int others = rank_ways - 1;
  const int first = position & -(run * rank_ways);
  const int own_run = position & -run;
  int merged = first + (position - own_run);
  int passed[others];  // The last key known to come first.
  int last[others];
  bool is_earlier[others];
  TANDEM_UNROLL
  for (int k = 0; k < others; ++k) {
    is_earlier[k] = first + k * run < own_run;
    const int begin = first + (is_earlier[k] ? k : k + 1) * run;
    passed[k] = tandem::min(begin, size) - 1;
    last[k] = tandem::min(begin + run, size) - 1;
    merged -= passed[k];
  }
  TANDEM_NO_UNROLL
  for (int step = run; step > 0; step >>= 1) {
    int probes[others];
    slot<Key> probed[others];
    TANDEM_UNROLL
    for (int k = 0; k < others; ++k) {
      probes[k] = tandem::min(passed[k] + step, last[k]);
      probed[k].set(detail::item_as<Key>(keys + probes[k]));
    }
    TANDEM_UNROLL
    for (int k = 0; k < others; ++k) {
      passed[k] = gpu::comes_first(probed[k], own, is_earlier[k], comp) ? probes[k] : passed[k];
    }
  }
  TANDEM_UNROLL
  for (int k = 0; k < others; ++k) merged += passed[k];
  return merged;
}

/// Ranges of keys and of values, which may be `nothing`.
template <class Keys, class Values>
struct keys_and_values {
  Keys keys;
  Values values;
};
template <class Keys, class Values>
keys_and_values(Keys, Values) -> keys_and_values<Keys, Values>;

inline nothing into_scratch(nothing) { return {}; }
template <class T>
auto into_scratch(T* scratch) {
  return detail::constructing<T&>(scratch);
}

/// A thread's copy of one key and its value.
template <class Key, class Value>
struct held_item {
  slot<Key> key{};
  slot<Value> value{};

  template <class Items>
  __device__ void load_key(const Items& from, int position) {
    key.set(detail::item_as<Key>(from.keys + position));
  }
  template <class Items>
  __device__ void load_value([[maybe_unused]] const Items& from, [[maybe_unused]] int position) {
    if constexpr (is_given<Value>) value.set(detail::item_as<Value>(from.values + position));
  }
  template <class Items>
  __device__ void store(const Items& to, int position) {
    detail::item(to.keys + position) = key.get();
    if constexpr (is_given<Value>) detail::item(to.values + position) = value.get();
  }
};

/// Finds two items that take one place. A round is known by the length of the runs that it merges.
struct place_claims {
  struct outcome {
    bool has_failed;
    int lossy_round;  // One that may have lost items, which its source still has.
  };
  unsigned* of_place = nullptr;  // The last round in which each place was taken, and then whether one has failed.
  outcome* for_host = nullptr;
};

/// False if the place was already taken in this round.
__device__ inline bool claim(unsigned& place, int run) {
  return atomicMax(&place, static_cast<unsigned>(run)) != static_cast<unsigned>(run);
}

template <class Key, class Value, bool IsCertain>
struct rank_tile_kernel : kernel<gpu::rank_tile_size(sizeof(Key), sizeof(Value), IsCertain)> {
  static constexpr int capacity = rank_tile_kernel::threads;
  struct storage {
    slot<Key> keys[capacity];
    short origins[capacity];
    unsigned claims[IsCertain ? 1 : capacity];
    bool has_failed;
  };

  template <class From, class To, class Compare>
  __device__ static void run(storage& shared, From& from, To& to, int size, Compare& comp,
                             [[maybe_unused]] place_claims claims) {
    const int start = static_cast<int>(blockIdx.x) * capacity;
    const int count = tandem::min(size - start, int{capacity});
    const int place = thread_id();
    const bool has_item = place < count;
    held_item<Key, Value> own;
    auto origin = static_cast<short>(place);
    if (has_item) own.load_key(from, start + place);
    gpu::copy_slot(shared.keys[place], own.key, has_item);
    if constexpr (!IsCertain) {
      shared.claims[place] = 0;
      if (place == 0) shared.has_failed = false;
      if (gridDim.x > 1 && has_item) claims.of_place[start + place] = 0;
      if (gridDim.x > 1 && start + place == 0) claims.of_place[size] = 0;
    }
    __syncthreads();
    TANDEM_NO_UNROLL
    for (int run = 1; run < count; run *= rank_ways) {
      const int merged =
          has_item ? gpu::merged_position(&shared.keys[0].get(), count, place, own.key, run, comp) : place;
      if constexpr (!IsCertain) {
        if (!gpu::claim(shared.claims[merged], run)) shared.has_failed = true;
      }
      __syncthreads();
      if (!IsCertain && shared.has_failed) {
        if (place == 0) claims.for_host->has_failed = true;
        break;
      }
      gpu::copy_slot(shared.keys[merged], own.key, has_item);
      shared.origins[merged] = origin;
      __syncthreads();
      // Neighbouring threads then search for neighbouring keys, and so mostly read the same ones.
      gpu::copy_slot(own.key, shared.keys[place], has_item);
      origin = shared.origins[place];
    }
    if constexpr (is_given<Value>) {
      if (has_item) own.load_value(from, start + origin);
      __syncthreads();
    }
    if (has_item) own.store(to, start + place);
  }
};

template <class Key, class Value, bool IsCertain>
struct rank_round_kernel : kernel<> {
  /// With a `run` of 0, it only copies.
  template <class From, class To, class Compare>
  __device__ static void run(nothing&, From& from, To& to, int size, Compare& comp, int run,
                             [[maybe_unused]] place_claims claims) {
    const int position = static_cast<int>(blockIdx.x) * threads + thread_id();
    const bool is_checked = !IsCertain && run > 0;
    if (position >= size || (is_checked && claims.of_place[size] != 0)) return;
    held_item<Key, Value> own;
    own.load_key(from, position);
    own.load_value(from, position);
    const int merged = run > 0 ? gpu::merged_position(from.keys, size, position, own.key, run, comp) : position;
    if (is_checked && !gpu::claim(claims.of_place[merged], run)) {
      claims.of_place[size] = 1;
      *claims.for_host = {true, run};
    } else {
      own.store(to, merged);
    }
  }
};

/// Sorts at most `gpu::most_ranked` items, or returns false. Unless the order is certain, that takes a call that waits.
template <class Keys, class Values, class Compare>
bool rank_sort(call& call, Keys keys, Values values, int size, Compare comp) {
  using Key = iterator_value_t<Keys>;
  using Value = optional_value_t<Values>;
  constexpr bool is_certain = is_certain_order<Key, Compare>;
  using tile_kernel = rank_tile_kernel<Key, Value, is_certain>;
  using round_kernel = rank_round_kernel<Key, Value, is_certain>;
  if (!is_certain && !call.waits()) return false;

  const index_t tiles = detail::ceil_div(size, tile_kernel::capacity);
  // The items go back and forth, so that the last round ends in the range.
  const auto are_in_range = [size](int run) {
    bool answer = true;
    for (; run < size; run *= rank_ways) answer = !answer;
    return answer;
  };
  const keys_and_values range{keys, values};
  keys_and_values<Key*, std::conditional_t<is_given<Values>, Value*, nothing>> spare{};
  place_claims claims;
  if (tiles > 1) {
    spare.keys = call.scratch<Key>(size);
    if constexpr (is_given<Values>) spare.values = call.scratch<Value>(size);
    if constexpr (!is_certain) claims.of_place = call.scratch<unsigned>(size + 1);
  }
  const keys_and_values to_spare{gpu::into_scratch(spare.keys), gpu::into_scratch(spare.values)};

  const auto merge = [&](int run) {
    const index_t blocks = detail::ceil_div(size, round_kernel::threads);
    if (run > 0 && are_in_range(run)) {
      call.launch<round_kernel>(blocks, range, to_spare, size, comp, run, claims);
    } else {
      call.launch<round_kernel>(blocks, spare, range, size, comp, run, claims);
    }
  };
  const auto sort = [&] {
    if (are_in_range(tile_kernel::capacity)) {
      call.launch<tile_kernel>(tiles, range, range, size, comp, claims);
    } else {
      call.launch<tile_kernel>(tiles, range, to_spare, size, comp, claims);
    }
    for (int run = tile_kernel::capacity; run < size; run *= rank_ways) merge(run);
  };
  if constexpr (is_certain) {
    sort();
    return true;
  } else {
    const auto outcome = call.peek<place_claims::outcome>([&](place_claims::outcome* for_host) {
      *(claims.for_host = for_host) = {};
      sort();
    });
    if (outcome.lossy_round != 0 && !are_in_range(outcome.lossy_round)) merge(0);
    return !outcome.has_failed;
  }
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
