// Engines made from other engines.
#pragma once

#include <tandem/random/linear_feedback_shift_engine.hpp>
#include <tandem/random/subtract_with_carry_engine.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The largest Word that `Engine`, counted from its minimum, gives when shifted left.
template <class Word, class Engine, std::size_t Shift>
inline constexpr Word shifted_span =
    Word(detail::clamp<Word>(Engine::max - Engine::min, 0, detail::low_bits<Word>(8 * sizeof(Word) - Shift)) << Shift);

/// The largest x ^ y with x <= a and y <= b, where one side can set any bit from `lowest_bit` up.
template <class Word>
TANDEM_HOST_DEVICE constexpr Word largest_xor(Word a, Word b, std::size_t lowest_bit) {
  // At the first bit that both have, one side gives it up, and is then free to fill in all those below.
  Word largest = a | b;
  for (Word shared = a & b; shared != 0; shared >>= 1) largest |= shared;
  return Word(largest >> lowest_bit << lowest_bit);
}

}  // namespace detail

namespace random {

/// Yields the first `R` of every `P` values of `Engine`.
template <class Engine, std::size_t P, std::size_t R>
class discard_block_engine : public detail::random_state<discard_block_engine<Engine, P, R>> {
  static_assert(0 < R && R <= P, "tandem::discard_block_engine: the used part must be from 1 to the block's size");

 public:
  using base_type = Engine;
  using result_type = typename Engine::result_type;
  static constexpr std::size_t block_size = P;
  static constexpr std::size_t used_block = R;
  static constexpr result_type min = Engine::min;
  static constexpr result_type max = Engine::max;

  discard_block_engine() = default;
  TANDEM_HOST_DEVICE explicit discard_block_engine(const Engine& base) : base_(base) {}
  TANDEM_HOST_DEVICE explicit discard_block_engine(result_type value) : base_(value) {}

  TANDEM_HOST_DEVICE void seed() { *this = discard_block_engine(); }
  TANDEM_HOST_DEVICE void seed(result_type value) { *this = discard_block_engine(value); }

  TANDEM_HOST_DEVICE result_type operator()() {
    if (used_ >= R) {
      base_.discard(P - R);
      used_ = 0;
    }
    ++used_;
    return base_();
  }

  /// Skips `count` values, one by one.
  TANDEM_HOST_DEVICE void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

  TANDEM_HOST_DEVICE const Engine& base() const { return base_; }

 private:
  friend detail::random_state<discard_block_engine>;
  template <class Self>
  TANDEM_HOST_DEVICE static auto state(Self& self) {
    return tandem::tie(self.base_, self.used_);
  }

  Engine base_ = Engine();
  unsigned used_ = 0;
};

/// Yields the exclusive or of two engines' values, each counted from its minimum and shifted left.
template <class Engine1, std::size_t Shift1, class Engine2, std::size_t Shift2 = 0>
class xor_combine_engine : public detail::random_state<xor_combine_engine<Engine1, Shift1, Engine2, Shift2>> {
  using word1 = typename Engine1::result_type;
  using word2 = typename Engine2::result_type;

 public:
  using base1_type = Engine1;
  using base2_type = Engine2;
  using result_type = std::conditional_t<(sizeof(word1) < sizeof(word2)), word2, word1>;
  static constexpr std::size_t shift1 = Shift1;
  static constexpr std::size_t shift2 = Shift2;
  static constexpr result_type min = 0;
  static constexpr result_type max =
      detail::largest_xor(detail::shifted_span<result_type, Engine1, Shift1>,
                          detail::shifted_span<result_type, Engine2, Shift2>, Shift1 < Shift2 ? Shift1 : Shift2);

  xor_combine_engine() = default;
  TANDEM_HOST_DEVICE xor_combine_engine(const Engine1& base1, const Engine2& base2) : base1_(base1), base2_(base2) {}
  /// Seeds both engines with `value`.
  TANDEM_HOST_DEVICE xor_combine_engine(result_type value) : base1_(word1(value)), base2_(word2(value)) {}

  TANDEM_HOST_DEVICE void seed() { *this = xor_combine_engine(); }
  TANDEM_HOST_DEVICE void seed(result_type value) { *this = xor_combine_engine(value); }

  TANDEM_HOST_DEVICE result_type operator()() {
    return result_type(base1_() - Engine1::min) << Shift1 ^ result_type(base2_() - Engine2::min) << Shift2;
  }

  /// Skips `count` values, as quickly as the two engines can.
  TANDEM_HOST_DEVICE void discard(unsigned long long count) {
    base1_.discard(count);
    base2_.discard(count);
  }

  TANDEM_HOST_DEVICE const Engine1& base1() const { return base1_; }
  TANDEM_HOST_DEVICE const Engine2& base2() const { return base2_; }

 private:
  friend detail::random_state<xor_combine_engine>;
  template <class Self>
  TANDEM_HOST_DEVICE static auto state(Self& self) {
    return tandem::tie(self.base1_, self.base2_);
  }

  Engine1 base1_ = Engine1();
  Engine2 base2_ = Engine2();
};

/// Lüscher's RANLUX, with 24 and with 48 bits.
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

/// L'Ecuyer's combined Tausworthe generator. A seed from 2 to 15 leaves a part stuck at zero, and shortens the period.
using taus88 = xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>, 0,
                                  xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>, 0,
                                                     linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17>>>;

}  // namespace random

using random::discard_block_engine, random::ranlux24, random::ranlux48, random::taus88, random::xor_combine_engine;

TANDEM_NAMESPACE_END
