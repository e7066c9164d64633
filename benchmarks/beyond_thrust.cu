// What Thrust lacks, beside the nearest that NVIDIA offers: the segmented algorithms on five shapes of segments, and
// the costs of reproducible floats and of `up_to`. Names are CASE/SHAPE/LIBRARY.
#include <tandem/tandem.hpp>

#include <thrust/execution_policy.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cub/cub.cuh>
#include <functional>
#include <optional>
#include <string>

#if CUB_VERSION >= 300500
#include <cub/device/device_segmented_scan.cuh>
#endif

#include "mix.hpp"

namespace {

using item = std::uint32_t;
constexpr int size = 1 << 28;
constexpr double item_bytes = double{size} * sizeof(item);

template <class T>
T* raw(tandem::device_vector<T>& items) {
  return items.data().get();
}

/// Segments of one length; or with none, half of them empty and the rest longer than x with probability x^-1.1.
struct shape {
  const char* name;
  int length;

  __host__ __device__ std::int64_t operator()(std::uint64_t segment) const {
    if (length > 0) return length;
    const std::uint64_t bits = harness::mix(segment + 1);
    return bits % 2 == 0 ? 0 : static_cast<std::int64_t>(pow(static_cast<double>(bits) * 0x1p-64, -1 / 1.1));
  }
};

struct random_item {
  __host__ __device__ item operator()(std::uint64_t i) const { return static_cast<item>(harness::mix(i)); }
};

/// The same segments in each form.
struct data {
  explicit data(shape form) : length(form.length) {
    tandem::tabulate(items.begin(), items.end(), random_item{});
    tandem::device_vector<std::int64_t> starts(length > 0 ? size / length : size);
    tandem::tabulate(starts.begin(), starts.end(), form);
    tandem::exclusive_scan(starts.begin(), starts.end(), starts.begin());
    offsets.assign(starts.begin(), tandem::lower_bound(starts.begin(), starts.end(), size));
    segments = static_cast<int>(offsets.size());
    tandem::scatter(tandem::make_constant_iterator(1), tandem::make_constant_iterator(1) + segments, offsets.begin(),
                    flags.begin());
    offsets.push_back(size);
    tandem::inclusive_scan(flags.begin(), flags.end(), keys.begin(), 0, tandem::plus<int>{});
    filled_segments = keys.back();
  }

  auto by_offsets() { return tandem::by_offsets(offsets.begin(), offsets.end()); }
  auto by_flags() { return tandem::by_head_flags(flags.begin()); }

  /// Runs one of CUB's calls, on scratch that is kept, and waits.
  template <class Call>
  void run_cub(Call call) {
    std::size_t bytes = 0;
    cudaError_t status = call(nullptr, bytes);
    if (bytes > scratch.size()) scratch.resize(bytes);
    if (status == cudaSuccess) status = call(raw(scratch), bytes);
    if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
  }

