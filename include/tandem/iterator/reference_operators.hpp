// A wrapped reference compares and adds as its item does.
#pragma once

#include <tandem/iterator/reference.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// What takes an operand's place: the item, if it is a wrapped reference.
template <class Operand, bool IsWrapped = is_wrapped_reference<Operand>>
struct operand_value {
  using type = Operand;
};
template <class Operand>
struct operand_value<Operand, true> {
  using type = typename remove_cvref_t<Operand>::value_type;
};
template <class Operand>
using operand_t = typename operand_value<Operand>::type;

template <class Operand>
inline constexpr bool wraps_class =
    std::is_class_v<std::conditional_t<is_wrapped_reference<Operand>, operand_t<Operand>, void>>;

TANDEM_ANY_SPACE
template <class Operand>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE operand_t<Operand&&> read_operand(Operand&& operand) {
  if constexpr (is_wrapped_reference<Operand>) {
    return operand.operator operand_t<Operand>();
  } else {
    return std::forward<Operand>(operand);
  }
}

/// Whether an operator's result outlives the copy of an `Item` that it was given, as an expression template does not.
template <class Result, class Item>
inline constexpr bool stands_alone = !std::is_class_v<Result> || std::is_convertible_v<Item, Result>;

}  // namespace detail

// Numbers reach their operators by conversion. Those of a class may be members or templates, which take none.
#define TANDEM_ON_VALUES(symbol, Left, Right, ...)                                                         \
  TANDEM_ANY_SPACE                                                                                         \
  template <class E, class P, class D, __VA_ARGS__, detail::require<std::is_class_v<E>> = 0,               \
            class Result = std::decay_t<decltype(detail::declval<detail::operand_t<Left>>()                \
                                                     symbol detail::declval<detail::operand_t<Right>>())>, \
            detail::require<detail::stands_alone<Result, E>> = 0>                                          \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE Result operator symbol(Left a, Right b) {                            \
    return detail::read_operand(static_cast<Left>(a)) symbol detail::read_operand(static_cast<Right>(b));  \
  }
#define TANDEM_WRAPPED const reference<E, P, D>&
#define TANDEM_ALSO_WRAPPED const reference<E2, P2, D2>&
// Two references are taken alike, or C++20 would find `a == b` ambiguous with its reverse.
#define TANDEM_OPERATOR(symbol)                                                                                    \
  TANDEM_ON_VALUES(symbol, TANDEM_WRAPPED, Other&&, class Other, detail::require<!detail::wraps_class<Other>> = 0) \
  TANDEM_ON_VALUES(symbol, Other&&, TANDEM_WRAPPED, class Other, detail::require<!detail::wraps_class<Other>> = 0) \
  TANDEM_ON_VALUES(symbol, TANDEM_WRAPPED, TANDEM_ALSO_WRAPPED, class E2, class P2, class D2,                      \
                   detail::require<std::is_class_v<E2>> = 0)
TANDEM_OPERATOR(==)
TANDEM_OPERATOR(!=)
TANDEM_OPERATOR(<)
TANDEM_OPERATOR(>)
TANDEM_OPERATOR(<=)
TANDEM_OPERATOR(>=)
TANDEM_OPERATOR(+)
TANDEM_OPERATOR(-)
TANDEM_OPERATOR(*)
TANDEM_OPERATOR(/)
TANDEM_OPERATOR(%)
TANDEM_OPERATOR(&)
TANDEM_OPERATOR(|)
TANDEM_OPERATOR(^)
#undef TANDEM_OPERATOR
#undef TANDEM_ALSO_WRAPPED
#undef TANDEM_WRAPPED
#undef TANDEM_ON_VALUES

TANDEM_ANY_SPACE
template <class E, class P, class D, detail::require<std::is_class_v<E>> = 0,
          class Result = std::decay_t<decltype(-detail::declval<std::remove_cv_t<E>>())>,
          detail::require<detail::stands_alone<Result, E>> = 0>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Result operator-(const reference<E, P, D>& a) {
  return -detail::read_operand(a);
}

TANDEM_NAMESPACE_END
