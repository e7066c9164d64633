#pragma once

#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/counting_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T>
using scaled_by_size_t = decltype(std::declval<const T&>() * std::size_t{});

/// Maps a position i to `init + step * i`.
template <class T>
struct progression {
  T init;
  T step;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE T operator()(index_t position) const {
    if constexpr (std::is_integral_v<T> || is_real<T>) {
      return detail::progression_item(init, step, position);
    } else if constexpr (is_valid<scaled_by_size_t, T>) {
      return init + step * static_cast<std::size_t>(position);
    } else {
      return init + step * static_cast<T>(position);
    }
  }
};

template <class Generator>
struct ignore_position {
  mutable Generator generator;
  template <template <class> class Map>
  using with_parts = ignore_position<Map<Generator>>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE decltype(auto) operator()(index_t) const { return generator(); }
};

template <class Generator>
inline constexpr bool ignores_addresses<ignore_position<Generator>> = true;

}  // namespace detail

namespace detail::generic {

/// Sets `first[i] = op(i)`.
TANDEM_ALGORITHM(tabulate, (Output, first, updated), (Output, last), (Op, op, function(index_t*)))->void {
  tandem::transform(policy, index_iterator(0), index_iterator(tandem::distance(first, last)), first, op);
}

/// Sets `first[i] = init + step * i`.
TANDEM_ALGORITHM(sequence, (Output, first, updated), (Output, last), (T, init, value, iterator_value_t<Output>, T(0)),
                 (Step, step, value, T, Step(1)))
    ->void {
  using number = std::common_type_t<T, Step>;
  tandem::tabulate(policy, first, last, progression<number>{static_cast<number>(init), static_cast<number>(step)});
}

/// Sets each of `count` items to `generator()`, and returns their end. Each thread may call its own copy of
/// `generator`.
TANDEM_ALGORITHM(generate_n, (Output, first, updated), (Size, count, count), (Generator, generator, function()))
    ->Output {
  return tandem::transform_n(policy, index_iterator(0), count, first, ignore_position<Generator>{generator});
}

/// Sets each item to `generator()`. Each thread may call its own copy of `generator`.
TANDEM_ALGORITHM(generate, (Output, first, updated), (Output, last), (Generator, generator, function()))->void {
  tandem::generate_n(policy, first, tandem::distance(first, last), generator);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
