#pragma once

#include <tandem/random/linear_congruential_engine.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The last `Size` words of a sequence, indexed from the oldest.
template <class Word, std::size_t Size>
class word_history {
 public:
  TANDEM_HOST_DEVICE Word operator[](unsigned index) const { return words_[wrap(oldest_ + index)]; }

  TANDEM_HOST_DEVICE void push(Word word) {
    words_[oldest_] = word;
    oldest_ = wrap(oldest_ + 1);
  }

  TANDEM_HOST_DEVICE bool operator==(const word_history& other) const {
    for (unsigned i = 0; i < Size; ++i) {
      if ((*this)[i] != other[i]) return false;
    }
    return true;
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const word_history& all) {
    for (unsigned i = 0; i < Size; ++i) out << (i == 0 ? "" : " ") << all[i];
    return out;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, word_history& all) {
    for (Word& word : all.words_) in >> word;
    all.oldest_ = 0;
    return in;
  }

 private:
  TANDEM_HOST_DEVICE static unsigned wrap(unsigned index) { return index < Size ? index : index - unsigned{Size}; }

  Word words_[Size] = {};
  unsigned oldest_ = 0;
};

}  // namespace detail

namespace random {

/// Marsaglia and Zaman's generator: x[i] = (x[i - S] - x[i - R] - borrow) mod 2^W.
template <class Word, std::size_t W, std::size_t S, std::size_t R>
class subtract_with_carry_engine : public detail::random_state<subtract_with_carry_engine<Word, W, S, R>> {
 public:
  using result_type = Word;
  static constexpr std::size_t word_size = W;
  static constexpr std::size_t short_lag = S;
  static constexpr std::size_t long_lag = R;
  static constexpr Word min = 0;
  static constexpr Word max = detail::low_bits<Word>(W);
  static constexpr Word default_seed = Word(19780503);

  TANDEM_HOST_DEVICE explicit subtract_with_carry_engine(Word value = default_seed) { seed(value); }

  /// Starts again from `value`; 0 stands for the default. Unlike the standard's engine, it draws once for each word.
  TANDEM_HOST_DEVICE void seed(Word value = default_seed) {
    linear_congruential_engine<std::uint64_t, 40014, 0, 2147483563> source(value != 0 ? value : Word{default_seed});
    for (std::size_t i = 0; i < R; ++i) history_.push(Word(source() & max));
    borrow_ = history_[R - 1] == 0;
  }

  TANDEM_HOST_DEVICE Word operator()() {
    const Word recent = history_[R - S];
    const Word oldest = history_[0];
    const Word next = Word(recent - oldest - Word{borrow_}) & max;
    borrow_ = borrow_ ? recent <= oldest : recent < oldest;
    history_.push(next);
    return next;
  }

  /// Skips `count` values, one by one.
  TANDEM_HOST_DEVICE void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

 private:
  friend detail::random_state<subtract_with_carry_engine>;
  template <class Self>
  TANDEM_HOST_DEVICE static auto state(Self& self) {
    return tandem::tie(self.history_, self.borrow_);
  }

  detail::word_history<Word, R> history_;
  bool borrow_ = false;
};

/// The engines beneath `ranlux24` and `ranlux48`.
using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;

}  // namespace random

using random::ranlux24_base, random::ranlux48_base, random::subtract_with_carry_engine;

TANDEM_NAMESPACE_END
