// Those of Thrust's private names for iterators and pointers that real programs and libraries reach for.
#pragma once

#include <tandem/container/pointer_traits.hpp>
#include <tandem/dropin/parts/private_traits.hpp>
#include <tandem/iterator/retag.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
using it_value_t = iterator_value_t<Iterator>;
template <class Iterator>
using it_reference_t = iterator_reference_t<Iterator>;
template <class Iterator>
using it_difference_t = iterator_difference_t<Iterator>;
template <class Iterator>
using it_pointer_t = iterator_pointer_t<Iterator>;

template <class Category, class System, class Traversal>
using iterator_category_with_system_and_traversal = category_in_system<Category, System>;

template <class Category>
using iterator_category_to_system_t = decltype(detail::system_of(std::declval<Category*>()));
template <class Category>
struct iterator_category_to_system : identity_<iterator_category_to_system_t<Category>> {};

template <class Category>
using iterator_category_to_traversal_t = decltype(detail::traversal_of(std::declval<Category>()));
template <class Category>
struct iterator_category_to_traversal : identity_<iterator_category_to_traversal_t<Category>> {};

template <class... Systems>
struct unrelated_systems {};

/// That one of `Systems` to which the others convert, or else `unrelated_systems`.
template <class... Systems>
struct minimum_system : std::conditional_t<is_valid<minimum_type, Systems...>, least_of<void, Systems...>,
                                           identity_<unrelated_systems<Systems...>>> {};
template <class... Systems>
using minimum_system_t = typename minimum_system<Systems...>::type;

template <class From, class To>
inline constexpr bool is_pointer_system_convertible_v =
    std::is_convertible_v<iterator_system_t<From>, iterator_system_t<To>>;

template <class Pointer>
inline constexpr bool is_thrust_pointer_v = is_valid<raw_pointer_member_t, Pointer>;
template <class Pointer>
struct is_thrust_pointer : std::bool_constant<is_thrust_pointer_v<Pointer>> {};

template <class Pointer>
struct pointer_element : identity_<typename pointer_traits<Pointer>::element_type> {};

template <class Pointer>
TANDEM_HOST_DEVICE normal_iterator<Pointer> make_normal_iterator(Pointer address) {
  return address;
}

template <class Allocator>
struct allocator_system : iterator_system<typename std::allocator_traits<Allocator>::pointer> {
  static typename allocator_system::type get(Allocator&) { return {}; }
};

}  // namespace detail
TANDEM_NAMESPACE_END
