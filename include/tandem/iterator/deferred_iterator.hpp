// Puts off reading an item until the algorithm knows that it needs it. A user's iterator may be unable to yield the
// others: a stencil may guard a division, or an index.
#pragma once

#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Whether reading any item of a range runs no code of the user's, and reaches no memory but the range's.
template <class Iterator>
inline constexpr bool is_harmless_to_read = is_contiguous_iterator_v<Iterator>;
template <>
inline constexpr bool is_harmless_to_read<nothing> = true;
template <class... Params>
inline constexpr bool is_harmless_to_read<counting_iterator<Params...>> = true;
template <class... Params>
inline constexpr bool is_harmless_to_read<constant_iterator<Params...>> = true;
template <class... Iterators>
inline constexpr bool is_harmless_to_read<zip_iterator<tuple<Iterators...>>> = (... && is_harmless_to_read<Iterators>);

/// An item that has not been read.
template <class Iterator>
struct deferred {
  mutable Iterator position;
};

template <class Iterator>
class deferred_iterator : public iterator_adaptor<deferred_iterator<Iterator>, Iterator, deferred<Iterator>,
                                                  use_default, use_default, deferred<Iterator>> {
  friend class tandem::iterator_core_access;

 public:
  template <template <class> class Map>
  using with_parts = deferred_iterator<Map<Iterator>>;

  using deferred_iterator::iterator_adaptor::iterator_adaptor;

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE deferred<Iterator> dereference() const { return {this->base()}; }
};

/// Yields items to pass to `read`.
TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE auto defer(Iterator first) {
  return std::conditional_t<is_harmless_to_read<Iterator>, Iterator, deferred_iterator<Iterator>>(first);
}

template <class Item>
inline constexpr bool is_deferred = false;
template <class Iterator>
inline constexpr bool is_deferred<deferred<Iterator>> = true;

/// The item that `defer`'s iterator has yielded.
TANDEM_ANY_SPACE
template <class Item>
TANDEM_HOST_DEVICE decltype(auto) read(Item& item) {
  if constexpr (is_deferred<std::remove_const_t<Item>>) {
    return detail::item(item.position);
  } else {
    return item;
  }
}

TANDEM_ANY_SPACE
template <class Function, class... Items>
TANDEM_HOST_DEVICE owned_t<result_t<Function, Items&...>> call_on_lvalues(Function& function, Items&&... items) {
  return function(items...);
}

/// Reads its arguments, and returns as a value what `function` makes of them.
template <class Function>
struct after_reading {
  mutable Function function;
  template <template <class> class Map>
  using with_parts = after_reading<Map<Function>>;

  TANDEM_ANY_SPACE
  template <class... Items>
  TANDEM_HOST_DEVICE auto operator()(Items&... items) const {
    return detail::call_on_lvalues(function, detail::read(items)...);
  }
};

/// `function`, for the items of `defer` over each of `Iterators`.
TANDEM_ANY_SPACE
template <class... Iterators, class Function>
TANDEM_HOST_DEVICE auto on_deferred(Function function) {
  if constexpr ((... && is_harmless_to_read<Iterators>)) {
    return function;
  } else {
    return after_reading<Function>{function};
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
