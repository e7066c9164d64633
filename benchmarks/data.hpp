// The item types, and the arrays that the cases work on.
#pragma once

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <cstdint>
#include <type_traits>

#include "mix.hpp"

namespace harness {

/// A 16-byte item, which no library has a special path for.
struct alignas(16) wide {
  std::uint64_t high;
  std::uint64_t low;

  wide() = default;
  __host__ __device__ constexpr explicit wide(std::uint64_t high, std::uint64_t low = 0) : high(high), low(low) {}
};
__host__ __device__ inline wide operator+(wide a, wide b) { return wide(a.high + b.high, a.low + b.low); }
__host__ __device__ inline wide operator-(wide a, wide b) { return wide(a.high - b.high, a.low - b.low); }
__host__ __device__ inline wide operator*(wide a, wide b) { return wide(a.high * b.high, a.low * b.low); }
__host__ __device__ inline wide operator-(wide a) { return wide(0) - a; }
__host__ __device__ inline bool operator==(wide a, wide b) { return a.high == b.high && a.low == b.low; }
__host__ __device__ inline bool operator<(wide a, wide b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }

/// Spreads 64-bit words over an unsigned type's range, or from 0 to 1 for a floating-point type, keeping their order.
template <class T>
__host__ __device__ constexpr T scaled(std::uint64_t word) {
  if constexpr (!std::is_integral_v<T> && std::is_convertible_v<T, float>) {
    return static_cast<T>(static_cast<double>(word) * 0x1p-64);
  } else {
    return static_cast<T>(word >> (sizeof(T) < 8 ? 64 - 8 * sizeof(T) : 0));
  }
}

/// How items are laid out. Skewed ones are as likely to have any number of leading zero bits. Clustered ones have one
/// of a thousand upper halves. Misaligned ones are uniform, in ranges that start one item into their allocations.
enum class shape : std::uint8_t { uniform, sorted, skewed, clustered, constant, misaligned };

template <class T>
struct shaped_item {
  shape form;
  std::uint64_t seed;

  __host__ __device__ T operator()(std::uint64_t i) const {
    const std::uint64_t word = mix((form == shape::constant ? 0 : i) + (seed << 40));
    if (form == shape::clustered) return scaled<T>(mix(word % 1000) << 32 | word >> 32);
    return scaled<T>(form == shape::skewed ? word >> mix(word) % (8 * (sizeof(T) < 8 ? sizeof(T) : 8)) : word);
  }
};

inline constexpr int run_length = 8;

/// Runs of equal keys: one if the shape is constant, and else of `run_length` on average.
template <class T>
struct run_key {
  shape form;

  __host__ __device__ T operator()(std::uint64_t i) const {
    const std::uint64_t group = i / run_length + (i % run_length >= mix(i / run_length) % run_length ? 1 : 0);
    return scaled<T>(mix(form == shape::constant ? 0 : group));
  }
};

struct random_position {
  std::uint64_t size;
  __host__ __device__ std::uint32_t operator()(std::uint64_t i) const { return mix(i) % size; }
};

/// Device items that may start after their allocation does.
template <class T>
class array {
 public:
  array(std::size_t size, shape form) : skipped_(form == shape::misaligned ? 1 : 0), storage_(size + skipped_) {}

  auto begin() { return storage_.begin() + skipped_; }
  auto middle() { return begin() + (end() - begin()) / 2; }
  auto end() { return storage_.end(); }

  void assign(array& source) { thrust::copy(source.begin(), source.end(), begin()); }

 private:
  int skipped_;
  thrust::device_vector<T> storage_;
};

template <class T>
struct data {
  std::size_t size;
  shape form;

  // Inputs, which no case changes.
  array<T> items{size, form};
  array<T> other_items{size, form};
  array<T> keys{size, form};
  array<T> sorted_halves{size, form};
  array<std::uint32_t> positions{size, form};

  array<T> out{size, form};
  array<T> other_out{size, form};
  array<std::uint32_t> positions_out{size, form};

  data(std::size_t size, shape form) : size(size), form(form) {
    thrust::tabulate(items.begin(), items.end(), shaped_item<T>{form, 1});
    thrust::tabulate(other_items.begin(), other_items.end(), shaped_item<T>{form, 2});
    thrust::tabulate(keys.begin(), keys.end(), run_key<T>{form});
    thrust::tabulate(positions.begin(), positions.end(), random_position{size});
    sorted_halves.assign(items);
    thrust::sort(sorted_halves.begin(), sorted_halves.middle());
    thrust::sort(sorted_halves.middle(), sorted_halves.end());
    if (form == shape::sorted) thrust::sort(items.begin(), items.end());
  }
};

}  // namespace harness
