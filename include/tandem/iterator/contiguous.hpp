// Iterators over consecutive items, and the plain pointers behind them.
#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/iterator/pointer.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The iterator of the vectors.
template <class Pointer>
class normal_iterator : public iterator_adaptor<normal_iterator<Pointer>, Pointer> {
 public:
  using pointer = Pointer;

  normal_iterator() = default;
  TANDEM_HOST_DEVICE normal_iterator(Pointer address) : normal_iterator::iterator_adaptor(address) {}
  template <class Other, require<std::is_convertible_v<Other, Pointer>> = 0>
  TANDEM_HOST_DEVICE normal_iterator(const normal_iterator<Other>& other) : normal_iterator(Pointer(other.base())) {}

  TANDEM_HOST_DEVICE Pointer operator->() const { return this->base(); }
};

template <class Pointer>
using raw_pointer_member_t = typename Pointer::raw_pointer;

template <class Iterator>
inline constexpr bool is_known_contiguous = std::is_pointer_v<Iterator> || is_valid<raw_pointer_member_t, Iterator>;
template <class Pointer>
inline constexpr bool is_known_contiguous<normal_iterator<Pointer>> = true;
#if defined(__GLIBCXX__)
template <class Pointer, class Container>
inline constexpr bool is_known_contiguous<__gnu_cxx::__normal_iterator<Pointer, Container>> = true;
#elif defined(_LIBCPP_VERSION)
template <class Pointer>
inline constexpr bool is_known_contiguous<std::__wrap_iter<Pointer>> = true;
#endif

template <class Iterator>
using arrow_t = decltype(std::declval<const Iterator&>().operator->());

}  // namespace detail

/// Specialise as true for an iterator whose items are consecutive in memory.
template <class Iterator>
struct proclaim_contiguous_iterator : std::false_type {};

template <class Iterator>
struct is_contiguous_iterator : std::bool_constant<detail::is_known_contiguous<remove_cvref_t<Iterator>> ||
                                                   proclaim_contiguous_iterator<remove_cvref_t<Iterator>>::value> {};

template <class Iterator>
inline constexpr bool is_contiguous_iterator_v = is_contiguous_iterator<Iterator>::value;

// A vendor's library calls its own functions of the next two names unqualified, and so finds ours through our
// iterators. The empty pack makes ours the worse match.

/// The address of the item at a contiguous iterator, which may be an end.
template <class Iterator, class... NoMore, detail::require<is_contiguous_iterator_v<Iterator>> = 0>
TANDEM_HOST_DEVICE std::remove_reference_t<detail::item_t<Iterator>>* unwrap_contiguous_iterator(Iterator iterator,
                                                                                                 NoMore...) {
  if constexpr (std::is_pointer_v<Iterator>) {
    return iterator;
  } else if constexpr (detail::is_valid<detail::arrow_t, Iterator>) {
    return tandem::raw_pointer_cast(iterator.operator->());
  } else {
    return tandem::addressof(detail::item(iterator));
  }
}

/// The address of the item at `iterator` if that is contiguous, or else `iterator`.
TANDEM_ANY_SPACE
template <class Iterator, class... NoMore>
TANDEM_HOST_DEVICE auto try_unwrap_contiguous_iterator(Iterator iterator, NoMore...) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return tandem::unwrap_contiguous_iterator(iterator);
  } else {
    return iterator;
  }
}

template <class Iterator>
using unwrap_contiguous_iterator_t = decltype(tandem::unwrap_contiguous_iterator(std::declval<Iterator>()));
template <class Iterator>
using try_unwrap_contiguous_iterator_t = decltype(tandem::try_unwrap_contiguous_iterator(std::declval<Iterator>()));

/// Whether copying from `From` to `To` is copying bytes.
template <class From, class To>
struct is_indirectly_trivially_relocatable_to
    : std::conjunction<is_contiguous_iterator<From>, is_contiguous_iterator<To>,
                       is_trivially_relocatable_to<iterator_value_t<From>, iterator_value_t<To>>> {};

template <class From, class To>
inline constexpr bool is_indirectly_trivially_relocatable_to_v =
    is_indirectly_trivially_relocatable_to<From, To>::value;

TANDEM_NAMESPACE_END