  int length;
  int segments = 0;
  int filled_segments = 0;
  tandem::device_vector<item> items = tandem::device_vector<item>(size);
  tandem::device_vector<item> out = tandem::device_vector<item>(size);
  tandem::device_vector<int> keys = tandem::device_vector<int>(size);
  tandem::device_vector<std::uint8_t> flags = tandem::device_vector<std::uint8_t>(size);
  tandem::device_vector<int> offsets;
  tandem::device_vector<char> scratch;
};

/// One shape's data exists at a time.
data& cached_data(shape form) {
  static std::optional<data> cached;
  return cached && cached->length == form.length ? *cached : cached.emplace(form);
}

double seconds_of(const std::function<void()>& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Times `call`, each time after a timed copy of the items to `out`. The counter `of_copy` is the call's `bytes` per
/// second, as a share of the copy's.
template <class Bytes, class Call>
void add(const std::string& name, shape form, const char* library, Bytes bytes, Call call) {
  const auto run = [=](benchmark::State& state) {
    data& d = cached_data(form);
    call(d);  // Loads the kernels.
    double copying = 0;
    double calling = 0;
    while (state.KeepRunning()) {
      copying += seconds_of([&] { tandem::copy(d.items.begin(), d.items.end(), d.out.begin()); });
      const double seconds = seconds_of([&] { call(d); });
      state.SetIterationTime(seconds);
      calling += seconds;
    }
    state.counters["of_copy"] = bytes(d) / calling / (2 * item_bytes / copying);
  };
  benchmark::RegisterBenchmark((name + "/" + form.name + "/" + library).c_str(), run)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

void add_scans(shape form) {
  const auto with_offsets = [](data& d) { return 2 * item_bytes + 4.0 * d.segments; };
  const auto with_flags = [](data&) { return 2 * item_bytes + size; };
  add("inclusive_scan_by_offsets", form, "tandem", with_offsets,
      [](data& d) { tandem::segmented_inclusive_scan(d.items.begin(), d.items.end(), d.by_offsets(), d.out.begin()); });
#if CUB_VERSION >= 300500
  add("inclusive_scan_by_offsets", form, "cub", with_offsets, [](data& d) {
    d.run_cub([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSegmentedScan::InclusiveSegmentedSum(scratch, bytes, raw(d.items), raw(d.out), raw(d.offsets),
                                                             raw(d.offsets) + 1, d.segments);
    });
  });
#endif
  add("inclusive_scan_by_flags", form, "tandem", with_flags,
      [](data& d) { tandem::segmented_inclusive_scan(d.items.begin(), d.items.end(), d.by_flags(), d.out.begin()); });
  add("exclusive_scan_by_offsets", form, "tandem", with_offsets, [](data& d) {
    tandem::segmented_exclusive_scan(d.items.begin(), d.items.end(), d.by_offsets(), d.out.begin(), item{0});
  });
  add("exclusive_scan_by_flags", form, "tandem", with_flags, [](data& d) {
    tandem::segmented_exclusive_scan(d.items.begin(), d.items.end(), d.by_flags(), d.out.begin(), item{0});
  });
  add(
      "inclusive_scan_by_key", form, "thrust", [](data&) { return 3 * item_bytes; },
      [](data& d) {
        thrust::inclusive_scan_by_key(thrust::device, raw(d.keys), raw(d.keys) + size, raw(d.items), raw(d.out));
      });
}

void add_reductions(shape form) {
  const auto with_offsets = [](data& d) { return item_bytes + 8.0 * d.segments; };
  add("reduce_by_offsets", form, "tandem", with_offsets, [](data& d) {
    tandem::segmented_reduce(d.items.begin(), d.items.end(), d.by_offsets(), d.out.begin(), item{0});
  });
  add("reduce_by_offsets", form, "cub", with_offsets, [](data& d) {
    d.run_cub([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSegmentedReduce::Sum(scratch, bytes, raw(d.items), raw(d.out), d.segments, raw(d.offsets),
                                             raw(d.offsets) + 1);
    });
  });
  add(
      "reduce_by_flags", form, "tandem", [](data& d) { return item_bytes + size + 4.0 * d.filled_segments; },
      [](data& d) { tandem::segmented_reduce(d.items.begin(), d.items.end(), d.by_flags(), d.out.begin(), item{0}); });
  add(
      "reduce_by_key", form, "thrust", [](data& d) { return 2 * item_bytes + 4.0 * d.filled_segments; },
      [](data& d) {
        thrust::reduce_by_key(thrust::device, raw(d.keys), raw(d.keys) + size, raw(d.items),
                              thrust::make_discard_iterator(), raw(d.out));
      });
}

struct item_at_index {
  const item* items;
  __device__ item operator()(std::int64_t, std::int64_t index) const { return items[index]; }
};
struct add_segment {
  item* items;
  __device__ void operator()(std::int64_t segment, std::int64_t index) const {
    items[index] += static_cast<item>(segment);
  }
};

void add_indices(shape form) {
  add(
      "for_each_in_segments", form, "tandem", [](data& d) { return 2 * item_bytes + 4.0 * d.segments; },
      [](data& d) { tandem::for_each_in_segments(d.by_offsets(), add_segment{raw(d.out)}); });
  add(
      "transform_reduce_segments", form, "tandem", [](data& d) { return item_bytes + 8.0 * d.segments; },
      [](data& d) {
        tandem::transform_reduce_segments(d.by_offsets(), d.out.begin(), item_at_index{raw(d.items)}, item{0});
      });
}

/// Both sorts are stable. Tandem's is in place, and CUB's writes to a second array.
void add_sorts(shape form) {
  const auto bytes = [](data& d) { return 2 * item_bytes + 4.0 * d.segments; };
  add("sort", form, "tandem", bytes,
      [](data& d) { tandem::segmented_sort(d.out.begin(), d.out.end(), d.by_offsets()); });
  add("sort", form, "cub", bytes, [](data& d) {
    d.run_cub([&](void* scratch, std::size_t& room) {
      return cub::DeviceSegmentedSort::StableSortKeys(scratch, room, raw(d.items), raw(d.out), size, d.segments,
                                                      raw(d.offsets), raw(d.offsets) + 1);
    });
  });
}

/// Totals of 2^26 segments of `length` items, so that the segments cost more than the items.
void add_short_segments(int length) {
  for (const bool has_bounds : {false, true}) {
    const auto run = [=](benchmark::State& state) {
      constexpr int segments = 1 << 26;
      const tandem::device_vector<item> items(segments, 1);
      tandem::device_vector<item> out(segments);
      tandem::device_vector<int> offsets(segments + 1);
      tandem::sequence(offsets.begin(), offsets.end(), 0, length);
      const auto time_with = [&](auto form) {
        const auto call = [&] { tandem::segmented_reduce(items.begin(), items.end(), form, out.begin(), 0U); };
        call();  // Loads the kernels.
        while (state.KeepRunning()) state.SetIterationTime(seconds_of(call));
      };
      has_bounds ? time_with(tandem::by_bounds(offsets.begin(), offsets.end() - 1, offsets.begin() + 1))
                 : time_with(tandem::by_offsets(offsets.begin(), offsets.end()));
    };
    const std::string name = has_bounds ? "short_by_bounds/" : "short_by_offsets/";
    benchmark::RegisterBenchmark((name + std::to_string(length) + "/tandem").c_str(), run)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

struct random_float {
  __host__ __device__ float operator()(std::uint64_t i) const { return static_cast<float>(harness::mix(i)) * 0x1p-64F; }
};

template <class Policy>
void add_float_totals(const std::string& name, Policy policy) {
  const auto add_call = [&](const std::string& algorithm, auto call) {
    const auto run = [call](benchmark::State& state) {
      tandem::device_vector<float> items(size);
      tandem::device_vector<float> out(size);
      tandem::tabulate(items.begin(), items.end(), random_float{});
      call(items, out);
      while (state.KeepRunning()) call(items, out);
    };
    benchmark::RegisterBenchmark((algorithm + "/floats/" + name).c_str(), run)
        ->UseRealTime()
        ->Unit(benchmark::kMicrosecond);
  };
  add_call("reduce",
           [=](auto& items, auto&) { benchmark::DoNotOptimize(tandem::reduce(policy, items.begin(), items.end())); });
  add_call("inclusive_scan",
           [=](auto& items, auto& out) { tandem::inclusive_scan(policy, items.begin(), items.end(), out.begin()); });
}

/// Times `call(first, last, out)` on 10^6 items: with a plain end, and with `up_to` in a capacity of 10^8.
template <class Call>
void add_counted(const std::string& algorithm, Call call) {
  for (const bool is_counted : {false, true}) {
    const auto run = [=](benchmark::State& state) {
      constexpr int length = 1'000'000;
      tandem::device_vector<item> items(100 * length), out(items.size());
      const tandem::device_vector<int> count(1, length);
      const auto time_once = [&] {
        tandem::tabulate(items.begin(), items.begin() + length, random_item{});
        return seconds_of([&] {
          is_counted ? call(items.begin(), tandem::up_to(items.end(), count.begin()), out.begin())
                     : call(items.begin(), items.begin() + length, out.begin());
          if (cudaStreamSynchronize(nullptr) != cudaSuccess) throw std::runtime_error(algorithm + " failed");
        });
      };
      time_once();  // Loads the kernels.
      while (state.KeepRunning()) state.SetIterationTime(time_once());
    };
    benchmark::RegisterBenchmark((algorithm + "/one_percent/" + (is_counted ? "up_to" : "plain")).c_str(), run)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

void add_counted_calls() {
  namespace enqueue = tandem::enqueue;
  using tandem::placeholders::_1;
  add_counted("transform", [](auto first, auto last, auto out) { enqueue::transform(first, last, out, _1 + 1); });
  add_counted("reduce", [](auto first, auto last, auto out) { enqueue::reduce(first, last, out); });
  add_counted("find", [](auto first, auto last, auto out) { enqueue::find(first, last, out, item{0}); });
  add_counted("inclusive_scan", [](auto first, auto last, auto out) { enqueue::inclusive_scan(first, last, out); });
  add_counted("copy_if", [](auto first, auto last, auto out) { enqueue::copy_if(first, last, out + 4, out, _1 % 2); });
  add_counted("sort", [](auto first, auto last, auto) { enqueue::sort(first, last); });
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  // Keeps Thrust's small scratch allocations from mapping a fresh page each time, as in algorithms.cu.
  const tandem::device_vector<char> partly_used_page(4000);
  for (const shape form :
       {shape{"4", 4}, shape{"64", 64}, shape{"4096", 4096}, shape{"huge", size / 4}, shape{"power", 0}}) {
    add_scans(form);
    add_reductions(form);
    add_indices(form);
    add_sorts(form);
  }
  for (const int length : {0, 1}) add_short_segments(length);
  add_float_totals("device", tandem::device);
  add_float_totals("reproducible", tandem::reproducible);
  add_counted_calls();
  benchmark::RunSpecifiedBenchmarks();
}
