// How one body serves a call that returns its answer and a call that never waits.
//
// The second runs the body under a policy `with_sink`. A primitive that would return an answer then writes it to the
// sink, by its form `NAME_into`, and what the body goes on to return means nothing.
#pragma once

#include <tandem/backends/primitives/counted.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Policy, class Sink>
struct with_sink : execution_policy<with_sink<Policy, Sink>> {
  Policy* policy;
  Sink sink;
};

template <class Policy>
inline constexpr bool has_sink = false;
template <class Policy, class Sink>
inline constexpr bool has_sink<with_sink<Policy, Sink>> = true;

template <class Policy, class Sink>
inline constexpr bool is_reproducible<with_sink<Policy, Sink>> = is_reproducible<Policy>;

template <class Policy, class Sink>
TANDEM_HOST_DEVICE auto length_of(const execution_policy<with_sink<Policy, Sink>>& policy, index_t capacity) {
  return detail::length_of(*detail::derived_cast(policy).policy, capacity);
}

template <class Sink, class Write>
struct rewritten {
  Sink sink;
  Write write;
  template <template <class> class Map>
  using with_parts = rewritten<Map<Sink>, Write>;

  TANDEM_ANY_SPACE
  template <class Answer>
  TANDEM_HOST_DEVICE void operator()(index_t, const Answer& answer) const {
    write(sink, answer);
  }
};

/// The policy for a step whose answer is not yet the algorithm's own. `write(sink, answer)` makes it so.
TANDEM_ANY_SPACE
template <class Policy, class Write>
TANDEM_HOST_DEVICE decltype(auto) answering(execution_policy<Policy>& policy, [[maybe_unused]] Write write) {
  if constexpr (has_sink<Policy>) {
    const Policy& outer = detail::derived_cast(policy);
    using sink = tabulate_output_iterator<rewritten<decltype(outer.sink), Write>>;
    return with_sink<std::remove_pointer_t<decltype(outer.policy)>, sink>{{}, outer.policy, sink({outer.sink, write})};
  } else {
    return policy;
  }
}

template <class Size>
struct write_with_first {
  Size size;
  TANDEM_ANY_SPACE
  template <class Sink>
  TANDEM_HOST_DEVICE void operator()(Sink sink, index_t answer) const {
    detail::item(sink) = answer + (static_cast<index_t>(size) > 0 ? 1 : 0);
  }
};

template <bool IsEnd, class Size>
struct write_whether_end {
  Size size;
  TANDEM_ANY_SPACE
  template <class Sink>
  TANDEM_HOST_DEVICE void operator()(Sink sink, index_t position) const {
    detail::item(sink) = (position == static_cast<index_t>(size)) == IsEnd;
  }
};

/// The policy for a step over all items but the first, which adds one to its answer.
TANDEM_ANY_SPACE
template <class Policy, class Input>
TANDEM_HOST_DEVICE decltype(auto) answering_past_first(execution_policy<Policy>& policy,
                                                       [[maybe_unused]] const Input& first,
                                                       [[maybe_unused]] const Input& last) {
  if constexpr (has_sink<Policy>) {
    auto size = detail::length_of(policy, tandem::distance(first, last));
    return detail::answering(policy, write_with_first<decltype(size)>{size});
  } else {
    return policy;
  }
}

/// The policy for a search that answers whether it reaches the end, or if not `IsEnd` whether it stops before.
TANDEM_ANY_SPACE
template <bool IsEnd, class Policy, class Input>
TANDEM_HOST_DEVICE decltype(auto) answering_if_end(execution_policy<Policy>& policy,
                                                   [[maybe_unused]] const Input& first,
                                                   [[maybe_unused]] const Input& last) {
  if constexpr (has_sink<Policy>) {
    auto size = detail::length_of(policy, last - first);
    return detail::answering(policy, write_whether_end<IsEnd, decltype(size)>{size});
  } else {
    return policy;
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
