#pragma once

#include <tandem/iterator/reference.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// One type for a result that is any of `Sources`, on its way to `Output`. The output's own value type loses nothing,
/// but an output that is a proxy may have none, or may take another.
template <class Output, class... Sources>
using stored_t =
    typename std::conditional_t<std::is_same_v<item_t<Output>, std::add_lvalue_reference_t<iterator_value_t<Output>>>,
                                iterator_value<Output>, std::common_type<Sources...>>::type;

template <class T, bool IsWrapped = is_wrapped_reference<T>>
struct held_type : std::decay<T> {};
template <class T>
struct held_type<T, true> : std::decay<typename T::value_type> {};

/// The type in which to keep an argument. A device reference is read at once, as the algorithm may overwrite its item.
template <class T>
using held_t = typename held_type<T>::type;

}  // namespace detail
TANDEM_NAMESPACE_END
