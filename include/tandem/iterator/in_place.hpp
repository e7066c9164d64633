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

}  // namespace detail
TANDEM_NAMESPACE_END
