// Lets a thread step through an iterator without copying a large function, such as a table, for each item.
#pragma once

#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/utility/adaptors.hpp>

#include TANDEM_VENDOR_HEADER(kernel.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Function>
struct borrowed_function {
  Function* function;

  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE auto operator()(Item& item) const -> decltype((*function)(item)) {
    return (*function)(item);
  }
};

template <class Function, class... Items>
using const_result_t = decltype(std::declval<const Function&>()(std::declval<Items&>()...));

/// Whether a call leaves `Function` as it was, so that it need not be a fresh copy. An adaptor's `const` says nothing.
template <class Function, class... Items>
inline constexpr bool stays_unchanged =
    !is_valid<has_parts_t, Function> && is_valid<const_result_t, Function, Items...>;
template <class Predicate, class... Items>
inline constexpr bool stays_unchanged<negation<Predicate>, Items...> = stays_unchanged<Predicate, Items...>;
template <class Function, std::size_t... I, class Tuple>
inline constexpr bool stays_unchanged<on_elements<Function, I...>, Tuple> =
    stays_unchanged<Function, decltype(tandem::get<I>(std::declval<Tuple&>()))...>;

template <class Iterator>
struct loan {
  using type = Iterator;
  __device__ static const Iterator& of(const Iterator& first) { return first; }
};

template <class Function, class Base, class Reference, class Value>
struct loan<transform_iterator<Function, Base, Reference, Value>> {
  /// A copy of two pointers costs nothing.
  static constexpr bool is_borrowed() {
    if constexpr (sizeof(Function) > 16) return stays_unchanged<Function, transform_argument_t<Base>>;
    return false;
  }
  static constexpr bool borrows = is_borrowed();
  using type = transform_iterator<std::conditional_t<borrows, borrowed_function<Function>, Function>,
                                  typename loan<Base>::type, Reference, Value>;

  __device__ static type of(const transform_iterator<Function, Base, Reference, Value>& first) {
    if constexpr (borrows) {
      return {loan<Base>::of(first.base()), {tandem::addressof(function_access::of(first))}};
    } else {
      return {loan<Base>::of(first.base()), function_access::of(first)};
    }
  }
};

template <class Iterator>
using borrowed_t = typename loan<Iterator>::type;

/// An iterator over the items from `first + steps` on, which must not outlive `first`.
template <class Iterator>
__device__ borrowed_t<Iterator> borrow(const Iterator& first, index_t steps) {
  return loan<Iterator>::of(first) + steps;
}

}  // namespace detail::gpu

template <class Function>
inline constexpr bool detail::ignores_addresses<detail::gpu::borrowed_function<Function>> =
    detail::accepts_copies<Function>;

TANDEM_NAMESPACE_END
