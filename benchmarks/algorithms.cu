// The cases. They use Thrust's interface alone, and are timed under its default policy, which most programs use.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/functional.h>
#include <thrust/gather.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <cstdio>

#include "awkward.hpp"
#include "harness.hpp"
#include "iterator_kinds.hpp"

namespace {

using benchmark::DoNotOptimize;
using harness::data;
using harness::shape;
using harness::suite;

constexpr int log_sizes[] = {10, 16, 20, 24, 28};

// The shares of items that the predicate keeps, and that start a run of keys.
constexpr double kept = 0.5;
constexpr double heads = 1.0 / harness::run_length;

/// An array of positions, in units of an array of items.
template <class T>
constexpr double positions = 4.0 / sizeof(T);

template <class T>
struct in_upper_half {
  __host__ __device__ bool operator()(T item) const { return !(item < harness::scaled<T>(std::uint64_t{1} << 63)); }
};

/// An order that the libraries cannot recognise.
template <class T>
struct descending {
  __host__ __device__ bool operator()(const T& a, const T& b) const { return b < a; }
};

template <class T>
void restore_items(data<T>& d) {
  d.out.assign(d.items);
}

template <class T>
void restore_pairs(data<T>& d) {
  d.out.assign(d.items);
  d.other_out.assign(d.other_items);
}

template <class T>
void add_transforms(const suite<T>& cases) {
  cases.add("copy", 2, [](auto on, data<T>& d) { thrust::copy(on, d.items.begin(), d.items.end(), d.out.begin()); });
  cases.add("fill", 1, [](auto on, data<T>& d) { thrust::fill(on, d.out.begin(), d.out.end(), T{7}); });
  cases.add("transform", 2, [](auto on, data<T>& d) {
    thrust::transform(on, d.items.begin(), d.items.end(), d.out.begin(), thrust::negate<T>());
  });
  cases.add("transform_binary", 3, [](auto on, data<T>& d) {
    thrust::transform(on, d.items.begin(), d.items.end(), d.other_items.begin(), d.out.begin(), thrust::plus<T>());
  });
  cases.add("transform_if", 1 + kept, [](auto on, data<T>& d) {
    thrust::transform_if(on, d.items.begin(), d.items.end(), d.out.begin(), thrust::negate<T>(), in_upper_half<T>());
  });
  cases.add("adjacent_difference", 2, [](auto on, data<T>& d) {
    thrust::adjacent_difference(on, d.items.begin(), d.items.end(), d.out.begin());
  });
  cases.add("reverse", 2, [](auto on, data<T>& d) { thrust::reverse(on, d.out.begin(), d.out.end()); });
  cases.add("gather", 2 + positions<T>, [](auto on, data<T>& d) {
    thrust::gather(on, d.positions.begin(), d.positions.end(), d.items.begin(), d.out.begin());
  });
}

template <class T>
void add_selections(const suite<T>& cases) {
  cases.add("copy_if", 1 + kept, [](auto on, data<T>& d) {
    thrust::copy_if(on, d.items.begin(), d.items.end(), d.out.begin(), in_upper_half<T>());
  });
  cases.add("copy_if_stencil", 1 + 2 * kept, [](auto on, data<T>& d) {
    thrust::copy_if(on, d.items.begin(), d.items.end(), d.other_items.begin(), d.out.begin(), in_upper_half<T>());
  });
  cases.add(
      "remove_if", 1 + kept,
      [](auto on, data<T>& d) { thrust::remove_if(on, d.out.begin(), d.out.end(), in_upper_half<T>()); },
      restore_items<T>);
  cases.add(
      "stable_partition", 2,
      [](auto on, data<T>& d) { thrust::stable_partition(on, d.out.begin(), d.out.end(), in_upper_half<T>()); },
      restore_items<T>);
  cases.add(
      "unique_by_key", 1 + 3 * heads,
      [](auto on, data<T>& d) { thrust::unique_by_key(on, d.out.begin(), d.out.end(), d.other_out.begin()); },
      [](data<T>& d) {
        d.out.assign(d.keys);
        d.other_out.assign(d.items);
      });
  cases.add("unique_by_key_copy", 1 + 3 * heads, [](auto on, data<T>& d) {
    thrust::unique_by_key_copy(on, d.keys.begin(), d.keys.end(), d.items.begin(), d.out.begin(), d.other_out.begin());
  });
}

template <class T>
void add_searches(const suite<T>& cases) {
  const auto find = [](auto on, data<T>& d) {
    DoNotOptimize(thrust::find_if(on, d.out.begin(), d.out.end(), in_upper_half<T>()) - d.out.begin());
  };
  const auto clear = [](data<T>& d) { thrust::fill(d.out.begin(), d.out.end(), T{0}); };
  cases.add("find_if_absent", 1, find, clear);
  cases.add("find_if_early", 0.01, find, [clear](data<T>& d) {
    clear(d);
    d.out.begin()[d.size / 100] = harness::scaled<T>(~std::uint64_t{0});
  });
  cases.add(
      "equal", 2,
      [](auto on, data<T>& d) { DoNotOptimize(thrust::equal(on, d.items.begin(), d.items.end(), d.out.begin())); },
      restore_items<T>);
  cases.add("lower_bound", 1.5 + positions<T>, [](auto on, data<T>& d) {
    thrust::lower_bound(on, d.sorted_halves.begin(), d.sorted_halves.middle(), d.items.begin(), d.items.end(),
                        d.positions_out.begin());
  });
}

template <class T>
void add_reductions(const suite<T>& cases) {
  cases.add("reduce", 1,
            [](auto on, data<T>& d) { DoNotOptimize(thrust::reduce(on, d.items.begin(), d.items.end(), T{0})); });
  cases.add("count_if", 1, [](auto on, data<T>& d) {
    DoNotOptimize(thrust::count_if(on, d.items.begin(), d.items.end(), in_upper_half<T>()));
  });
  cases.add("inner_product", 2, [](auto on, data<T>& d) {
    DoNotOptimize(thrust::inner_product(on, d.items.begin(), d.items.end(), d.other_items.begin(), T{0}));
  });
  cases.add("minmax_element", 1, [](auto on, data<T>& d) {
    const auto found = thrust::minmax_element(on, d.items.begin(), d.items.end());
    DoNotOptimize(found.second - found.first);
  });
  cases.add("reduce_by_key", 2 + 2 * heads, [](auto on, data<T>& d) {
    thrust::reduce_by_key(on, d.keys.begin(), d.keys.end(), d.items.begin(), d.out.begin(), d.other_out.begin());
  });
}

template <class T>
void add_scans(const suite<T>& cases) {
  cases.add("inclusive_scan", 2,
            [](auto on, data<T>& d) { thrust::inclusive_scan(on, d.items.begin(), d.items.end(), d.out.begin()); });
  cases.add("scan_by_key", 3, [](auto on, data<T>& d) {
    thrust::inclusive_scan_by_key(on, d.keys.begin(), d.keys.end(), d.items.begin(), d.out.begin());
  });
}

template <class T>
void add_orderings(const suite<T>& cases) {
  cases.add(
      "sort", 2, [](auto on, data<T>& d) { thrust::sort(on, d.out.begin(), d.out.end()); }, restore_items<T>);
  cases.add(
      "sort_by_key", 4,
      [](auto on, data<T>& d) { thrust::sort_by_key(on, d.out.begin(), d.out.end(), d.other_out.begin()); },
      restore_pairs<T>);
  cases.add(
      "sort_comparator", 2, [](auto on, data<T>& d) { thrust::sort(on, d.out.begin(), d.out.end(), descending<T>()); },
      restore_items<T>);
  cases.add("merge", 2, [](auto on, data<T>& d) {
    auto& both = d.sorted_halves;
    thrust::merge(on, both.begin(), both.middle(), both.middle(), both.end(), d.out.begin());
  });
  cases.add("set_union", 1.5, [](auto on, data<T>& d) {
    auto& both = d.sorted_halves;
    thrust::set_union(on, both.begin(), both.middle(), both.middle(), both.end(), d.out.begin());
  });
}

template <class T>
void add_fancy_iterators(const suite<T>& cases) {
  cases.add("scan_transformed", 2, [](auto on, data<T>& d) {
    const auto negated = thrust::make_transform_iterator(d.items.begin(), thrust::negate<T>());
    thrust::inclusive_scan(on, negated, negated + d.size, d.out.begin());
  });
  cases.add("reduce_permuted", 1 + positions<T>, [](auto on, data<T>& d) {
    const auto permuted = thrust::make_permutation_iterator(d.items.begin(), d.positions.begin());
    DoNotOptimize(thrust::reduce(on, permuted, permuted + d.size, T{0}));
  });
  cases.add("copy_if_zipped", 2 + 2 * kept, [](auto on, data<T>& d) {
    const auto pairs = thrust::make_zip_iterator(d.items.begin(), d.other_items.begin());
    const auto out = thrust::make_zip_iterator(d.out.begin(), d.other_out.begin());
    thrust::copy_if(on, pairs, pairs + d.size, d.items.begin(), out, in_upper_half<T>());
  });
  cases.add(
      "sort_zipped", 4,
      [](auto on, data<T>& d) {
        const auto pairs = thrust::make_zip_iterator(d.out.begin(), d.other_out.begin());
        thrust::sort(on, pairs, pairs + d.size);
      },
      restore_pairs<T>);
}

template <class T>
void add_items(const char* name, shape form, std::any& cache) {
  for (const int log_size : log_sizes) {
    const suite<T> cases(name, form, log_size, cache);
    add_transforms(cases);
    add_selections(cases);
    add_searches(cases);
    add_reductions(cases);
    add_scans(cases);
    add_orderings(cases);
    add_fancy_iterators(cases);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  // The driver maps memory in 2 MiB pages, which these arrays fill exactly. Without a page that has room to spare, as
  // nearly every program has, each of Thrust's small scratch allocations would map and unmap one, at 20 times the cost.
  const thrust::device_vector<char> partly_used_page(4000);
  std::any cache;
  add_items<std::uint32_t>("u32", shape::uniform, cache);
  add_items<std::uint32_t>("u32-sorted", shape::sorted, cache);
  add_items<std::uint32_t>("u32-skewed", shape::skewed, cache);
  add_items<std::uint32_t>("u32-constant", shape::constant, cache);
  add_items<std::uint32_t>("u32-misaligned", shape::misaligned, cache);
  add_items<std::uint8_t>("u8", shape::uniform, cache);
  add_items<std::uint64_t>("u64", shape::uniform, cache);
  add_items<std::uint64_t>("u64-skewed", shape::skewed, cache);
  add_items<std::uint64_t>("u64-clustered", shape::clustered, cache);
  add_items<float>("f32", shape::uniform, cache);
  add_items<harness::wide>("wide", shape::uniform, cache);
  for (const int log_size : log_sizes) harness::add_awkward(log_size, cache);
  for (const int log_size : log_sizes) harness::add_iterator_kinds(log_size, cache);
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
