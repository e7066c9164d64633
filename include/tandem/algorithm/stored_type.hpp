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

}  // namespace detail
TANDEM_NAMESPACE_END
