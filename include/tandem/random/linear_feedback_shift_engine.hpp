#pragma once

#include <tandem/random/state.hpp>

TANDEM_NAMESPACE_BEGIN
namespace random {

/// Tausworthe's generator on the trinomial x^K + x^Q + 1, which moves its `W` bits on by `S` for each value.
template <class Word, std::size_t W, std::size_t K, std::size_t Q, std::size_t S>
class linear_feedback_shift_engine : public detail::random_state<linear_feedback_shift_engine<Word, W, K, Q, S>> {
 public:
  using result_type = Word;
  static constexpr std::size_t word_size = W;
  static constexpr std::size_t exponent1 = K;
  static constexpr std::size_t exponent2 = Q;
  static constexpr std::size_t step_size = S;
  static constexpr Word min = 0;
  static constexpr Word max = detail::low_bits<Word>(W);
  static constexpr Word default_seed = Word(341);

  TANDEM_HOST_DEVICE explicit linear_feedback_shift_engine(Word value = default_seed) { seed(value); }

  /// Starts again from the top `K` bits of `value`. 0 and 1, which would give nothing but zeros, stand for all ones.
  TANDEM_HOST_DEVICE void seed(Word value = default_seed) { bits_ = value <= (K < W ? 1 : 0) ? Word{max} : value; }

  TANDEM_HOST_DEVICE Word operator()() {
    const Word kept = bits_ >> (W - K) << (W - K + S);
    const Word fed_back = ((bits_ ^ bits_ << Q) & max) >> (K - S);
    return bits_ = (kept ^ fed_back) & max;
  }

  /// Skips `count` values, one by one.
  TANDEM_HOST_DEVICE void discard(unsigned long long count) {
    // Unrolled, with a constant seed and count, this loop can take ptxas many minutes.
    TANDEM_NO_UNROLL
    while (count-- != 0) (*this)();
  }

 private:
  friend detail::random_state<linear_feedback_shift_engine>;
  template <class Self>
  TANDEM_HOST_DEVICE static auto state(Self& self) {
    return tandem::tie(self.bits_);
  }

  Word bits_;
};

}  // namespace random

using random::linear_feedback_shift_engine;

TANDEM_NAMESPACE_END
