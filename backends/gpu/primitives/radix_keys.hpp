// Opens a radix sort to tuples of integers.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/utility/operation.hpp>
#include <tandem/utility/pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Where it `exists`, turns a tuple or pair of integers into one unsigned word of the same order, and back.
template <class Key>
struct word_packing {
  static constexpr bool exists = false;
};

template <class Key, class... Ts>
struct packing_of_integers {
  static constexpr std::size_t bytes = (0 + ... + sizeof(Ts));
  static constexpr bool exists = sizeof...(Ts) > 1 && (... && std::is_integral_v<Ts>)&&bytes <= 8;
  using word = std::conditional_t<bytes <= 4, std::uint32_t, std::uint64_t>;
  using indices = std::index_sequence_for<Ts...>;

  struct pack {
    TANDEM_HOST_DEVICE word operator()(Key key) const { return join(key, indices{}); }
  };
  struct unpack {
    TANDEM_HOST_DEVICE Key operator()(word packed) const { return split(packed, indices{}); }
  };

 private:
  /// Flipping it puts negative numbers first.
  template <class T>
  static constexpr word sign_bit = std::is_signed_v<T> ? word{1} << (8 * sizeof(T) - 1) : 0;

  /// How many bits follow element I.
  template <std::size_t I, std::size_t... All>
  static constexpr std::size_t shift = (0 + ... + (All > I ? 8 * sizeof(Ts) : 0));

  template <std::size_t... I>
  TANDEM_HOST_DEVICE static word join(const Key& key, std::index_sequence<I...>) {
    return (... | ((static_cast<unsigned_of_size<sizeof(Ts)>>(tandem::get<I>(key)) ^ sign_bit<Ts>) << shift<I, I...>));
  }
  template <std::size_t... I>
  TANDEM_HOST_DEVICE static Key split(word packed, std::index_sequence<I...>) {
    return Key(static_cast<Ts>(static_cast<unsigned_of_size<sizeof(Ts)>>((packed >> shift<I, I...>)^sign_bit<Ts>))...);
  }
};

template <class... Ts>
struct word_packing<tuple<Ts...>> : packing_of_integers<tuple<Ts...>, Ts...> {};
template <class First, class Second>
struct word_packing<pair<First, Second>> : packing_of_integers<pair<First, Second>, First, Second> {};

/// The order of the words that is `Compare`'s of the keys, or `nothing`.
template <class Key, class Compare, operation Order = operation_on<Compare, Key>>
using word_order = std::conditional_t<Order == operation::less, less<>,
                                      std::conditional_t<Order == operation::greater, greater<>, nothing>>;

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
