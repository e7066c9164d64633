// Divides a range among the threads. Each primitive here runs the sequential one on chunks, or on a short range whole.
// A compacting call whose output lies on its input runs in one thread too, unless it copies through scratch.
#pragma once

#include <tandem/backends/openmp/call.hpp>
#include <tandem/backends/sequential/scratch_items.hpp>
#include <tandem/iterator/in_place.hpp>

#include <omp.h>

#include <exception>

// GCC unrolls no loop unasked, and a very short one runs at half speed if it happens to cross a cache line.
#if defined(__clang__) || defined(__NVCC__)
#define TANDEM_UNROLL_BY_4
#else
#define TANDEM_UNROLL_BY_4 _Pragma("GCC unroll 4")
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

using sequential::scratch_items;

/// Enables a primitive for ranges that threads can index. An optional range may be `nothing`.
template <class... Iterators>
using if_indexable = require<(... && (is_random_access<Iterators> || !is_given<Iterators>))>;

/// Positions 0 to `size`, in nearly equal chunks: one for each thread that has enough to do.
class chunks {
 public:
  static constexpr index_t least_size = 4096;
  static constexpr int most = 256;

  explicit chunks(index_t size, index_t least = least_size) : size_(size) {
    const bool may_fork = omp_get_active_level() < omp_get_max_active_levels();
    const int threads = may_fork ? tandem::min(omp_get_max_threads(), most) : 1;
    count_ = static_cast<int>(detail::clamp<index_t>(size / least, 1, threads));
  }

  index_t size() const { return size_; }
  int count() const { return count_; }
  bool is_single() const { return count_ == 1; }

  /// For two passes, of which the first can finish chunk 0, and need not look at the last.
  chunks with_one_more() const {
    chunks more = *this;
    ++more.count_;
    return more;
  }

  /// Where a chunk begins. Those past the last begin at the end.
  index_t begin(int chunk) const {
    return chunk < count_ ? size_ / count_ * chunk + tandem::min<index_t>(size_ % count_, chunk) : size_;
  }

  /// Calls `work(chunk, begin, end)` for all chunks at once. When all are done, throws what one of them threw.
  template <class Work>
  void run(const Work& work) const {
    std::exception_ptr failure;
    // The whole team, because GCC's runtime ends the threads that a smaller one leaves out, and must start them again.
#pragma omp parallel for schedule(static, 1) if (count_ > 1)
    for (int chunk = 0; chunk < count_; ++chunk) {
      try {
        work(chunk, begin(chunk), begin(chunk + 1));
      } catch (...) {
#pragma omp critical(tandem_failure)
        failure = std::current_exception();
      }
    }
    if (failure) std::rethrow_exception(failure);
  }

 private:
  index_t size_;
  int count_;
};

/// The answers of a test at each position, so that it is asked once, and before anything is written.
template <class Policy>
class marks {
 public:
  /// `make_test()` gives each thread its own test, which takes a position.
  template <class MakeTest>
  marks(Policy& policy, const chunks& parts, const MakeTest& make_test) : flags_(policy, parts.size()) {
    parts.run([&, flags = flags_.data()](int chunk, index_t begin, index_t end) {
      auto test = make_test();
      index_t count = 0;
      for (index_t i = begin; i < end; ++i) {
        flags[i] = static_cast<bool>(test(i));
        count += static_cast<index_t>(flags[i]);
      }
      before_[chunk + 1] = count;
    });
    for (int chunk = 0; chunk < parts.count(); ++chunk) before_[chunk + 1] += before_[chunk];
  }

  const bool* flags() const { return flags_.data(); }

  /// How many positions are marked in the chunks before this one.
  index_t before(int chunk) const { return before_[chunk]; }

 private:
  scratch_buffer<bool, Policy> flags_;
  index_t before_[chunks::most + 1] = {};
};

/// Whether a position has the first key of a run, in which `equal(previous, next)` holds.
template <class Keys, class Equal>
auto head_test(Keys keys, Equal equal) {
  return [keys, equal](index_t i) mutable {
    if (i == 0) return true;
    iterator_value_t<Keys> previous = detail::value_at(keys + (i - 1));
    iterator_value_t<Keys> key = detail::value_at(keys + i);
    return !equal(previous, key);
  };
}

template <class Policy, class Keys, class Equal>
marks<Policy> mark_heads(Policy& policy, const chunks& parts, Keys keys, Equal equal) {
  return {policy, parts, [&] { return openmp::head_test(keys, equal); }};
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
