// Shortens a radix sort by what its keys allow, and opens it to tuples of integers.
#pragma once

#include <tandem/backends/gpu/primitives/reduce.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The bits that a radix sort must look at.
struct bit_range {
  int begin;
  int end;
  int bytes() const { return (end - begin + 7) / 8; }
};

/// The bits that are set in some keys, and those set in all.
template <class Word>
struct set_bits {
  Word in_some;
  Word in_all;

  struct of_key {
    TANDEM_HOST_DEVICE set_bits operator()(Word key) const { return {key, key}; }
  };
  struct join {
    TANDEM_HOST_DEVICE set_bits operator()(set_bits a, set_bits b) const {
      return {static_cast<Word>(a.in_some | b.in_some), static_cast<Word>(a.in_all & b.in_all)};
    }
  };
};

template <class Word>
bit_range read_varying_bits(call& call, const Word* keys, index_t size) {
  using bits = set_bits<Word>;
  const bits seen = call.peek<bits>([&](bits* result) {
    const auto each = detail::transformed<bits>(keys, typename bits::of_key{});
    gpu::reduce_into(call, each, each + size, result, bits{0, static_cast<Word>(-1)}, typename bits::join{});
  });
  const std::uint64_t varying = seen.in_some ^ seen.in_all;
  return varying == 0 ? bit_range{0, 0} : bit_range{__builtin_ctzll(varying), 64 - __builtin_clzll(varying)};
}

/// All bits of the keys, less those at either end in which they agree, where that is worth a wait to learn.
template <class Key>
bit_range bits_to_sort([[maybe_unused]] call& call, [[maybe_unused]] const Key* keys, [[maybe_unused]] index_t size) {
  constexpr bit_range all{0, 8 * sizeof(Key)};
  if constexpr (std::is_integral_v<Key> && sizeof(Key) > 1) {
    constexpr index_t sample = 512;  // Enough to spare random keys a full read.
    const auto* words = reinterpret_cast<const unsigned_of_size<sizeof(Key)>*>(keys);
    if (call.waits() && size >= tuning::least_prepared_keys &&
        gpu::read_varying_bits(call, words, sample).bytes() < all.bytes()) {
      return gpu::read_varying_bits(call, words, size);
    }
  }
  return all;
}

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
