// Functions that give a number its bin, or `no_bin`, with the same answer on every backend.
#pragma once

#include <tandem/algorithm/demand.hpp>
#include <tandem/backends/common/bins.hpp>
#include <tandem/backends/sequential/bisect.hpp>
#include <tandem/utility/order.hpp>

#include <limits>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The built-in number that holds a T.
template <class T>
struct number_of {
  static_assert((std::is_arithmetic_v<T> && sizeof(T) <= 8) || (may_be_nan<T> && sizeof(T) == 2),
                "tandem: a histogram's items, weights, bounds and edges must be numbers of at most 8 bytes");
  using type = std::conditional_t<std::is_arithmetic_v<T>, T, float>;
};
template <class T>
using number_t = typename number_of<T>::type;
template <class Iterator>
using number_at_t = number_t<iterator_value_t<Iterator>>;

/// Exactly floor((item - lowest) * bins / (highest - lowest)), without dividing.
template <class T>
class even_integer_bins {
  static constexpr T least = std::numeric_limits<T>::min(), most = std::numeric_limits<T>::max();

 public:
  TANDEM_HOST_DEVICE even_integer_bins(__int128_t lowest, __int128_t highest, index_t bins)
      : lowest_(static_cast<std::uint64_t>(lowest)), width_(static_cast<std::uint64_t>(highest - lowest)), bins_(bins) {
    detail::demand(lowest < highest, "histogram_even", "`lowest` must be less than `highest`");
    detail::demand(width_ == highest - lowest, "histogram_even", "the bounds must be less than 2^64 apart");
    if (lowest <= most && highest > least) {
      first_ = lowest > least ? static_cast<T>(lowest) : least;
      last_ = highest <= most ? static_cast<T>(highest - 1) : most;
    }
    whole_ = bins_ / width_;
    // Long division, because not every GPU's compiler divides 128 bits.
    __uint128_t rest = bins_ % width_;
    for (int bit = 63; bit >= 0; --bit) {
      if ((rest <<= 1) < width_) continue;
      rest -= width_;
      fraction_ |= std::uint64_t{1} << bit;
    }
    if (rest != 0) ++fraction_;
  }

  TANDEM_HOST_DEVICE index_t operator()(T item) const {
    if (item < first_ || last_ < item) return no_bin;
    const std::uint64_t offset = static_cast<std::uint64_t>(item) - lowest_;
    std::uint64_t bin = offset * whole_ + static_cast<std::uint64_t>(__uint128_t{offset} * fraction_ >> 64);
    // It turns once at most. As an `if`, nvcc would multiply for narrow bounds too.
    while (width_ >> 32 != 0 && __uint128_t{bin} * width_ > __uint128_t{offset} * bins_) --bin;
    return static_cast<index_t>(bin);
  }

 private:
  std::uint64_t lowest_, width_, bins_;
  std::uint64_t whole_, fraction_ = 0;  // bins / width, rounded up. Only from 2^32 on can that reach the next bin.
  T first_ = 1, last_ = 0;              // The items that have bins.
};

/// The same formula, with each step rounded to a double. Its only product that feeds a sum is by a power of two, so
/// fusing the two changes no bin.
class even_real_bins {
 public:
  TANDEM_HOST_DEVICE even_real_bins(double lowest, double highest, index_t bins)
      : lowest_(lowest), highest_(highest), shrink_(highest - lowest > 0x1p900 ? 0x1p-200 : 1), bins_(bins) {
    detail::demand(lowest < highest, "histogram_even", "`lowest` must be less than `highest`");
    detail::demand(lowest > -infinity && highest < infinity, "histogram_even", "the bounds must be finite");
    origin_ = lowest * shrink_;
    width_ = highest * shrink_ - origin_;
    if (bins >> 32 == 0 && width_ > 0x1p-900) steps_per_unit_ = static_cast<double>(bins << 16) / width_;
  }

  TANDEM_HOST_DEVICE index_t operator()(double item) const {
    if (!(item >= lowest_ && item < highest_)) return no_bin;
    const double offset = item * shrink_ - origin_;
    // An estimate in 2^16 steps for each bin errs by less than a step, so only items near an edge need the division.
    const auto steps = static_cast<index_t>(offset * steps_per_unit_);
    if (static_cast<std::uint16_t>(steps + 1) > 1) return steps >> 16;
    const auto bin = static_cast<index_t>(offset * static_cast<double>(bins_) / width_);
    return bin < bins_ ? bin : bins_ - 1;
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  double lowest_, highest_;
  double shrink_;  // Keeps the width, and its product with the number of bins, finite.
  index_t bins_;
  double origin_, width_, steps_per_unit_ = 0;
};

template <class T, class Lowest, class Highest>
TANDEM_HOST_DEVICE auto even_bins(Lowest lowest, Highest highest, index_t bins) {
  detail::demand(bins > 0, "histogram_even", "there are no bins: `counts_last` must come after `counts`");
  if constexpr (std::is_integral_v<T> && std::is_integral_v<Lowest> && std::is_integral_v<Highest>) {
    return even_integer_bins<T>(lowest, highest, bins);
  } else {
    return even_real_bins(static_cast<number_t<Lowest>>(lowest), static_cast<number_t<Highest>>(highest), bins);
  }
}

/// Finds the last edge that is not above the item.
template <class T, class Edges>
struct bins_between {
  using Edge = number_at_t<Edges>;
  using common = std::conditional_t<
      std::is_same_v<T, Edge>, T,
      std::conditional_t<std::is_integral_v<T> && std::is_integral_v<Edge>,
                         std::conditional_t<sizeof(T) < 8 && sizeof(Edge) < 8, index_t, __int128_t>, double>>;
  Edges edges;
  index_t bins;
  template <template <class> class Map>
  using with_parts = bins_between<T, Map<Edges>>;

  struct is_reached {
    common item;
    TANDEM_HOST_DEVICE bool operator()(Edge edge) const { return static_cast<common>(edge) <= item; }
  };

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE index_t operator()(T item) const {
    const index_t reached = detail::bisect(edges, bins + 1, is_reached{static_cast<common>(item)});
    return reached <= bins ? reached - 1 : no_bin;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
