#pragma once

#include <tandem/random/state.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Arithmetic modulo `M` on numbers below it. 0 stands for the size of `Word`.
template <class Word, Word M>
struct modular {
  static constexpr std::uint64_t largest = Word(M - 1);

  TANDEM_HOST_DEVICE static constexpr Word reduce(std::uint64_t x) {
    if constexpr (M == 0) {
      return Word(x);
    } else {
      return Word(x % M);
    }
  }

  TANDEM_HOST_DEVICE static constexpr Word add(Word x, Word y) { return Word(x >= M - y ? x - (M - y) : x + y); }

  TANDEM_HOST_DEVICE static constexpr Word multiply(Word x, Word y) {
    if constexpr (M == 0x7fff'ffff) {
      // 2^31 leaves 1, so the product's two halves add up to its remainder.
      const std::uint64_t product = std::uint64_t{x} * y;
      return add(Word(product & M), Word(product >> 31));
    } else if constexpr (largest >> 32 == 0 || (M & largest) == 0) {
      return reduce(std::uint64_t{x} * y);
    } else {
      // Schrage's decomposition, where it cannot overflow; otherwise double and add.
      if (x != 0 && M % x < M / x) return add(x * (y % (M / x)), reduce(M - M % x * (y / (M / x))));
      Word product = 0;
      for (; x != 0; x >>= 1, y = add(y, y)) {
        if (x % 2 != 0) product = add(product, y);
      }
      return product;
    }
  }
};

}  // namespace detail

namespace random {

/// Yields x = (A x + C) mod M. An `M` of 0 stands for the size of `Word`.
template <class Word, Word A, Word C, Word M>
class linear_congruential_engine : public detail::random_state<linear_congruential_engine<Word, A, C, M>> {
 public:
  using result_type = Word;
  static constexpr Word multiplier = A;
  static constexpr Word increment = C;
  static constexpr Word modulus = M;
  static constexpr Word min = C == 0 ? 1 : 0;
  static constexpr Word max = Word(M - 1);
  static constexpr Word default_seed = 1;

  TANDEM_HOST_DEVICE explicit linear_congruential_engine(Word value = default_seed) { seed(value); }

  /// Starts again from `value`, or from 1 if the engine would be stuck at zero.
  TANDEM_HOST_DEVICE void seed(Word value = default_seed) {
    x_ = ring::reduce(value);
    if (x_ == 0 && ring::reduce(C) == 0) x_ = ring::reduce(1);
  }

  TANDEM_HOST_DEVICE Word operator()() { return x_ = apply(ring::reduce(A), ring::reduce(C), x_); }

  /// Skips `count` values in log(count) steps.
  TANDEM_HOST_DEVICE void discard(unsigned long long count) {
    // After k rounds, x -> scale * x + shift makes 2^k steps.
    for (Word scale = ring::reduce(A), shift = ring::reduce(C); count != 0; count >>= 1) {
      if (count % 2 != 0) x_ = apply(scale, shift, x_);
      if constexpr (C != 0) shift = apply(scale, shift, shift);
      scale = ring::multiply(scale, scale);
    }
  }

 private:
  using ring = detail::modular<Word, M>;
  friend detail::random_state<linear_congruential_engine>;

  TANDEM_HOST_DEVICE static Word apply(Word scale, Word shift, Word x) {
    return C == 0 ? ring::multiply(scale, x) : ring::add(ring::multiply(scale, x), shift);
  }

  template <class Self>
  TANDEM_HOST_DEVICE static auto state(Self& self) {
    return tandem::tie(self.x_);
  }

  Word x_ = 0;
};

/// Park and Miller's minimal standard generator, with their first multiplier and with their later one.
using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 0x7fff'ffff>;
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 0x7fff'ffff>;

/// Small, fast, and quick to skip ahead. Its period is 2^31 - 2.
using default_random_engine = minstd_rand;

}  // namespace random

using random::default_random_engine, random::linear_congruential_engine, random::minstd_rand, random::minstd_rand0;

TANDEM_NAMESPACE_END
