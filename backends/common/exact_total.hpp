// Sums of floats without rounding: every float is a whole multiple of the least one, and integers add in any order.
#pragma once

#include <tandem/backends/common/bins.hpp>

#include <limits>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The sum of up to 2^46 floats or doubles, in digits of 16 bits whose carries wait in their own words. `{}` is zero.
template <class T>
struct exact_total {
  using bits_type = unsigned_of_size<sizeof(T)>;
  static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr int top_exponent = 2 * std::numeric_limits<T>::max_exponent - 1;  // Of infinity and NaN.
  static constexpr int digits = (top_exponent + 104) / 16 + 1;                       // To the top of any window.
  static constexpr int width = digits + 2;

  /// The digits from the lowest, and then the counts of positive and of negative infinities. NaN counts as both.
  std::int64_t words[width];

  TANDEM_HOST_DEVICE exact_total& operator+=(const exact_total& other) {
    for (int i = 0; i < width; ++i) words[i] += other.words[i];
    return *this;
  }

  TANDEM_HOST_DEVICE T rounded() const { return rounded(words); }

  /// To nearest, and a tie to even.
  TANDEM_HOST_DEVICE static T rounded(const std::int64_t* words) {
    constexpr std::uint64_t infinity = std::uint64_t{top_exponent} << fraction_bits;
    if (words[digits] != 0 && words[digits + 1] != 0) return from_bits(false, infinity | infinity >> 1);
    if (words[digits] != 0 || words[digits + 1] != 0) return from_bits(words[digits] == 0, infinity);

    std::int64_t carry = 0;
    for (int i = 0; i < digits; ++i) carry = (carry + words[i]) >> 16;
    const bool is_negative = carry < 0;

    // The magnitude has `length` bits. `top` begins with the highest, and its last bit stands for all the rest.
    __uint128_t recent = 0;
    __uint128_t top = 0;
    int length = 0;
    carry = 0;
    for (int i = 0; i < digits; ++i, carry >>= 16) {
      carry += is_negative ? -words[i] : words[i];
      const auto digit = static_cast<std::uint16_t>(carry);
      recent = __uint128_t{digit} << 112 | recent >> 16 | ((recent & 0xffff) != 0 ? 1 : 0);
      if (digit == 0) continue;
      top = recent;
      length = 16 * (i + 1);
    }
    if (length == 0) return 0;
    for (; top >> 127 == 0; --length) top <<= 1;

    const int kept = detail::clamp(length, 1, fraction_bits + 1);
    const auto significand = static_cast<std::uint64_t>(top >> (128 - kept));
    const bool rounds_up = (top << kept | (significand & 1)) > __uint128_t{1} << 127;
    // The significand's leading bit, and any carry out of it, add to the exponent.
    const std::uint64_t bits = (static_cast<std::uint64_t>(length - kept) << fraction_bits) + significand + rounds_up;
    return from_bits(is_negative, bits < infinity ? bits : infinity);
  }

 private:
  TANDEM_HOST_DEVICE static T from_bits(bool is_negative, std::uint64_t magnitude) {
    return bit_cast<T>(static_cast<bits_type>(std::uint64_t{is_negative} << (8 * sizeof(T) - 1) | magnitude));
  }
};

/// As `plain_sums`, with an `exact_total` for each bin. `Result` is that, or T. A thread adds to a window of 128 bits,
/// and touches the counters only when an item lies outside it.
template <class T, class Result = T>
class exact_sums {
  using total = exact_total<T>;

 public:
  using counter = std::int64_t;
  using partial = counter;
  static constexpr int width = total::width;

  template <class Add>
  TANDEM_HOST_DEVICE void take(binned<T> item, Add& add) {
    auto bits = bit_cast<typename total::bits_type>(item.amount);
    constexpr auto leading_bit = decltype(bits){1} << total::fraction_bits;
    const bool is_negative = bits >> (8 * sizeof(T) - 1) != 0;
    const int exponent = static_cast<int>(bits >> total::fraction_bits) & total::top_exponent;
    const auto fraction = bits & (leading_bit - 1);
    auto significand = static_cast<std::make_signed_t<decltype(bits)>>(leading_bit | fraction);
    int position = exponent - 1;
    // No window holds the position of zero, of a subnormal number or of one that is not finite.
    if (!holds(item.bin, position)) {
      if (exponent == 0) {
        if (fraction == 0) return;
        significand = static_cast<decltype(significand)>(fraction);
        position = 0;
      }
      if (!holds(item.bin, position)) move_window(item.bin, position, add);
      if (exponent == total::top_exponent) {
        window_ = fraction != 0 ? 0x1'0001 : is_negative ? 0x1'0000 : 1;
        return;
      }
    }
    window_ += static_cast<__uint128_t>(is_negative ? -significand : significand) << ((position - base_) & 63);
  }

  template <class Add>
  TANDEM_HOST_DEVICE void flush(Add& add) {
    const bool is_negative = window_ >> 127 != 0;
    if (is_negative) window_ = -window_;
    TANDEM_NO_UNROLL
    for (index_t number = bin_ * width + base_ / 16; window_ != 0; ++number, window_ >>= 16) {
      const counter digit = static_cast<std::uint16_t>(window_);
      add(number, is_negative ? -digit : digit);
    }
  }

  TANDEM_HOST_DEVICE static Result result(const counter* of_bin) {
    if constexpr (std::is_same_v<Result, T>) {
      return total::rounded(of_bin);
    } else {
      Result copy;
      for (int i = 0; i < width; ++i) copy.words[i] = of_bin[i];
      return copy;
    }
  }

 private:
  /// The widest shift of a float leaves room for 2^46 of them. Doubles must watch theirs.
  static constexpr int most_span = sizeof(T) == 4 ? 56 : 64;

  TANDEM_HOST_DEVICE bool holds(index_t bin, int position) const {
    const bool has_room = sizeof(T) == 4 || static_cast<std::uint32_t>(window_ >> 96) + (1U << 29) < 1U << 30;
    return bin == bin_ && static_cast<unsigned>(position - base_) < span_ && has_room;
  }

  template <class Add>
  TANDEM_HOST_DEVICE void move_window(index_t bin, int position, Add& add) {
    constexpr int of_infinity = total::top_exponent - 1;
    flush(add);
    bin_ = bin;
    base_ = position > 24 ? (position - 24) / 16 * 16 : 0;  // Leaves room for items 2^24 times less, and 2^16 greater.
    if (position == of_infinity) base_ = 16 * total::digits;
    span_ = static_cast<unsigned>(detail::clamp(of_infinity - base_, 0, int{most_span}));
  }

  __uint128_t window_ = 0;  // In two's complement.
  index_t bin_ = 0;
  int base_ = 0;       // The position of its lowest bit,
  unsigned span_ = 0;  // and how many from there on an item may have.
};

}  // namespace detail
TANDEM_NAMESPACE_END
