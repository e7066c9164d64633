// What can be wrong with an argument, and the questions that tell.
#pragma once

#include <tandem/iterator/reference.hpp>
#include <tandem/utility/operation.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Stands for an optional argument that a call leaves out.
struct omitted {
  TANDEM_HOST_DEVICE constexpr omitted(int = 0) {}
};

enum class fault {
  none,
  missing,
  not_iterator,
  not_answer,
  not_writable,
  not_count,
  not_segments,
  not_offsets,
  not_counted,
  not_served,
  not_callable,
  no_operator,
  no_form,
  mixes_sides,
};

template <class T, bool IsWrapped = is_wrapped_reference<T>>
struct held_type : std::decay<T> {};
template <class T>
struct held_type<T, true> : std::decay<typename remove_cvref_t<T>::value_type> {};

/// The type in which to keep an argument. A device reference is read at once, as the algorithm may overwrite its item.
template <class T>
using held_t = typename held_type<T>::type;

// The questions are functions for both sides, because Clang hides a `__device__` function from any other.
namespace trial {

template <class F, class... Args>
TANDEM_HOST_DEVICE auto call(F& function, Args&&... args) -> decltype(void(function(static_cast<Args&&>(args)...)));
template <class F, class... Args>
using call_t = decltype(trial::call(detail::declval<F&>(), detail::declval<Args>()...));

template <class T>
using dereference_t = std::enable_if_t<std::is_class_v<T>, decltype(*detail::declval<T&>())>;
template <class T>
using count_t = decltype(static_cast<index_t>(detail::declval<held_t<T>>()));
template <class T>
using complete_t = decltype(sizeof(T));
template <class T>
using zero_t = decltype(T(0));
template <class F>
using sole_signature_t = decltype(&F::operator());

struct has_call {
  void operator()();
};
template <class F>
struct beside_call : F, has_call {};

/// Whether a class has an `operator()` of any kind, which then clashes with another. A final class is taken to.
template <class F>
constexpr bool has_any_call() {
  if constexpr (std::is_class_v<F> && !std::is_final_v<F>) {
    return !is_valid<sole_signature_t, beside_call<F>>;
  } else {
    return std::is_class_v<F>;
  }
}

/// An item of `Iterator`, and a copy of one: a backend may pass either.
template <class Iterator>
struct operand {
  using item = std::add_lvalue_reference_t<item_t<Iterator>>;
  using copy = iterator_value_t<Iterator>;
};

template <class F, class... Iterators>
constexpr bool takes() {
  if constexpr (is_valid<call_t, F, typename operand<Iterators>::item...>) {
    return true;
  } else {
    return is_valid<call_t, F, std::add_lvalue_reference_t<typename operand<Iterators>::copy>...> ||
           is_valid<call_t, F, item_t<Iterators>...> || is_valid<call_t, F, typename operand<Iterators>::copy...>;
  }
}

/// False only if `F` surely cannot take the items. A template is not asked, as the question may be an error in itself.
template <class F, class... Iterators>
constexpr bool may_take() {
  if constexpr (hides_signature<F>) {
    return true;
  } else if constexpr (is_valid<sole_signature_t, F>) {
    return trial::takes<F, Iterators...>();
  } else if constexpr (trial::has_any_call<F>()) {
    return true;
  } else {
    return trial::takes<F, Iterators...>();
  }
}

/// Why `F` can take the items of `A` and `B` in neither order. `Operator` is its default.
template <class F, template <class> class Operator, class A, class B>
constexpr fault of_binary() {
  using T = iterator_value_t<A>;
  if constexpr (std::is_same_v<F, omitted> ||
                (operation_on<F, T> != operation::other && operation_on<F, T> == operation_of_template<Operator>)) {
    if constexpr (trial::takes<Operator<void>, A, B>()) {
      return fault::none;
    } else {
      using given = std::conditional_t<std::is_same_v<F, omitted> || std::is_same_v<F, Operator<void>>, Operator<T>, F>;
      return trial::takes<Operator<void>, B, A>() || !applies_operator<given> ? fault::none : fault::no_operator;
    }
  } else if constexpr (trial::may_take<F, A, B>()) {
    return fault::none;
  } else {
    return trial::may_take<F, B, A>() ? fault::none : fault::not_callable;
  }
}

}  // namespace trial
}  // namespace detail
TANDEM_NAMESPACE_END
