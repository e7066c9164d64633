// Histograms and selection beside CUB, and `exact_sum` beside `reduce`. Names are CASE/SHAPE/LIBRARY.
#include <tandem/algorithm/exact_sum.hpp>
#include <tandem/algorithm/histogram.hpp>
#include <tandem/algorithm/partial_sort.hpp>
#include <tandem/tandem.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cub/device/device_histogram.cuh>
#include <string>

#if CUB_VERSION >= 300500
#include <cub/device/device_topk.cuh>
#endif

#include "mix.hpp"

namespace {

constexpr int size = 100'000'000;

template <class T>
T* raw(tandem::device_vector<T>& items) {
  return items.data().get();
}

/// Numbers from 0 to `spread`, each scaled down by up to 2^`octaves`.
struct shape {
  const char* name;
  double spread;
  int octaves = 0;

  __host__ __device__ double operator()(std::uint64_t i) const {
    const std::uint64_t bits = harness::mix(i + 1);
    return ldexp(static_cast<double>(bits >> 11) * 0x1p-53 * spread, -static_cast<int>(bits % (octaves + 1)));
  }
};

template <class T>
struct data {
  data(shape form, int outputs) : out(outputs), counts(outputs), edges(outputs + 1) {
    tandem::sequence(edges.begin(), edges.end());
    refill(form);
  }

  void refill(shape form) { tandem::tabulate(items.begin(), items.end(), form); }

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

  tandem::device_vector<T> items = tandem::device_vector<T>(size);
  tandem::device_vector<T> out;
  tandem::device_vector<unsigned> counts;
  tandem::device_vector<float> edges;
  tandem::device_vector<char> scratch;
};

/// Times `call`, each time on items that were just written.
template <class T, class Call>
void add(const std::string& name, shape form, const char* library, int outputs, Call call) {
  const auto run = [=](benchmark::State& state) {
    data<T> d(form, outputs);
    call(d);  // Loads the kernels.
    while (state.KeepRunning()) {
      d.refill(form);
      const auto start = std::chrono::steady_clock::now();
      call(d);
      state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  };
  benchmark::RegisterBenchmark((name + "/" + form.name + "/" + library).c_str(), run)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

template <class T>
void add_histograms(const std::string& type, int bins) {
  using bound = std::common_type_t<T, int>;
  const std::string suffix = "_" + type + "_" + std::to_string(bins);
  for (const shape form : {shape{"uniform", bins * 1.0}, shape{"skewed", bins * 1.0, 20}, shape{"one_bin", 0}}) {
    add<T>("histogram_even" + suffix, form, "tandem", bins, [=](auto& d) {
      tandem::histogram_even(d.items.begin(), d.items.end(), d.counts.begin(), d.counts.end(), bound(0), bound(bins));
    });
    add<T>("histogram_even" + suffix, form, "cub", bins, [=](auto& d) {
      d.run_cub([&](void* scratch, std::size_t& bytes) {
        return cub::DeviceHistogram::HistogramEven(scratch, bytes, raw(d.items), raw(d.counts), bins + 1, bound(0),
                                                   bound(bins), size);
      });
    });
    if constexpr (std::is_same_v<T, float>) {
      add<T>("histogram" + suffix, form, "tandem", bins, [](auto& d) {
        tandem::histogram(d.items.begin(), d.items.end(), d.edges.begin(), d.edges.end(), d.counts.begin());
      });
      add<T>("histogram" + suffix, form, "cub", bins, [=](auto& d) {
        d.run_cub([&](void* scratch, std::size_t& bytes) {
          return cub::DeviceHistogram::HistogramRange(scratch, bytes, raw(d.items), raw(d.counts), bins + 1,
                                                      raw(d.edges), size);
        });
      });
      add<T>("weighted_histogram_even" + suffix, form, "tandem", bins, [=](auto& d) {
        tandem::histogram_even(d.items.begin(), d.items.end(), d.items.begin(), d.out.begin(), d.out.end(), 0, bins);
      });
    }
  }
}

/// CUB leaves its k items unsorted, and breaks ties in any way.
void add_selections(shape form) {
  const tandem::greater<float> comp;
  for (const int k : {10, 1'000, 10'000, 100'000, 1'000'000, 10'000'000}) {
    add<float>("top_" + std::to_string(k), form, "tandem", k, [=](auto& d) {
      tandem::partial_sort_copy(d.items.begin(), d.items.end(), d.out.begin(), d.out.end(), comp);
    });
#if CUB_VERSION >= 300500
    add<float>("top_" + std::to_string(k), form, "cub", k, [=](auto& d) {
      namespace execution = cuda::execution;
      const cuda::std::execution::env loosely{
          execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted)};
      d.run_cub([&](void* scratch, std::size_t& bytes) {
        return cub::DeviceTopK::MaxKeys(scratch, bytes, raw(d.items), raw(d.out), size, k, loosely);
      });
    });
#endif
  }
  add<float>("median", form, "tandem", 0,
             [=](auto& d) { tandem::nth_element(d.items.begin(), d.items.begin() + size / 2, d.items.end(), comp); });
  add<float>("median", form, "tandem_sort", 0, [=](auto& d) { tandem::sort(d.items.begin(), d.items.end(), comp); });
}

template <class T>
void add_sums(const std::string& type) {
  for (const shape form : {shape{"uniform", 1}, shape{"20_octaves", 1, 20}, shape{"120_octaves", 1, 120}}) {
    add<T>("sum_" + type, form, "tandem", 0,
           [](auto& d) { benchmark::DoNotOptimize(tandem::exact_sum(d.items.begin(), d.items.end())); });
    add<T>("sum_" + type, form, "tandem_reduce", 0,
           [](auto& d) { benchmark::DoNotOptimize(tandem::reduce(d.items.begin(), d.items.end())); });
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  add_histograms<std::uint8_t>("bytes", 256);
  for (const int bins : {256, 4'096, 1 << 18}) {
    add_histograms<int>("ints", bins);
    add_histograms<float>("floats", bins);
  }
  add_selections({"uniform", 1});
  add_selections({"all_equal", 0});
  add_sums<float>("floats");
  add_sums<double>("doubles");
  benchmark::RunSpecifiedBenchmarks();
}
