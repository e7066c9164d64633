// Short ranges go to our rank sort, numbers to the vendor's radix sort, and all else to our merge sort. All scratch is
// taken before the input is changed.
#pragma once

#include <tandem/backends/gpu/blocks/vendor_call.hpp>
#include <tandem/backends/gpu/primitives/merge_sort.hpp>
#include <tandem/backends/gpu/primitives/radix_keys.hpp>
#include <tandem/backends/gpu/primitives/radix_plan.hpp>
#include <tandem/backends/gpu/primitives/radix_ties.hpp>
#include <tandem/backends/gpu/primitives/rank_sort.hpp>
#include <tandem/backends/gpu/primitives/sort_by_position.hpp>

#include TANDEM_VENDOR_HEADER(sort.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A range in plain memory: the range itself if it is there already, or else a copy in scratch.
template <class Iterator>
auto* gather_for_sort([[maybe_unused]] call& call, [[maybe_unused]] Iterator first, [[maybe_unused]] index_t size) {
  if constexpr (!is_given<Iterator>) {
    return static_cast<nothing*>(nullptr);
  } else if constexpr (std::is_pointer_v<Iterator>) {
    return first;
  } else {
    auto* copy = call.scratch<iterator_value_t<Iterator>>(size);
    gpu::copy_items(call, first, size, copy);
    return copy;
  }
}

/// Moves sorted items back to their range, unless they are there.
template <class T, class Iterator>
void put_back([[maybe_unused]] call& call, [[maybe_unused]] T* sorted, [[maybe_unused]] index_t size,
              [[maybe_unused]] Iterator first) {
  if constexpr (std::is_pointer_v<Iterator>) {
    if (sorted != first) device::copy_bytes(first, sorted, size * sizeof(T), call.stream());
  } else if constexpr (is_given<Iterator>) {
    gpu::copy_items(call, sorted, size, first);
  }
}

/// The types that share a radix sort's kernels: integers of one size and sign, and values of one size.
template <class Key, class Unsigned = unsigned_of_size<sizeof(Key)>>
using radix_key_t =
    std::conditional_t<is_radix_float<Key>, Key,
                       std::conditional_t<std::is_signed_v<Key>, std::make_signed_t<Unsigned>, Unsigned>>;
template <class Value, class Unsigned = unsigned_of_size<sizeof(Value)>>
using radix_value_t =
    std::conditional_t<is_given<Value> && sizeof(Value) == sizeof(Unsigned) && alignof(Value) == alignof(Unsigned),
                       Unsigned, Value>;

/// Keys and values, each in one of two buffers, which the vendor sorts back and forth.
template <class Key, class Value, bool IsDescending>
struct radix_buffers {
  vendor::double_buffer<Key> keys;
  vendor::double_buffer<Value> values;

  device::status sort(call& call, void* storage, std::size_t& bytes, index_t size, int begin_bit, int end_bit) {
    return vendor::radix_sort<IsDescending>(storage, bytes, keys, values, size, begin_bit, end_bit, call.stream());
  }

  /// Sorts the items from `begin` up to `end`, and leaves them in the buffers that they are in.
  device::status sort_part(call& call, void* storage, std::size_t bytes, long_ties::run part, const radix_plan& plan) {
    const index_t size = part.end - part.begin;
    const auto shifted = [&](auto& both) {
      const index_t offset = vendor::current(both) != nullptr ? part.begin : 0;
      return std::decay_t<decltype(both)>(vendor::current(both) + offset, vendor::alternate(both) + offset);
    };
    radix_buffers before{shifted(keys), shifted(values)};
    radix_buffers after = before;
    const device::status status = after.sort(call, storage, bytes, size, plan.begin, plan.end);
    if (status != TANDEM_RUNTIME(Success)) return status;
    gpu::put_back(call, vendor::current(after.keys), size, vendor::current(before.keys));
    gpu::put_back(call, vendor::current(after.values), is_given<Value> ? size : 0, vendor::current(before.values));
    return status;
  }

  /// Finishes a sort that began at the bit `plan.split`.
  device::status finish(call& call, void* storage, std::size_t bytes, index_t size, const radix_plan& plan) {
    using order = std::conditional_t<IsDescending, greater<>, less<>>;
    const long_ties ties =
        gpu::order_ties<order>(call, vendor::current(keys), vendor::current(values), size, plan.split);
    if (ties.are_too_many || ties.runs[std::min<index_t>(size / keys_worth_a_tie + 1, long_ties::room - 1)].end != 0) {
      return sort(call, storage, bytes, size, plan.begin, plan.end);
    }
    device::status status = TANDEM_RUNTIME(Success);
    for (const long_ties::run& run : ties.runs) {
      if (run.end != 0 && status == TANDEM_RUNTIME(Success)) status = sort_part(call, storage, bytes, run, plan);
    }
    return status;
  }
};

