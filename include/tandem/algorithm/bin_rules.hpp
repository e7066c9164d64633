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
      rest <<= 1;
      if (rest < width_) continue;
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

/// Finds the bin of nearly every item in a few steps of `Real`, by the side of the nearest edge on which it lies.
template <class Real>
class nearest_edge {
  using bits_type = unsigned_of_size<sizeof(Real)>;
  static constexpr int digits = std::numeric_limits<Real>::digits;

 public:
  TANDEM_HOST_DEVICE nearest_edge(double lowest, double highest, index_t bins) {
    const double most = highest > -lowest ? highest : -lowest;
    const double step = (highest - lowest) / static_cast<double>(bins);
    if (bins >> 20 != 0 || !(most < 0x1p60 && step > 0x1p-60 && step < 0x1p60)) return;
    // Edges that are multiples of this unit have so few digits that no step of the formula, or of ours, rounds them.
    const double unit = bit_cast<double>(bit_cast<std::uint64_t>(most) >> 52 << 52) * 0x1p-22;
    const auto is_multiple = [unit](double number) { return number == static_cast<int>(number / unit) * unit; };
    const bool is_exact =
        is_multiple(lowest) && is_multiple(step) && lowest + step * static_cast<double>(bins) == highest;
    const double error = most * (is_exact || digits > 24 ? 0x1p-46 : 0x1p-20);
    if (error > step / 8) return;
    lowest_ = static_cast<Real>(lowest);
    step_ = static_cast<Real>(step);
    per_unit_ = static_cast<Real>(1 / step);
    reach_ = static_cast<float>(0.75 * step);
    bins_ = static_cast<unsigned>(bins);
    surely_above_ = is_exact ? 0 : static_cast<Real>(error);
    surely_below_ = static_cast<Real>(-error);
  }

  struct guess {
    int bin;
    bool is_sure;
  };

  /// It has no branch, as each would cost a GPU as much as all the rest.
  TANDEM_HOST_DEVICE guess operator()(Real item) const {
    // The sum rounds the quotient, faster than a GPU converts. The mask keeps a compiler from folding the two steps.
    constexpr auto shift = static_cast<Real>(bits_type{1} << (digits - 1));
    const bits_type sum =
        bit_cast<bits_type>((item - lowest_) * per_unit_ + shift) & (bit_cast<bits_type>(shift) | 0x1f'ffff);
    const Real distance = item - ((bit_cast<Real>(sum) - shift) * step_ + lowest_);
    const bool is_below = distance < surely_below_;
    const bits_type bin = sum - bit_cast<bits_type>(shift) - (is_below ? 1 : 0);
    // Far outside the bins, the edge may be any.
    const bool is_near = __builtin_fabsf(static_cast<float>(distance)) < reach_;
    return {bin < bins_ ? static_cast<int>(bin) : static_cast<int>(no_bin),
            (int{is_near} & (int{is_below} | int{distance >= surely_above_})) != 0};
  }

 private:
  Real lowest_ = 0, step_ = 0, per_unit_ = 0;
  Real surely_above_ = 0, surely_below_ = 0;  // Distances from the edge.
  float reach_ = 0;                           // While it is zero, no item is sure.
  unsigned bins_ = 0;
};

/// The same formula, with each step rounded to a double. Its only product that feeds a sum is by a power of two, so
/// fusing the two changes no bin. Items are of the type `Real`, or convert to it.
template <class Real>
class even_real_bins {
 public:
  TANDEM_HOST_DEVICE even_real_bins(double lowest, double highest, index_t bins)
      : lowest_(lowest),
        highest_(highest),
        shrink_(highest - lowest > 0x1p900 ? 0x1p-200 : 1),
        bins_(bins),
        quickly_(lowest, highest, bins) {
    detail::demand(lowest < highest, "histogram_even", "`lowest` must be less than `highest`");
    detail::demand(lowest > -infinity && highest < infinity, "histogram_even", "the bounds must be finite");
    origin_ = lowest * shrink_;
    width_ = highest * shrink_ - origin_;
  }

  TANDEM_HOST_DEVICE index_t operator()(Real item) const {
    if (const auto guess = quickly_(item); __builtin_expect(guess.is_sure, true)) return guess.bin;
    if (!(item >= lowest_ && item < highest_)) return no_bin;
    const auto bin = static_cast<index_t>((item * shrink_ - origin_) * static_cast<double>(bins_) / width_);
    return bin < bins_ ? bin : bins_ - 1;
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  double lowest_, highest_;
  double shrink_;  // Keeps the width, and its product with the number of bins, finite.
  index_t bins_;
  double origin_, width_;
  nearest_edge<Real> quickly_;
};

template <class T, class Lowest, class Highest>
TANDEM_HOST_DEVICE auto even_bins(Lowest lowest, Highest highest, index_t bins) {
  detail::demand(bins > 0, "histogram_even", "there are no bins: `counts_last` must come after `counts`");
  if constexpr (std::is_integral_v<T> && std::is_integral_v<Lowest> && std::is_integral_v<Highest>) {
    return even_integer_bins<T>(lowest, highest, bins);
  } else {
    using Real = std::conditional_t<std::is_same_v<T, float>, float, double>;
    return even_real_bins<Real>(static_cast<number_t<Lowest>>(lowest), static_cast<number_t<Highest>>(highest), bins);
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
    const is_reached test{static_cast<common>(item)};
    const index_t reached = bins >> 30 == 0 ? detail::bisect(edges, static_cast<int>(bins) + 1, test)
                                            : detail::bisect(edges, bins + 1, test);
    return reached <= bins ? reached - 1 : no_bin;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
