// The items of an arithmetic progression, which depend on their position alone.
#pragma once

#include <tandem/utility/traits.hpp>

#include <cmath>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The 16-bit floats of the vendors and the compilers.
template <class T>
inline constexpr bool is_short_real =
    sizeof(T) == 2 && !std::is_integral_v<T> && std::is_convertible_v<T, float> && std::is_constructible_v<T, float>;

template <class T>
inline constexpr bool is_real = std::is_floating_point_v<T> || is_short_real<T>;

/// Converts a number. A 16-bit float goes by way of `float`, as its other conversions may be ambiguous.
TANDEM_ANY_SPACE
template <class To, class From>
TANDEM_HOST_DEVICE To number_cast(const From& number) {
  if constexpr (is_short_real<To> || is_short_real<From>) {
    return static_cast<To>(static_cast<float>(number));
  } else {
    return static_cast<To>(number);
  }
}

/// `start + position * step`, with the same bits on every backend.
template <class T, class Step>
TANDEM_HOST_DEVICE T progression_item(const T& start, const Step& step, index_t position) {
  if constexpr (sizeof(T) > sizeof(double)) {
    return static_cast<T>(start + step * static_cast<T>(position));
  } else if constexpr (is_real<T> || is_real<Step>) {
    // A float cannot hold every position. Left alone, some compilers would fuse the two operations and others not.
    return detail::number_cast<T>(
        std::fma(static_cast<double>(position), detail::number_cast<double>(step), detail::number_cast<double>(start)));
  } else {
    // Unsigned, as the product may overflow even where the sum fits.
    return static_cast<T>(static_cast<std::uint64_t>(start) +
                          static_cast<std::uint64_t>(step) * static_cast<std::uint64_t>(position));
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
