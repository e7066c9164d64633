// A call of each frame through each kind of iterator, and with functors of each size. Names are CALL_KIND.
#pragma once

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/find.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/tuple.h>

#include <string>

#include "harness.hpp"

namespace harness {

using words = data<std::uint32_t>;

/// Keeps the order of its items, and holds `Count` words.
template <int Count>
struct table_of {
  std::uint32_t entries[Count] = {};
  __host__ __device__ std::uint32_t operator()(std::uint32_t item) const { return item | entries[item % Count]; }
};

struct read_at {
  const std::uint32_t* items;
  __host__ __device__ std::uint32_t operator()(std::int64_t position) const { return items[position]; }
};

struct first_of_pair {
  template <class Pair>
  __host__ __device__ std::uint32_t operator()(const Pair& both) const {
    return thrust::get<0>(both) | (thrust::get<1>(both) & 1);
  }
};

struct is_odd {
  __host__ __device__ bool operator()(std::uint32_t item) const { return item % 2 != 0; }
};

/// `view(array, data)` gives an iterator of the kind over that array.
template <class View>
void add_reads_through(const suite<std::uint32_t>& cases, const std::string& kind, View view) {
  cases.add("transform_" + kind, 2, [view](auto on, words& d) {
    const auto first = view(d.items, d);
    thrust::transform(on, first, first + d.size, d.out.begin(), thrust::negate<std::uint32_t>());
  });
  cases.add("reduce_" + kind, 1, [view](auto on, words& d) {
    const auto first = view(d.items, d);
    benchmark::DoNotOptimize(thrust::reduce(on, first, first + d.size, 0U));
  });
  cases.add("find_" + kind, 1, [view](auto on, words& d) {
    const auto first = view(d.items, d);
    benchmark::DoNotOptimize(thrust::find(on, first, first + d.size, 0U) - first);
  });
  cases.add("scan_" + kind, 2, [view](auto on, words& d) {
    const auto first = view(d.items, d);
    thrust::exclusive_scan(on, first, first + d.size, d.out.begin(), 0U);
  });
  cases.add("copy_if_" + kind, 1.5, [view](auto on, words& d) {
    const auto first = view(d.items, d);
    thrust::copy_if(on, first, first + d.size, d.out.begin(), is_odd());
  });
  cases.add("reduce_by_key_" + kind, 2.25, [view](auto on, words& d) {
    thrust::reduce_by_key(on, d.keys.begin(), d.keys.end(), view(d.items, d), d.out.begin(), d.other_out.begin());
  });
  cases.add("merge_values_" + kind, 4, [view](auto on, words& d) {
    auto& keys = d.sorted_halves;
    const auto values = view(d.items, d);
    thrust::merge_by_key(on, keys.begin(), keys.middle(), keys.middle(), keys.end(), values, values + d.size / 2,
                         d.out.begin(), d.other_out.begin());
  });
}

template <int Count>
void add_functor_of(const suite<std::uint32_t>& cases) {
  add_reads_through(cases, "functor_" + std::to_string(4 * Count), [](auto& items, words&) {
    return thrust::make_transform_iterator(items.begin(), table_of<Count>());
  });
}

inline void add_iterator_kinds(int log_size, std::any& cache) {
  const suite<std::uint32_t> cases("iterators", shape::uniform, log_size, cache);
  add_reads_through(cases, "reversed", [](auto& items, words&) { return thrust::make_reverse_iterator(items.end()); });
  add_reads_through(cases, "permuted", [](auto& items, words& d) {
    return thrust::make_permutation_iterator(items.begin(), d.positions.begin());
  });
  add_reads_through(cases, "indexed", [](auto& items, words&) {
    return thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0),
                                           read_at{thrust::raw_pointer_cast(&*items.begin())});
  });
  add_reads_through(cases, "zipped", [](auto& items, words& d) {
    return thrust::make_transform_iterator(thrust::make_zip_iterator(items.begin(), d.other_items.begin()),
                                           first_of_pair());
  });
  add_functor_of<1>(cases);
  add_functor_of<16>(cases);
  add_functor_of<256>(cases);
  cases.add(
      "sort_reversed", 2,
      [](auto on, words& d) {
        thrust::sort(on, thrust::make_reverse_iterator(d.out.end()), thrust::make_reverse_iterator(d.out.begin()));
      },
      [](words& d) { d.out.assign(d.items); });
  cases.add("lower_bound_sorted", 1.5, [](auto on, words& d) {
    auto& both = d.sorted_halves;
    thrust::lower_bound(on, both.begin(), both.middle(), both.middle(), both.end(), d.positions_out.begin());
  });
}

}  // namespace harness
