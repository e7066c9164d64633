// The cases. They use Thrust's interface alone, with its default policy, as most programs do.
#include <thrust/count.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include "harness.hpp"

namespace {

using benchmark::DoNotOptimize;

// The shares of items that the predicate keeps, and that start a run of keys.
constexpr double kept = 0.5;
constexpr double heads = 1.0 / harness::run_length;

template <class T>
struct at_least {
  T bound = harness::random_item<T>::median;
  __host__ __device__ bool operator()(T item) const { return item >= bound; }
};

template <class T>
void add_transforms(const harness::suite<T>& suite) {
  using data = harness::data<T>;
  suite.add("copy", 2, [](data& d) { thrust::copy(d.items.begin(), d.items.end(), d.out.begin()); });
  suite.add("fill", 1, [](data& d) { thrust::fill(d.out.begin(), d.out.end(), T{7}); });
  suite.add("transform", 2,
            [](data& d) { thrust::transform(d.items.begin(), d.items.end(), d.out.begin(), thrust::negate<T>()); });
  suite.add("transform_binary", 3, [](data& d) {
    thrust::transform(d.items.begin(), d.items.end(), d.other_items.begin(), d.out.begin(), thrust::plus<T>());
  });
  suite.add("transform_if", 1 + kept, [](data& d) {
    thrust::transform_if(d.items.begin(), d.items.end(), d.out.begin(), thrust::negate<T>(), at_least<T>());
  });
}

template <class T>
void add_selections(const harness::suite<T>& suite) {
  using data = harness::data<T>;
  suite.add("copy_if", 1 + kept,
            [](data& d) { thrust::copy_if(d.items.begin(), d.items.end(), d.out.begin(), at_least<T>()); });
  suite.add("copy_if_stencil", 1 + 2 * kept, [](data& d) {
    thrust::copy_if(d.items.begin(), d.items.end(), d.other_items.begin(), d.out.begin(), at_least<T>());
  });
  suite.add(
      "remove_if", 1 + kept, [](data& d) { thrust::remove_if(d.out.begin(), d.out.end(), at_least<T>()); },
      [](data& d) { d.restore(d.items); });
  suite.add(
      "unique_by_key", 1 + 3 * heads,
      [](data& d) { thrust::unique_by_key(d.out.begin(), d.out.end(), d.other_out.begin()); },
      [](data& d) { d.restore(d.keys, d.items); });
  suite.add("unique_by_key_copy", 1 + 3 * heads, [](data& d) {
    thrust::unique_by_key_copy(d.keys.begin(), d.keys.end(), d.items.begin(), d.out.begin(), d.other_out.begin());
  });
}

template <class T>
void add_reductions(const harness::suite<T>& suite) {
  using data = harness::data<T>;
  // Keys ascend, so this finds the one at about `share` of their length.
  const auto find_at = [](double share) {
    return [share](data& d) {
      const at_least<T> is_wanted{static_cast<T>(share * heads * static_cast<double>(d.keys.size()))};
      DoNotOptimize(thrust::find_if(d.keys.begin(), d.keys.end(), is_wanted) - d.keys.begin());
    };
  };
  suite.add("find_if_absent", 1, find_at(2));
  suite.add("find_if_early", 0.01, find_at(0.01));
  suite.add("reduce", 1, [](data& d) { DoNotOptimize(thrust::reduce(d.items.begin(), d.items.end())); });
  suite.add("count_if", 1,
            [](data& d) { DoNotOptimize(thrust::count_if(d.items.begin(), d.items.end(), at_least<T>())); });
  suite.add("reduce_by_key", 2 + 2 * heads, [](data& d) {
    thrust::reduce_by_key(d.keys.begin(), d.keys.end(), d.items.begin(), d.out.begin(), d.other_out.begin());
  });
}

template <class T>
void add_scans(const harness::suite<T>& suite) {
  using data = harness::data<T>;
  suite.add("inclusive_scan", 2,
            [](data& d) { thrust::inclusive_scan(d.items.begin(), d.items.end(), d.out.begin()); });
  suite.add("scan_by_key", 3, [](data& d) {
    thrust::inclusive_scan_by_key(d.keys.begin(), d.keys.end(), d.items.begin(), d.out.begin());
  });
}

template <class T>
void add_sorts(const harness::suite<T>& suite) {
  using data = harness::data<T>;
  suite.add(
      "sort", 2, [](data& d) { thrust::sort(d.out.begin(), d.out.end()); }, [](data& d) { d.restore(d.items); });
  suite.add(
      "sort_by_key", 4, [](data& d) { thrust::sort_by_key(d.out.begin(), d.out.end(), d.other_out.begin()); },
      [](data& d) { d.restore(d.items, d.other_items); });
}

template <class T>
void add_type(const char* name, std::any& cache) {
  for (const int log_size : {10, 16, 20, 24, 28}) {
    const harness::suite<T> suite(name, log_size, cache);
    add_transforms(suite);
    add_selections(suite);
    add_reductions(suite);
    add_scans(suite);
    add_sorts(suite);
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  std::any cache;
  add_type<std::uint32_t>("u32", cache);
  benchmark::RunSpecifiedBenchmarks();
}
