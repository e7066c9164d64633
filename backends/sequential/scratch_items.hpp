#pragma once

#include <tandem/backends/sequential/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Turns an element into something to move from. A tuple of references becomes a tuple of rvalue references.
struct to_rvalue {
  TANDEM_ANY_SPACE
  template <class Item>
  TANDEM_HOST_DEVICE decltype(auto) operator()(Item&& item) const {
    if constexpr (std::is_lvalue_reference_v<Item>) {
      return static_cast<std::remove_reference_t<Item>&&>(item);
    } else if constexpr (is_tuple<Item>) {
      return each(std::forward<Item>(item), indices_of<Item>{});
    } else {
      return Item(std::forward<Item>(item));
    }
  }

  TANDEM_ANY_SPACE
  template <class Tuple, std::size_t... I>
  TANDEM_HOST_DEVICE auto each(Tuple&& items, std::index_sequence<I...>) const {
    return tuple<decltype((*this)(get<I>(std::forward<Tuple>(items))))...>(
        (*this)(get<I>(std::forward<Tuple>(items)))...);
  }
};

/// The item at `iterator`, to be moved from.
TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE decltype(auto) take(Iterator iterator) {
  if constexpr (std::is_trivially_copyable_v<iterator_value_t<Iterator>>) {
    return detail::item(iterator);
  } else {
    return to_rvalue{}(detail::item(iterator));
  }
}

/// Scratch whose items may be assigned to. Those that need constructing are made by moving the item at `seed` through
/// them and back, so T needs neither a default nor a copy constructor.
template <class T, class Policy>
class scratch_items {
 public:
  TANDEM_ANY_SPACE
  template <class Iterator>
  TANDEM_HOST_DEVICE scratch_items(Policy& policy, index_t count, [[maybe_unused]] Iterator seed)
      : scratch_items(policy, count) {
    if constexpr (!std::is_trivially_copyable_v<T>) {
      if (count == 0) return;
      ::new (static_cast<void*>(items_)) T(sequential::take(seed));
      for (made_ = 1; made_ < count; ++made_)
        ::new (static_cast<void*>(items_ + made_)) T(std::move(items_[made_ - 1]));
      detail::item(seed) = std::move(items_[count - 1]);
    }
  }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE ~scratch_items() {
    for (index_t i = 0; i < made_; ++i) items_[i].~T();
  }

  TANDEM_HOST_DEVICE T* data() const { return items_; }
  TANDEM_HOST_DEVICE T& operator[](index_t position) const { return items_[position]; }

 private:
  // Delegating to this makes the destructor run if an item's constructor throws.
  TANDEM_HOST_DEVICE scratch_items(Policy& policy, index_t count) : room_(policy, count), items_(room_.data()) {}

  scratch_buffer<T, Policy> room_;
  T* items_;
  index_t made_ = 0;
};

TANDEM_ANY_SPACE
template <class Input, class Output>
TANDEM_HOST_DEVICE void move_items(Input first, index_t size, Output out) {
  for (index_t i = 0; i < size; ++i) detail::item(out + i) = sequential::take(first + i);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