/// Sorts numbers in plain memory, and returns where they now are.
template <class Key, class Value, class Compare>
pair<Key*, Value*> radix_sort(call& call, Key* keys, Value* values, index_t size, Compare) {
  using digits = radix_key_t<Key>;
  using payload = radix_value_t<Value>;
  constexpr bool is_descending = operation_on<Compare, Key> == operation::greater;
  const radix_plan plan = gpu::plan_radix_sort(call, reinterpret_cast<digits*>(keys), size);
  if (plan.begin == plan.end) return {keys, values};
  radix_buffers<digits, payload, is_descending> buffers{
      {reinterpret_cast<digits*>(keys), call.scratch<digits>(size)},
      {reinterpret_cast<payload*>(values), is_given<Value> ? call.scratch<payload>(size) : nullptr}};
  [[maybe_unused]] nans_aside<Key> nans;
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    // The scratch must also do for a sort of long ties.
    if (storage == nullptr) return buffers.sort(call, storage, bytes, size, plan.begin, plan.end);
    if constexpr (is_radix_float<Key>) nans.take(call, keys, size, plan.most_nans, is_descending);
    const device::status status = buffers.sort(call, storage, bytes, size, plan.split, plan.end);
    if constexpr (sizeof(Key) == 8) {
      if (plan.split > plan.begin && status == TANDEM_RUNTIME(Success)) {
        return buffers.finish(call, storage, bytes, size, plan);
      }
    }
    return status;
  });
  auto* const sorted = reinterpret_cast<Key*>(vendor::current(buffers.keys));
  if constexpr (is_radix_float<Key>) nans.put_back(call, sorted, size);
  return {sorted, reinterpret_cast<Value*>(vendor::current(buffers.values))};
}

template <class Keys, class Values, class Compare, require<!word_packing<iterator_value_t<Keys>>::exists> = 0>
void vendor_sort(call& call, Keys keys, Values values, index_t size, Compare comp) {
  auto* plain_keys = gpu::gather_for_sort(call, keys, size);
  const auto sorted = gpu::radix_sort(call, plain_keys, gpu::gather_for_sort(call, values, size), size, comp);
  gpu::put_back(call, sorted.first, size, keys);
  gpu::put_back(call, sorted.second, size, values);
}

/// Sorts tuples of integers as words. Declines if they are few, or if memory is short: it moves no item before that.
template <class Keys, class Values, class Compare, class Packing = word_packing<iterator_value_t<Keys>>,
          require<Packing::exists> = 0>
bool vendor_sort(call& call, Keys keys, Values values, index_t size, Compare) {
  return size >= gpu::least_planned(8, false) && call.finds_memory_for([&] {
    auto* words = call.scratch<typename Packing::word>(size);
    gpu::transform(call, keys, keys + size, words, typename Packing::pack{}, always{});
    const auto sorted = gpu::radix_sort(call, words, gpu::gather_for_sort(call, values, size), size,
                                        word_order<iterator_value_t<Keys>, Compare>{});
    gpu::transform(call, sorted.first, sorted.first + size, keys, typename Packing::unpack{}, always{});
    gpu::put_back(call, sorted.second, size, values);
  });
}

/// Sorts items that a kernel can hold.
template <class Keys, class Values, class Size, class Compare>
void sort_items(call& call, Keys keys, Values values, Size size, Compare comp) {
  using Key = iterator_value_t<Keys>;
  // Packed tuples and 16-bit floats go wherever words would.
  constexpr index_t most = word_packing<Key>::exists || is_radix_float<Key>
                               ? vendor::most_sorted<std::uint64_t, word_order<Key, Compare>>
                               : vendor::most_sorted<Key, Compare>;
  if constexpr (!is_on_device<Size>) {
    constexpr index_t most_ranked =
        gpu::limited(gpu::most_ranked(sizeof(Key), most != 0 && !word_packing<Key>::exists));
    if constexpr (most_ranked != 0) {
      if (size <= most_ranked && gpu::rank_sort(call, keys, values, static_cast<int>(size), comp)) return;
    }
  }
  const auto ours = [&](auto& on) { gpu::merge_sort(on, keys, values, size, comp); };
  if constexpr (most != 0 && !is_on_device<Size> && vendor::sort_depends_on_card) {
    if (!vendor::card_can_sort(size, sizeof(Key))) return ours(call);
  }
  gpu::vendors_or_ours<most>(
      call, size, [&](auto& on) { return gpu::vendor_sort(on, keys, values, size, comp); }, ours);
}

template <class Keys, class Last, class Values, class Compare>
Keys sort(call& call, Keys keys, Last last, Values values, Compare comp) {
  const auto size = gpu::size_of(keys, last);
  const auto sort = [&](auto plain_keys, auto plain_values, auto order) {
    gpu::sort_items(call, plain_keys, plain_values, size, order);
  };
  if (gpu::capacity_of(size) > 1) gpu::sort_any_items(call, gpu::unwrap(keys), gpu::unwrap(values), size, comp, sort);
  return keys + gpu::capacity_of(size);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
