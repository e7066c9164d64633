#pragma once

#include <tandem/iterator/discard_iterator.hpp>
#include <tandem/iterator/zip_reference.hpp>

TANDEM_NAMESPACE_BEGIN

template <class Iterators>
class zip_iterator;

namespace detail {

template <class... Iterators>
inline constexpr bool may_hold_its_item<zip_iterator<tuple<Iterators...>>> = (... || may_hold_its_item<Iterators>);

// An inserter is dereferenced only when it is not const.
template <class Iterator>
using zipped_reference_t = decltype(*std::declval<Iterator&>());

/// An output without a value type has its proxy in that place.
template <class Iterator>
using zipped_value_t = std::conditional_t<std::is_void_v<iterator_value_t<Iterator>>,
                                          remove_cvref_t<zipped_reference_t<Iterator>>, iterator_value_t<Iterator>>;

template <class Zip, class Iterators, class Indices = indices_of<Iterators>>
struct zip_facade;

template <class Zip, class Iterators, std::size_t... I>
struct zip_facade<Zip, Iterators, std::index_sequence<I...>>
    : iterator_facade<Zip, tuple<zipped_value_t<std::tuple_element_t<I, Iterators>>...>,
                      common_system_t<iterator_system_t<std::tuple_element_t<I, Iterators>>...>,
                      std::common_type_t<iterator_traversal_t<std::tuple_element_t<I, Iterators>>...>,
                      tuple_of_iterator_references<zipped_reference_t<std::tuple_element_t<I, Iterators>>...>> {
  template <template <class> class Map>
  using with_parts = zip_iterator<tuple<Map<std::tuple_element_t<I, Iterators>>...>>;

  zip_facade() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE zip_facade(const Iterators& iterators) : iterators_(iterators) {}
  TANDEM_ANY_SPACE
  template <std::size_t Size = sizeof...(I), require<(Size > 0)> = 0>
  TANDEM_HOST_DEVICE zip_facade(const std::tuple_element_t<I, Iterators>&... iterators) : iterators_(iterators...) {}

  TANDEM_HOST_DEVICE const Iterators& get_iterator_tuple() const { return iterators_; }

 private:
  friend class tandem::iterator_core_access;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE typename zip_facade::reference dereference() const {
    return typename zip_facade::reference(*get<I>(detail::strip_const(iterators_))...);
  }
  TANDEM_HOST_DEVICE void increment() { (..., void(++get<I>(iterators_))); }
  TANDEM_HOST_DEVICE void decrement() { (..., void(--get<I>(iterators_))); }
  TANDEM_HOST_DEVICE void advance(std::ptrdiff_t steps) { (..., tandem::advance(get<I>(iterators_), steps)); }
  template <class Other>
  TANDEM_HOST_DEVICE bool equal(const Other& other) const {
    return get<0>(iterators_) == get<0>(other.get_iterator_tuple());
  }
  template <class Other>
  TANDEM_HOST_DEVICE std::ptrdiff_t distance_to(const Other& other) const {
    return get<0>(other.get_iterator_tuple()) - get<0>(iterators_);
  }

  Iterators iterators_;
};

}  // namespace detail

/// Walks a tuple of iterators in step, and yields tuples of their references. Only the first iterator is compared, so
/// only the first of an end needs to be an end.
template <class Iterators>
class zip_iterator : public detail::zip_facade<zip_iterator<Iterators>, Iterators> {
  using base = detail::zip_facade<zip_iterator, Iterators>;

 public:
  using iterator_tuple = Iterators;
  using base::base;

  zip_iterator() = default;
  template <class Others, detail::require<std::is_convertible_v<Others, Iterators>> = 0>
  TANDEM_HOST_DEVICE zip_iterator(const zip_iterator<Others>& other) : base(Iterators(other.get_iterator_tuple())) {}
};

template <class... Iterators>
zip_iterator(Iterators...) -> zip_iterator<tuple<Iterators...>>;
template <template <class...> class Tuple, class... Iterators,
          detail::require<detail::is_tuple<Tuple<Iterators...>>> = 0>
zip_iterator(Tuple<Iterators...>) -> zip_iterator<Tuple<Iterators...>>;

TANDEM_ANY_SPACE
template <class... Iterators, detail::require<(... && detail::is_iterator<Iterators>)> = 0>
TANDEM_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(Iterators... iterators) {
  return zip_iterator<tuple<Iterators...>>(tuple<Iterators...>(iterators...));
}

/// Zips the iterators in a tuple of ours or of another library's.
TANDEM_ANY_SPACE
template <template <class...> class Tuple, class... Iterators, class = detail::indices_of<Tuple<Iterators...>>>
TANDEM_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(Tuple<Iterators...> iterators) {
  return tandem::apply(detail::construct<zip_iterator<tuple<Iterators...>>>{}, iterators);
}

namespace detail {

TANDEM_ANY_SPACE
template <class... Iterators>
TANDEM_HOST_DEVICE zip_iterator<tuple<Iterators...>> zip(Iterators... iterators) {
  return tandem::make_zip_iterator(iterators...);
}

}  // namespace detail
TANDEM_NAMESPACE_END
