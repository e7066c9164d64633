#pragma once

#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/counting_iterator.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ALGORITHM(tabulate, 2)
TANDEM_ALGORITHM(sequence, 2)
TANDEM_ALGORITHM(generate, 2)
TANDEM_ALGORITHM(generate_n, 1)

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
TANDEM_ANY_SPACE
template <class Policy, class Output, class Op>
TANDEM_HOST_DEVICE void tabulate(execution_policy<Policy>& policy, Output first, Output last, Op op) {
  tandem::transform(policy, index_iterator(0), index_iterator(tandem::distance(first, last)), first, op);
}

/// Sets `first[i] = init + step * i`.
TANDEM_ANY_SPACE
template <class Policy, class Output, class T = iterator_value_t<Output>>
TANDEM_HOST_DEVICE void sequence(execution_policy<Policy>& policy, Output first, Output last, T init = T(0),
                                 T step = T(1)) {
  tandem::tabulate(policy, first, last, progression<T>{init, step});
}

/// Sets each of `count` items to `generator()`, and returns their end. Each thread may call its own copy of
/// `generator`.
TANDEM_ANY_SPACE
template <class Policy, class Output, class Size, class Generator>
TANDEM_HOST_DEVICE Output generate_n(execution_policy<Policy>& policy, Output first, Size count, Generator generator) {
  return tandem::transform_n(policy, index_iterator(0), count, first, ignore_position<Generator>{generator});
}

/// Sets each item to `generator()`. Each thread may call its own copy of `generator`.
TANDEM_ANY_SPACE
template <class Policy, class Output, class Generator>
TANDEM_HOST_DEVICE void generate(execution_policy<Policy>& policy, Output first, Output last, Generator generator) {
  tandem::generate_n(policy, first, tandem::distance(first, last), generator);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
