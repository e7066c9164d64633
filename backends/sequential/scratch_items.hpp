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

/// The item at `iterator`, to be moved from while that iterator lives.
TANDEM_ANY_SPACE
template <class Iterator>
TANDEM_HOST_DEVICE decltype(auto) take(Iterator&& iterator) {
  if constexpr (std::is_trivially_copyable_v<iterator_value_t<remove_cvref_t<Iterator>>>) {
    return detail::item(iterator);
  } else {
    return to_rvalue{}(detail::item(iterator));
  }
}

/// Keeps items alive in raw memory, so that they may be assigned to. Each is made by moving its own one of `models`
/// there and back, so T needs neither a default nor a copy constructor, and no item is copied more than once.
template <class T>
class live_items {
 public:
  TANDEM_ANY_SPACE
  template <class Iterator>
  TANDEM_HOST_DEVICE live_items(T* room, [[maybe_unused]] index_t count, [[maybe_unused]] const Iterator& models)
      : live_items(room) {
    if constexpr (!std::is_trivially_copyable_v<T>) {
      for (index_t i = 0; i < count; ++i) {
        ::new (static_cast<void*>(items_ + i)) T(sequential::take(models + i));
        ++made_;
        detail::item(models + i) = std::move(items_[i]);
      }
    }
  }
  live_items(const live_items&) = delete;
  live_items& operator=(const live_items&) = delete;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE ~live_items() {
    for (index_t i = 0; i < made_; ++i) items_[i].~T();
  }

 private:
  // Delegating to this makes the destructor run if an item's constructor throws.
  TANDEM_HOST_DEVICE explicit live_items(T* room) : items_(room) {}

  T* items_;
  index_t made_ = 0;
};

/// Scratch on the host, whose items any threads make in any order. It destroys those that were made.
template <class T, class Policy>
class scratch_items {
 public:
  scratch_items(Policy& policy, index_t count)
      : tracked_(is_tracked ? count : 0), room_(policy, count), is_made_(policy, tracked_), items_(room_.data()) {
    for (index_t i = 0; i < tracked_; ++i) is_made_.data()[i] = false;
  }

  ~scratch_items() {
    for (index_t i = 0; i < tracked_; ++i) {
      if (is_made_.data()[i]) items_[i].~T();
    }
  }

  /// Once for each position at most.
  template <class Source>
  void make(index_t position, Source&& source) const {
    ::new (static_cast<void*>(items_ + position)) T(std::forward<Source>(source));
    if constexpr (is_tracked) is_made_.data()[position] = true;
  }

  T* data() const { return items_; }
  T& operator[](index_t position) const { return items_[position]; }

 private:
  static constexpr bool is_tracked = !std::is_trivially_destructible_v<T>;
  index_t tracked_;
  scratch_buffer<T, Policy> room_;
  scratch_buffer<bool, Policy> is_made_;
  T* items_;
};

TANDEM_ANY_SPACE
template <class Input, class Output>
TANDEM_HOST_DEVICE void move_items(Input first, index_t size, Output out) {
  for (index_t i = 0; i < size; ++i) detail::item(out + i) = sequential::take(first + i);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
