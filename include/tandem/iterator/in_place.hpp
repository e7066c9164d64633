// Tells whether a call writes over its own input.
#pragma once

#include <tandem/iterator/contiguous.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
using zipped_iterators_t = decltype(std::declval<const Iterator&>().get_iterator_tuple());
template <class Iterator>
using adapted_iterator_t = require<is_iterator<remove_cvref_t<decltype(std::declval<const Iterator&>().base())>>>;

/// Whether `test` holds for an address at which `iterator` stands, behind any zips and adaptors.
template <class Iterator, class Test>
bool any_address([[maybe_unused]] const Iterator& iterator, [[maybe_unused]] const Test& test) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return test(static_cast<const volatile void*>(tandem::unwrap_contiguous_iterator(iterator)));
  } else if constexpr (is_valid<zipped_iterators_t, Iterator>) {
    return tandem::apply([&](const auto&... each) { return (... || detail::any_address(each, test)); },
                         iterator.get_iterator_tuple());
  } else if constexpr (is_valid<adapted_iterator_t, Iterator>) {
    return detail::any_address(iterator.base(), test);
  } else {
    return false;
  }
}

/// Whether `out` begins where one of `inputs` does. Any of them may be `nothing`.
template <class Output, class... Inputs>
bool writes_over(const Output& out, const Inputs&... inputs) {
  return detail::any_address(out, [&](const volatile void* written) {
    return (... || detail::any_address(inputs, [&](const volatile void* read) { return read == written; }));
  });
}

/// For a call that would overwrite items before it has read them.
template <class Output, class... Inputs>
void refuse_in_place(const Output& out, const Inputs&... inputs) {
  if (!detail::writes_over(out, inputs...)) return;
  throw std::invalid_argument(
      detail::error_message("the output begins where an input does, and this call cannot work in place"));
}

/// Whether the item at `inner` begins among the `count` items at `outer`. Both are contiguous, and `count` is positive.
TANDEM_ANY_SPACE
template <class Inner, class Outer>
TANDEM_HOST_DEVICE bool begins_within(const Inner& inner, const Outer& outer, index_t count) {
  const auto offset = reinterpret_cast<std::uintptr_t>(tandem::unwrap_contiguous_iterator(inner)) -
                      reinterpret_cast<std::uintptr_t>(tandem::unwrap_contiguous_iterator(outer));
  return offset < count * sizeof(iterator_value_t<Outer>);
}

/// Whether two contiguous ranges of `count` items share any memory.
template <class A, class B>
bool ranges_overlap(const A& a, const B& b, index_t count) {
  return count > 0 && (detail::begins_within(a, b, count) || detail::begins_within(b, a, count));
}

}  // namespace detail
TANDEM_NAMESPACE_END
