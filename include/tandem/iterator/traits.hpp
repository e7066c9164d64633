// What an iterator tells of itself: its types, how it moves, and its system.
#pragma once

#include <tandem/execution/system.hpp>

#include <iterator>
#include <memory>

TANDEM_NAMESPACE_BEGIN

namespace detail {

/// The standard's traits. A backend specialises these for what only its vendor's library knows.
template <class Iterator, class = void>
struct known_iterator_traits : std::iterator_traits<Iterator> {};
template <class Pointer, class = void>
struct known_pointer_traits : std::pointer_traits<Pointer> {};

}  // namespace detail

/// The types of an iterator. For one that has no member types, specialise this, the standard's or libcu++'s.
template <class Iterator>
struct iterator_traits : detail::known_iterator_traits<Iterator> {};

template <class Iterator>
using iterator_value_t = typename iterator_traits<Iterator>::value_type;
template <class Iterator>
using iterator_reference_t = typename iterator_traits<Iterator>::reference;
template <class Iterator>
using iterator_pointer_t = typename iterator_traits<Iterator>::pointer;
template <class Iterator>
using iterator_difference_t = typename iterator_traits<Iterator>::difference_type;

template <class Iterator>
struct iterator_value : std::enable_if<true, iterator_value_t<Iterator>> {};
template <class Iterator>
struct iterator_reference : std::enable_if<true, iterator_reference_t<Iterator>> {};
template <class Iterator>
struct iterator_pointer : std::enable_if<true, iterator_pointer_t<Iterator>> {};
template <class Iterator>
struct iterator_difference : std::enable_if<true, iterator_difference_t<Iterator>> {};

/// How an iterator moves, whatever it does when dereferenced.
struct no_traversal_tag {};
struct incrementable_traversal_tag : no_traversal_tag {};
struct single_pass_traversal_tag : incrementable_traversal_tag {};
struct forward_traversal_tag : single_pass_traversal_tag {};
struct bidirectional_traversal_tag : forward_traversal_tag {};
struct random_access_traversal_tag : bidirectional_traversal_tag {};

namespace detail {

/// A standard category that also names a system, so that an iterator that borrows the category borrows the system.
template <class Category, class System>
struct category_in_system : Category {
  using system = System;
};

random_access_traversal_tag traversal_of(std::random_access_iterator_tag);
bidirectional_traversal_tag traversal_of(std::bidirectional_iterator_tag);
forward_traversal_tag traversal_of(std::forward_iterator_tag);
single_pass_traversal_tag traversal_of(std::input_iterator_tag);
incrementable_traversal_tag traversal_of(std::output_iterator_tag);
template <class Traversal, require<std::is_base_of_v<no_traversal_tag, Traversal>> = 0>
Traversal traversal_of(Traversal);

std::random_access_iterator_tag category_of(random_access_traversal_tag);
std::bidirectional_iterator_tag category_of(bidirectional_traversal_tag);
std::forward_iterator_tag category_of(forward_traversal_tag);
std::input_iterator_tag category_of(single_pass_traversal_tag);
std::output_iterator_tag category_of(incrementable_traversal_tag);

/// The category of an iterator of `System`. `Traversal` is a traversal tag or a category.
template <class System, class Traversal,
          class Standard = decltype(detail::category_of(detail::traversal_of(std::declval<Traversal>())))>
using category_t =
    std::conditional_t<std::is_same_v<System, host_system_tag>, Standard, category_in_system<Standard, System>>;

template <class Category, class System>
System system_of(const category_in_system<Category, System>*);
host_system_tag system_of(const void*);

template <class Iterator>
using iterator_category_t = typename iterator_traits<Iterator>::iterator_category;

/// The traversal that an iterator's category gives it, or a better one that its `iterator_concept` does.
template <class Iterator, class = void>
struct traversal_of_iterator {
  using type = decltype(detail::traversal_of(std::declval<iterator_category_t<Iterator>>()));
};
template <class Iterator>
struct traversal_of_iterator<Iterator, std::void_t<typename Iterator::iterator_concept>> {
  using by_category = typename traversal_of_iterator<Iterator, nothing>::type;
  using by_concept = decltype(detail::traversal_of(typename Iterator::iterator_concept{}));
  using type = std::conditional_t<std::is_base_of_v<by_category, by_concept>, by_concept, by_category>;
};

/// The system that an iterator's category names. A backend specialises this for its vendor's iterators.
template <class Iterator, class = void>
struct system_of_iterator {
  using type = decltype(detail::system_of(std::declval<iterator_category_t<Iterator>*>()));
};

template <class T>
inline constexpr bool is_iterator = is_valid<iterator_category_t, T>;
template <class T>
inline constexpr bool is_iterator<T*> = std::is_object_v<T>;

}  // namespace detail

