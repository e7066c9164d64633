// Items, functors and transfers off the common path. Without them the benchmark would show only what Tandem does well.
#pragma once

#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/merge.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include <memory>
#include <vector>

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

#include "harness.hpp"

namespace harness {

/// A small item that is not trivially copyable.
struct own_copy {
  std::uint64_t key = 0;

  own_copy() = default;
  __host__ __device__ explicit own_copy(std::uint64_t key) : key(key) {}
  __host__ __device__ own_copy(const own_copy& other) : key(other.key) {}
  own_copy& operator=(const own_copy&) = default;
  __host__ __device__ bool operator<(const own_copy& other) const { return key < other.key; }
};

/// A functor of 1 KiB.
struct look_up {
  std::uint32_t entries[256];
  __host__ __device__ std::uint32_t operator()(std::uint32_t item) const { return entries[item >> 24]; }
};

/// Reads memory by index: it gives a byte for each row of items.
struct row_checksum {
  static constexpr int width = 16;
  const std::uint32_t* items;

  __host__ __device__ std::uint8_t operator()(std::int64_t row) const {
    std::uint32_t sum = 0;
    for (int column = 0; column < width; ++column) sum += items[row * width + column];
    return static_cast<std::uint8_t>(sum);
  }
};

/// Costs 256 times as much in one band of 16,384 positions out of eight.
struct uneven_work {
  __host__ __device__ std::uint32_t operator()(std::uint32_t position) const {
    std::uint64_t bits = position;
    for (int rounds = (position >> 14) % 8 == 0 ? 256 : 1; rounds > 0; --rounds) bits = mix(bits);
    return static_cast<std::uint32_t>(bits);
  }
};

inline void add_awkward_calls(const suite<std::uint32_t>& cases) {
  using words = data<std::uint32_t>;
  cases.add("reduce_large_functor", 1, [](auto on, words& d) {
    look_up table{};
    for (std::uint32_t i = 0; i < 256; ++i) table.entries[i] = i * i;
    benchmark::DoNotOptimize(
        thrust::transform_reduce(on, d.items.begin(), d.items.end(), table, 0U, thrust::plus<std::uint32_t>()));
  });
  cases.add("transform_by_index", 1, [](auto on, words& d) {
    const thrust::counting_iterator<std::int64_t> rows(0);
    auto* const bytes = reinterpret_cast<std::uint8_t*>(thrust::raw_pointer_cast(&*d.out.begin()));
    thrust::transform(on, rows, rows + d.size / row_checksum::width, bytes,
                      row_checksum{thrust::raw_pointer_cast(&*d.items.begin())});
  });
  cases.add("transform_uneven", 1, [](auto on, words& d) {
    const thrust::counting_iterator<std::uint32_t> positions(0);
    thrust::transform(on, positions, positions + d.size, d.out.begin(), uneven_work());
  });
  cases.add("merge_two_types", 4, [](auto on, words& d) {
    auto& keys = d.sorted_halves;
    const auto* const signed_values = reinterpret_cast<const std::int32_t*>(thrust::raw_pointer_cast(&*d.keys.begin()));
    thrust::merge_by_key(on, keys.begin(), keys.middle(), keys.middle(), keys.end(), d.items.begin(), signed_values,
                         d.out.begin(), d.other_out.begin());
  });
  const auto on_host = std::make_shared<std::vector<std::uint8_t>>();
  cases.add(
      "upload_converting", 1.25,
      [on_host](auto, words& d) { thrust::copy(on_host->begin(), on_host->end(), d.out.begin()); },
      [on_host](words& d) { on_host->resize(d.size, 1); });
  const auto host_words = std::make_shared<std::vector<std::uint32_t>>();
  const auto fit_host_words = [host_words](words& d) { host_words->resize(d.size, 1); };
  cases.add(
      "upload_reversed", 1,
      [host_words](auto, words& d) { thrust::copy(host_words->rbegin(), host_words->rend(), d.out.begin()); },
      fit_host_words);
  cases.add(
      "download_reversed", 1,
      [host_words](auto, words& d) { thrust::copy(d.items.begin(), d.items.end(), host_words->rbegin()); },
      fit_host_words);
}

template <class T>
void add_sort_of(const std::string& name, const suite<T>& cases) {
  cases.add(
      name, 2, [](auto on, data<T>& d) { thrust::stable_sort(on, d.out.begin(), d.out.end()); },
      [](data<T>& d) { d.out.assign(d.items); });
}

inline void add_awkward(int log_size, std::any& cache) {
  add_awkward_calls({"awkward", shape::uniform, log_size, cache});
  const suite<own_copy> copied("awkward", shape::uniform, log_size, cache);
  add_sort_of("sort_own_copy", copied);
  copied.add("merge_own_copy", 2, [](auto on, data<own_copy>& d) {
    auto& both = d.sorted_halves;
    thrust::merge(on, both.begin(), both.middle(), both.middle(), both.end(), d.out.begin());
  });
#ifdef __CUDACC__
  add_sort_of<__half>("sort_half", {"awkward", shape::uniform, log_size, cache});
#endif
}

}  // namespace harness
