// Times a blocking call on the wall clock, at each size, on data that is made once for the size.
#pragma once

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/tabulate.h>

#include <benchmark/benchmark.h>

#include <any>
#include <chrono>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#if defined(BENCHMARK_TANDEM) != defined(TANDEM_VERSION)
#error "The include path leads to the wrong Thrust"
#endif

namespace harness {

/// The well-mixed bits of a number (the finaliser of SplitMix64).
__host__ __device__ inline std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Uniform over an unsigned type's range, or from 0 to 1 for a floating-point type.
template <class T>
struct random_item {
  static constexpr T median = std::is_integral_v<T> ? std::numeric_limits<T>::max() / 2 : static_cast<T>(0.5);
  std::uint64_t seed;

  __host__ __device__ T operator()(std::uint64_t i) const {
    const auto item = static_cast<T>(mix(i + (seed << 40)));
    return std::is_integral_v<T> ? item : static_cast<T>(item * 0x1p-64);
  }
};

inline constexpr int run_length = 8;

/// Runs of 1 to 2 * `run_length` - 1 equal keys, `run_length` on average.
template <class T>
struct run_key {
  __host__ __device__ T operator()(std::uint64_t i) const {
    const std::uint64_t group = i / run_length;
    return static_cast<T>(group + (i % run_length >= mix(group) % run_length ? 1 : 0));
  }
};

template <class T>
struct data {
  thrust::device_vector<T> items, other_items, keys;  // Inputs, which no case changes.
  thrust::device_vector<T> out, other_out;

  explicit data(std::size_t size) : items(size), other_items(size), keys(size), out(size), other_out(size) {
    thrust::tabulate(items.begin(), items.end(), random_item<T>{1});
    thrust::tabulate(other_items.begin(), other_items.end(), random_item<T>{2});
    thrust::tabulate(keys.begin(), keys.end(), run_key<T>{});
  }

  /// Refills the outputs, for a call that works in place.
  void restore(const thrust::device_vector<T>& source) { thrust::copy(source.begin(), source.end(), out.begin()); }
  void restore(const thrust::device_vector<T>& source, const thrust::device_vector<T>& other_source) {
    restore(source);
    thrust::copy(other_source.begin(), other_source.end(), other_out.begin());
  }
};

struct prepare_nothing {
  template <class Data>
  void operator()(Data&) const {}
};

/// Registers cases for one item type and size. All suites share `cache`, so that one set of data exists at a time.
template <class T>
class suite {
 public:
  suite(const std::string& type, int log_size, std::any& cache)
      : suffix_("/" + type + "/2^" + std::to_string(log_size)), size_(std::size_t{1} << log_size), cache_(&cache) {}

  /// Times `call(data)`, each time after an untimed `prepare(data)`.
  /// `passes` is the least traffic that the call needs, in units of one array: 2 for a copy.
  template <class Call, class Prepare = prepare_nothing>
  void add(const std::string& name, double passes, Call call, Prepare prepare = {}) const {
    const auto run = [*this, passes, call, prepare](benchmark::State& state) {
      try {
        data<T>& input = cached_data();
        prepare(input);
        call(input);  // Loads the kernels.
        while (state.KeepRunning()) {
          prepare(input);
          const auto start = std::chrono::steady_clock::now();
          call(input);
          state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
        state.counters["bytes"] = passes * static_cast<double>(size_ * sizeof(T));
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
    };
    benchmark::RegisterBenchmark((name + suffix_).c_str(), run)->UseManualTime()->Unit(benchmark::kMicrosecond);
  }

 private:
  data<T>& cached_data() const {
    auto* const cached = std::any_cast<data<T>>(cache_);
    return cached != nullptr && cached->items.size() == size_ ? *cached : cache_->emplace<data<T>>(size_);
  }

  std::string suffix_;
  std::size_t size_;
  std::any* cache_;
};

}  // namespace harness