using input_host_iterator_tag = std::input_iterator_tag;
using output_host_iterator_tag = std::output_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

using input_device_iterator_tag = detail::category_t<device_system_tag, single_pass_traversal_tag>;
using output_device_iterator_tag = detail::category_t<device_system_tag, incrementable_traversal_tag>;
using forward_device_iterator_tag = detail::category_t<device_system_tag, forward_traversal_tag>;
using bidirectional_device_iterator_tag = detail::category_t<device_system_tag, bidirectional_traversal_tag>;
using random_access_device_iterator_tag = detail::category_t<device_system_tag, random_access_traversal_tag>;

template <class Iterator>
struct iterator_traversal : detail::traversal_of_iterator<Iterator> {};
template <class Iterator>
using iterator_traversal_t = typename iterator_traversal<Iterator>::type;

/// The system whose memory `Iterator` reaches. Pointers and standard iterators are the host's.
template <class Iterator>
struct iterator_system : detail::system_of_iterator<Iterator> {};
template <class T>
struct iterator_system<T*> {
  using type = host_system_tag;
};
template <class Iterator>
struct iterator_system<std::reverse_iterator<Iterator>> : iterator_system<Iterator> {};
template <class Iterator>
struct iterator_system<std::move_iterator<Iterator>> : iterator_system<Iterator> {};
template <class Iterator>
using iterator_system_t = typename iterator_system<Iterator>::type;

namespace detail {

template <class Iterator>
using random_access_t = require<std::is_base_of_v<random_access_traversal_tag, iterator_traversal_t<Iterator>>>;

/// Thrust never asks an output's category, so programs write outputs that can jump and do not say so. Without a GPU a
/// loop serves them.
template <class Iterator>
using jumping_output_t =
    require<TANDEM_HAS_GPU && std::is_same_v<iterator_traversal_t<Iterator>, incrementable_traversal_tag> &&
            std::is_same_v<decltype(std::declval<const Iterator&>() + index_t{}), Iterator>>;

template <class Iterator>
constexpr bool has_random_access() {
  if constexpr (is_iterator<Iterator>)
    return is_valid<random_access_t, Iterator> || is_valid<jumping_output_t, Iterator>;
  return false;
}

template <class... Iterators>
inline constexpr bool is_random_access = (... && has_random_access<Iterators>());

}  // namespace detail

/// The number of steps from `first` to `last`.
TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE iterator_difference_t<Iterator> distance(Iterator first, Iterator last) {
  if constexpr (detail::is_random_access<Iterator>) {
    return last - first;
  } else {
    iterator_difference_t<Iterator> steps = 0;
    for (; first != last; ++first) ++steps;
    return steps;
  }
}

/// Moves `iterator` by `steps`, which may be negative if it is bidirectional.
TANDEM_ANY_SPACE
template <class Iterator, class Distance>
TANDEM_HOST_DEVICE void advance(Iterator& iterator, Distance steps) {
  auto left = static_cast<detail::index_t>(steps);
  if constexpr (detail::is_valid<detail::jumping_output_t, Iterator>) {
    iterator = iterator + left;
  } else if constexpr (detail::is_random_access<Iterator>) {
    iterator += left;
  } else {
    for (; left > 0; --left) ++iterator;
    if constexpr (std::is_base_of_v<bidirectional_traversal_tag, iterator_traversal_t<Iterator>>) {
      for (; left < 0; ++left) --iterator;
    }
  }
}

TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE Iterator next(Iterator iterator, detail::index_t steps = 1) {
  tandem::advance(iterator, steps);
  return iterator;
}

TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE Iterator prev(Iterator iterator, detail::index_t steps = 1) {
  return tandem::next(iterator, -steps);
}

TANDEM_NAMESPACE_END
