// Fractions and whole words from the values of any engine.
#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Our engines state their limits as constants, the standard's as functions.
template <class Engine, class = void>
struct engine_limits {
  static constexpr auto low = Engine::min;
  static constexpr auto high = Engine::max;
};
template <class Engine>
struct engine_limits<Engine, std::void_t<decltype(Engine::min())>> {
  static constexpr auto low = Engine::min();
  static constexpr auto high = Engine::max();
};

/// One draw, scaled to [0, 1). It can round up to 1 if the engine has more bits than `Real`.
TANDEM_ANY_SPACE
template <class Real, class Engine>
TANDEM_HOST_DEVICE Real draw_fraction(Engine& engine) {
  using limits = engine_limits<Engine>;
  return Real(engine() - limits::low) / (Real(limits::high - limits::low) + 1);
}

/// SplitMix64's output function, which permutes the 64-bit words.
TANDEM_HOST_DEVICE constexpr std::uint64_t mix_bits(std::uint64_t word) {
  word = (word ^ word >> 30) * 0xbf58'476d'1ce4'e5b9;
  word = (word ^ word >> 27) * 0x94d0'49bb'1331'11eb;
  return word ^ word >> 31;
}

/// The bits to take from each draw of 0 to `span`: the fewest, up to 32, that fill a word in the fewest draws.
TANDEM_HOST_DEVICE constexpr int bits_per_draw(std::uint64_t span) {
  int most = 1;
  while (most < 32 && (std::uint64_t{2} << most) - 1 <= span) ++most;
  return static_cast<int>(detail::ceil_div(64, detail::ceil_div(64, most)));
}

/// 64 uniform bits, from the high bits of several draws.
TANDEM_ANY_SPACE
template <class Engine>
TANDEM_HOST_DEVICE std::uint64_t draw_word(Engine& engine) {
  using limits = engine_limits<Engine>;
  constexpr std::uint64_t span = limits::high - limits::low;
  constexpr int bits = detail::bits_per_draw(span);
  constexpr std::uint64_t largest_digit = (std::uint64_t{1} << bits) - 1;
  constexpr std::uint64_t values_per_digit = ((span - largest_digit) >> bits) + 1;
  std::uint64_t word = 0;
  for (int filled = 0; filled < 64;) {
    const std::uint64_t digit = static_cast<std::uint64_t>(engine() - limits::low) / values_per_digit;
    if (digit > largest_digit) continue;
    word = word << bits | digit;
    filled += bits;
  }
  // Threads that skip ahead by their index share draws, which would show as the same digits in neighbouring words.
  return detail::mix_bits(word);
}

/// Any unsigned number from 0 to `last`, each with the same chance.
template <class Word, class Engine>
TANDEM_HOST_DEVICE Word draw_up_to(Engine& engine, Word last) {
  for (;;) {
    Word word = detail::draw_word(engine);
    if constexpr (sizeof(Word) > 8) word = word << 64 | detail::draw_word(engine);
    if (last == ~Word{0}) return word;
    const Word number = word % (last + 1);
    // The final run of words is incomplete, and would favour the small numbers.
    if (word - number <= ~last) return number;
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
