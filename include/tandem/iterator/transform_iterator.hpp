#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/iterator/pointer.hpp>
#include <tandem/utility/function_box.hpp>

TANDEM_NAMESPACE_BEGIN

template <class Function, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator;

namespace detail {

template <class Function, class Iterator, class Reference, class Value>
inline constexpr bool may_hold_its_item<transform_iterator<Function, Iterator, Reference, Value>> =
    !std::is_empty_v<Function> || may_hold_its_item<Iterator>;

/// A plain reference is passed on; anything else is read into a value first, so that no proxy reaches the function.
template <class Iterator>
using transform_argument_t = std::conditional_t<std::is_lvalue_reference_v<iterator_reference_t<Iterator>>,
                                                iterator_reference_t<Iterator>, iterator_value_t<Iterator>>;

template <class Function, class Item>
using result_on_t = decltype(std::declval<Function&>()(std::declval<Item&>()));

template <class Reference>
inline constexpr bool is_writable =
    std::is_lvalue_reference_v<Reference> && !std::is_const_v<std::remove_reference_t<Reference>>;

/// Whether `Function` gives a part of a device's item to write to, which a copy of the item would not serve.
template <class Function, class Iterator, class Reference>
constexpr bool picks_part() {
  using item = iterator_value_t<Iterator>;
  if constexpr (!is_wrapped_reference<iterator_reference_t<Iterator>>) {
    return false;
  } else if constexpr (!std::is_same_v<Reference, use_default>) {
    return is_writable<Reference>;
  } else if constexpr (!is_writable<item_t<Iterator>> || !std::is_class_v<item> ||
                       !is_valid<result_on_t, Function, item>) {
    return false;
  } else if constexpr (!is_writable<result_on_t<Function, item>> || !is_valid<result_on_t, Function, const item>) {
    return is_writable<result_on_t<Function, item>>;
  } else {
    return !is_writable<result_on_t<Function, const item>>;
  }
}

template <class Function, class Iterator, class Reference, bool PicksPart = picks_part<Function, Iterator, Reference>()>
struct transform_reference {
  using argument = transform_argument_t<Iterator>;
  using type = Reference;
};
template <class Function, class Iterator, class Reference>
struct transform_reference<Function, Iterator, Reference, true> {
  using part = std::remove_reference_t<result_on_t<Function, std::remove_reference_t<item_t<Iterator>>>>;
  using type = or_default_t<Reference, typename pointer<part, iterator_system_t<Iterator>>::reference>;
};
template <class Function, class Iterator>
struct transform_reference<Function, Iterator, use_default, false> {
  using plain = transform_argument_t<Iterator>;
  using argument = std::conditional_t<is_valid<result_on_t, Function, const plain>, const plain, plain>;
  using result = decltype(std::declval<Function&>()(std::declval<argument&>()));
  // The result may refer to an argument that is a temporary, or to one that the argument was converted to.
  static constexpr bool is_converted =
      std::is_convertible_v<argument, remove_cvref_t<result>> &&
      !std::is_convertible_v<const remove_cvref_t<argument>*, const remove_cvref_t<result>*>;
  using type = std::conditional_t<std::is_reference_v<argument> && !is_converted, result, owned_t<result>>;
};

template <class Function, class Iterator, class Reference>
using transform_reference_t = typename transform_reference<Function, Iterator, Reference>::type;

/// Reaches an iterator's function, which `functor()` would copy.
struct function_access {
  template <class Iterator>
  TANDEM_HOST_DEVICE static auto& of(const Iterator& iterator) {
    return iterator.box_.function;
  }
};

}  // namespace detail

/// Yields `function(item)` for each item of `Iterator`, when it is read. A function that returns a member of the item
/// makes an iterator that can write that member.
template <class Function, class Iterator, class Reference, class Value>
class transform_iterator
    : public iterator_adaptor<
          transform_iterator<Function, Iterator, Reference, Value>, Iterator,
          detail::or_default_t<Value, remove_cvref_t<detail::raw_reference_t<
                                          detail::transform_reference_t<Function, Iterator, Reference>>>>,
          use_default, use_default, detail::transform_reference_t<Function, Iterator, Reference>> {
  friend class iterator_core_access;
  friend struct detail::function_access;

 public:
  template <template <class> class Map>
  using with_parts = transform_iterator<Map<Function>, Map<Iterator>, Reference, Value>;

  transform_iterator() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE transform_iterator(const Iterator& base, Function function)
      : transform_iterator::iterator_adaptor(base), box_{function} {}
  TANDEM_HOST_DEVICE explicit transform_iterator(const Iterator& base) : transform_iterator(base, Function()) {}

  template <class F, class I, class R, class V,
            detail::require<std::is_convertible_v<F, Function> && std::is_convertible_v<I, Iterator>> = 0>
  TANDEM_HOST_DEVICE transform_iterator(const transform_iterator<F, I, R, V>& other)
      : transform_iterator(other.base(), other.functor()) {}

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE Function functor() const { return box_.function; }

  /// The item `steps` on: a copy, if it may lie within the function.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE auto operator[](typename transform_iterator::difference_type steps) const
      -> detail::lasting_reference_t<transform_iterator, typename transform_iterator::reference> {
    return *(*this + steps);
  }

 private:
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE detail::transform_reference_t<Function, Iterator, Reference> dereference() const {
    if constexpr (!detail::picks_part<Function, Iterator, Reference>()) {
      typename detail::transform_reference<Function, Iterator, Reference>::argument argument = *this->base();
      return box_.function(argument);
    } else if constexpr (std::is_reference_v<Reference>) {
      return box_.function(detail::item(this->base()));
    } else {
      using result = typename transform_iterator::reference;
      return result(typename result::pointer(address_of_part(tandem::addressof(detail::item(this->base())))));
    }
  }

  /// The host cannot read a GPU's item in place, so there the function picks from a copy.
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE auto* address_of_part(Item* item) const {
    if (!detail::is_gpu_system<iterator_system_t<Iterator>> || TANDEM_IN_KERNEL())
      return tandem::addressof(box_.function(*item));
    detail::reached_item<Item, detail::is_gpu_system<iterator_system_t<Iterator>>> copy(item);
    auto* part = tandem::addressof(box_.function(copy.get()));
    const auto offset =
        reinterpret_cast<std::uintptr_t>(part) - reinterpret_cast<std::uintptr_t>(tandem::addressof(copy.get()));
    return offset < sizeof(Item) ? reinterpret_cast<decltype(part)>(reinterpret_cast<char*>(item) + offset) : part;
  }

  detail::function_box<Function> box_;
};

TANDEM_ANY_SPACE
template <class Function, class Iterator>
TANDEM_HOST_DEVICE transform_iterator<Function, Iterator> make_transform_iterator(Iterator base, Function function) {
  return {base, function};
}

namespace detail {

/// Yields `function(item)` as a T. The host never asks what `function` returns, so it may be a device lambda.
TANDEM_ANY_SPACE
template <class T, class Iterator, class Function>
TANDEM_HOST_DEVICE transform_iterator<Function, Iterator, T> transformed(Iterator base, Function function) {
  return {base, function};
}

}  // namespace detail
TANDEM_NAMESPACE_END
