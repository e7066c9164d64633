// Times a blocking call on the wall clock, on data that is made once for each type, shape and size.
#pragma once

#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/execution_policy.h>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <any>
#include <chrono>
#include <string>

#include "data.hpp"

#if defined(BENCHMARK_TANDEM) != defined(TANDEM_VERSION)
#error "The include path leads to the wrong Thrust"
#endif

namespace harness {

/// Lends scratch, and keeps the most that was lent at once.
struct scratch_meter {
  using value_type = char;
  std::size_t lent = 0;
  std::size_t peak = 0;

  char* allocate(std::size_t bytes) {
    peak = std::max(peak, lent += bytes);
    return thrust::device_malloc<char>(bytes).get();
  }
  void deallocate(char* block, std::size_t bytes) {
    lent -= bytes;
    thrust::device_free(thrust::device_pointer_cast(block));
  }
};

struct prepare_nothing {
  template <class Data>
  void operator()(Data&) const {}
};

/// Registers cases for one set of data. All suites share `cache`, so that one set exists at a time.
template <class T>
class suite {
 public:
  suite(const std::string& type, shape form, int log_size, std::any& cache)
      : suffix_("/" + type + "/2^" + std::to_string(log_size)),
        form_(form),
        size_(std::size_t{1} << log_size),
        cache_(&cache) {}

  /// Times `call(policy, data)`, each time after an untimed `prepare(data)`.
  /// `passes` is the least traffic that the call needs on uniform items, in units of one array: 2 for a copy.
  template <class Call, class Prepare = prepare_nothing>
  void add(const std::string& name, double passes, Call call, Prepare prepare = {}) const {
    const auto run = [*this, passes, call, prepare](benchmark::State& state) {
      try {
        data<T>& input = cached_data();
        prepare(input);
        scratch_meter scratch;
        call(thrust::device(scratch), input);
        prepare(input);
        call(thrust::device, input);  // Loads the kernels.
        while (state.KeepRunning()) {
          prepare(input);
          const auto start = std::chrono::steady_clock::now();
          call(thrust::device, input);
          state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
        state.counters["bytes"] = passes * static_cast<double>(size_ * sizeof(T));
        state.counters["scratch"] = static_cast<double>(scratch.peak);
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
    };
    benchmark::RegisterBenchmark((name + suffix_).c_str(), run)->UseManualTime()->Unit(benchmark::kMicrosecond);
  }

 private:
  data<T>& cached_data() const {
    auto* const cached = std::any_cast<data<T>>(cache_);
    const bool fits = cached != nullptr && cached->size == size_ && cached->form == form_;
    return fits ? *cached : cache_->emplace<data<T>>(size_, form_);
  }

  std::string suffix_;
  shape form_;
  std::size_t size_;
  std::any* cache_;
};

}  // namespace harness
