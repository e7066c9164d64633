// `tuple` and `pair`: the vendor's where it has them, so that programs can use the two as one type.
#pragma once

#include <tandem/utility/elementwise.hpp>

#ifdef TANDEM_VENDOR_VALUES
#include TANDEM_VENDOR_HEADER(values.hpp)
#else
#include <tandem/utility/own_pair.hpp>
#endif

TANDEM_NAMESPACE_BEGIN

template <class... Ts>
inline constexpr bool detail::is_tuple<tuple<Ts...>> = true;
template <class First, class Second>
inline constexpr bool detail::is_tuple<pair<First, Second>> = true;

template <template <class...> class Tuple, class... Ts>
inline constexpr bool detail::has_relocatable_elements<Tuple<Ts...>, std::enable_if_t<detail::is_tuple<Tuple<Ts...>>>> =
    (... && is_trivially_relocatable_v<Ts>);

TANDEM_NAMESPACE_END
