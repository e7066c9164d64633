// The interface of std::vector, over the memory of any system.
#pragma once

#include <tandem/container/vector_storage.hpp>
#include <tandem/iterator/reverse_iterator.hpp>

#include <initializer_list>
#include <vector>

TANDEM_NAMESPACE_BEGIN

/// Asks a vector to leave new items uninitialised if their default constructor is trivial, and to run it otherwise.
struct default_init_t {};
inline constexpr default_init_t default_init{};

/// Asks a vector to leave new items uninitialised. Their default constructor must be trivial.
struct no_init_t {};
inline constexpr no_init_t no_init{};

namespace detail {

struct allocator_mismatch_on_swap : std::runtime_error {
  allocator_mismatch_on_swap()
      : std::runtime_error("tandem: cannot swap vectors whose allocators differ and do not propagate on swap") {}
};

template <class T>
using inequality_t = decltype(std::declval<const T&>() != std::declval<const T&>());

/// Each member returns with its work done. One that fails to allocate, or to construct an item, leaves the vector as
/// it was. If an item's assignment throws, `insert` and `erase` may leave some items twice, but lose none.
template <class T, class Allocator>
class vector_base {
  using traits = std::allocator_traits<Allocator>;
  using storage = vector_storage<T, Allocator>;

  template <class Input>
  using if_iterator = require<is_iterator<Input>>;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename traits::pointer;
  using const_pointer = typename traits::const_pointer;
  using reference = iterator_reference_t<pointer>;
  using const_reference = iterator_reference_t<const_pointer>;
  using iterator = normal_iterator<pointer>;
  using const_iterator = normal_iterator<const_pointer>;
  using reverse_iterator = tandem::reverse_iterator<iterator>;
  using const_reverse_iterator = tandem::reverse_iterator<const_iterator>;

  vector_base() : items_(Allocator()) {}
  explicit vector_base(const Allocator& allocator) : items_(allocator) {}
  template <class = this_build>
  explicit vector_base(size_type count, const Allocator& allocator = Allocator()) : items_(allocator, count) {
    items_.append_values(count);
  }
  template <class = this_build>
  vector_base(size_type count, const T& value, const Allocator& allocator = Allocator()) : items_(allocator, count) {
    items_.append_filled(count, value);
  }
  template <class = this_build>
  vector_base(size_type count, default_init_t, const Allocator& allocator = Allocator()) : items_(allocator) {
    resize(count, default_init);
  }
  template <class = this_build>
  vector_base(size_type count, no_init_t, const Allocator& allocator = Allocator()) : items_(allocator) {
    resize(count, no_init);
  }
  template <class Input, if_iterator<Input> = 0, class = this_build>
  vector_base(Input first, Input last, const Allocator& allocator = Allocator()) : items_(allocator) {
    with_count(first, last, [&](auto start, size_type count) { replace(start, count); });
  }
  template <class = this_build>
  vector_base(std::initializer_list<T> list, const Allocator& allocator = Allocator())
      : vector_base(list.begin(), list.end(), allocator) {}

  TANDEM_PER_BUILD vector_base(const vector_base& other)
      : vector_base(other, traits::select_on_container_copy_construction(other.items_.allocator())) {}
  template <class = this_build>
  vector_base(const vector_base& other, const Allocator& allocator)
      : vector_base(other.data(), other.data() + other.size(), allocator) {}
  vector_base(vector_base&&) noexcept = default;
  template <class = this_build>
  vector_base(vector_base&& other, const Allocator& allocator) : items_(allocator) {
    take(other);
  }
  template <class U, class OtherAllocator, class = this_build>
  vector_base(const vector_base<U, OtherAllocator>& other) : vector_base(other.data(), other.data() + other.size()) {}
  template <class U, class OtherAllocator, class = this_build>
  vector_base(const std::vector<U, OtherAllocator>& other) : vector_base(other.begin(), other.end()) {}

  TANDEM_PER_BUILD ~vector_base() = default;

  TANDEM_PER_BUILD vector_base& operator=(const vector_base& other) {
    if (this == &other) return *this;
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      if (!shares_allocator(other)) return adopt(vector_base(other, other.items_.allocator()));
    }
    assign(other.data(), other.data() + other.size());
    return *this;
  }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): between unequal allocators it copies.
  TANDEM_PER_BUILD vector_base& operator=(vector_base&& other) noexcept(
      traits::propagate_on_container_move_assignment::value || traits::is_always_equal::value) {
    if constexpr (traits::propagate_on_container_move_assignment::value) {
      return adopt(std::move(other));
    } else {
      take(other);
      return *this;
    }
  }
  template <class U, class OtherAllocator>
  TANDEM_PER_BUILD vector_base& operator=(const vector_base<U, OtherAllocator>& other) {
    assign(other.data(), other.data() + other.size());
    return *this;
  }
  template <class U, class OtherAllocator>
  TANDEM_PER_BUILD vector_base& operator=(const std::vector<U, OtherAllocator>& other) {
    assign(other.begin(), other.end());
    return *this;
  }
  TANDEM_PER_BUILD vector_base& operator=(std::initializer_list<T> list) {
    assign(list);
    return *this;
  }

  allocator_type get_allocator() const { return items_.allocator(); }

  TANDEM_HOST_DEVICE size_type size() const { return items_.size(); }
  TANDEM_HOST_DEVICE size_type capacity() const { return items_.capacity(); }
  TANDEM_HOST_DEVICE bool empty() const { return size() == 0; }
  size_type max_size() const { return items_.max_size(); }

  TANDEM_HOST_DEVICE pointer data() { return items_.data(); }
  TANDEM_HOST_DEVICE const_pointer data() const { return items_.data(); }
  TANDEM_HOST_DEVICE reference operator[](size_type position) { return data()[position]; }
  TANDEM_HOST_DEVICE const_reference operator[](size_type position) const { return data()[position]; }
  TANDEM_HOST_DEVICE reference front() { return *data(); }
  TANDEM_HOST_DEVICE const_reference front() const { return *data(); }
  TANDEM_HOST_DEVICE reference back() { return data()[size() - 1]; }
  TANDEM_HOST_DEVICE const_reference back() const { return data()[size() - 1]; }

  TANDEM_HOST_DEVICE iterator begin() { return data(); }
  TANDEM_HOST_DEVICE iterator end() { return data() + size(); }
  TANDEM_HOST_DEVICE const_iterator begin() const { return data(); }
  TANDEM_HOST_DEVICE const_iterator end() const { return data() + size(); }
  TANDEM_HOST_DEVICE const_iterator cbegin() const { return begin(); }
  TANDEM_HOST_DEVICE const_iterator cend() const { return end(); }
  TANDEM_HOST_DEVICE reverse_iterator rbegin() { return reverse_iterator(end()); }
  TANDEM_HOST_DEVICE reverse_iterator rend() { return reverse_iterator(begin()); }
  TANDEM_HOST_DEVICE const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  TANDEM_HOST_DEVICE const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  TANDEM_HOST_DEVICE const_reverse_iterator crbegin() const { return rbegin(); }
  TANDEM_HOST_DEVICE const_reverse_iterator crend() const { return rend(); }

  TANDEM_PER_BUILD void reserve(size_type count) {
    if (count > capacity()) reallocate(count);
  }
  TANDEM_PER_BUILD void shrink_to_fit() {
    if (size() < capacity()) reallocate(size());
  }

  TANDEM_PER_BUILD void resize(size_type count) {
    resize_by(count, [](storage& items, size_type more) { items.append_values(more); });
  }
  TANDEM_PER_BUILD void resize(size_type count, const T& value) {
    resize_by(count, [&](storage& items, size_type more) { items.append_filled(more, value); });
  }
  TANDEM_PER_BUILD void resize(size_type count, default_init_t) {
    if constexpr (std::is_trivially_default_constructible_v<T>) {
      resize(count, no_init);
    } else {
      resize(count);
    }
  }
  TANDEM_PER_BUILD void resize(size_type count, no_init_t) {
    static_assert(std::is_trivially_default_constructible_v<T>,
                  "tandem::no_init: the items' default constructor is not trivial; use default_init");
    resize_by(count, [](storage& items, size_type more) { items.append_raw(more); });
  }

  TANDEM_PER_BUILD void clear() { items_.truncate(0); }
  TANDEM_PER_BUILD void pop_back() { items_.truncate(size() - 1); }
  TANDEM_PER_BUILD void push_back(const T& value) {
    append_by(1, [&](storage& items, size_type more) { items.append_copies(tandem::addressof(value), more); });
  }

  TANDEM_PER_BUILD void assign(size_type count, const T& value) {
    if (count > capacity()) {
      vector_base filled(count, value, items_.allocator());
      items_.swap_blocks(filled.items_);
    } else {
      const T held = value;  // It may be one of the items.
      const size_type kept = count < size() ? count : size();
      resize(count, held);
      tandem::fill_n(data(), kept, held);
    }
  }
  template <class Input, if_iterator<Input> = 0>
  TANDEM_PER_BUILD void assign(Input first, Input last) {
    with_count(first, last, [&](auto start, size_type count) {
      count > capacity() ? replace(start, count) : overwrite(start, count);
    });
  }
  TANDEM_PER_BUILD void assign(std::initializer_list<T> list) { assign(list.begin(), list.end()); }

  /// Each `insert` returns the position of the first new item.
  TANDEM_PER_BUILD iterator insert(const_iterator position, const T& value) {
    return insert(position, tandem::addressof(value), tandem::addressof(value) + 1);
  }
  TANDEM_PER_BUILD iterator insert(const_iterator position, size_type count, const T& value) {
    return insert_by(position, count, [&](storage& items, size_type more) { items.append_filled(more, value); });
  }
  template <class Input, if_iterator<Input> = 0>
  TANDEM_PER_BUILD iterator insert(const_iterator position, Input first, Input last) {
    return with_count(first, last, [&](auto start, size_type count) {
      return insert_by(position, count, [&](storage& items, size_type more) { items.append_copies(start, more); });
    });
  }
  TANDEM_PER_BUILD iterator insert(const_iterator position, std::initializer_list<T> list) {
    return insert(position, list.begin(), list.end());
  }

  /// Each `erase` returns the position that follows the erased items.
  TANDEM_PER_BUILD iterator erase(const_iterator position) { return erase(position, position + 1); }
  TANDEM_PER_BUILD iterator erase(const_iterator first, const_iterator last) {
    const size_type count = detail::checked_size(first, last);
    const pointer gap = data() + (first - cbegin());
    if (count == 0) return gap;
    typename storage::system policy;
    T* const start = tandem::raw_pointer_cast(gap);
    generic::copy(policy, start + count, tandem::raw_pointer_cast(data()) + size(), start);
    items_.truncate(size() - count);
    return gap;
  }

  /// Throws if the allocators differ and do not propagate on swap.
  void swap(vector_base& other) noexcept(traits::propagate_on_container_swap::value || traits::is_always_equal::value) {
    if constexpr (traits::propagate_on_container_swap::value) {
      items_.swap_allocators(other.items_);
    } else if constexpr (!traits::is_always_equal::value) {
      if (!shares_allocator(other)) throw allocator_mismatch_on_swap();
    }
    items_.swap_blocks(other.items_);
  }

 private:
  bool shares_allocator([[maybe_unused]] const vector_base& other) const {
    if constexpr (traits::is_always_equal::value) {
      return true;
    } else if constexpr (is_valid<inequality_t, Allocator>) {
      return !(items_.allocator() != other.items_.allocator());
    } else {
      return items_.allocator() == other.items_.allocator();
    }
  }

  /// Takes the items of `other`, and its allocator.
  TANDEM_PER_BUILD vector_base& adopt(vector_base other) {
    items_.swap_allocators(other.items_);
    items_.swap_blocks(other.items_);
    return *this;
  }

  /// Takes the items of `other`, or copies them if this allocator cannot free them.
  TANDEM_PER_BUILD void take(vector_base& other) {
    if constexpr (!traits::is_always_equal::value) {
      if (!shares_allocator(other)) return assign(other.begin(), other.end());
    }
    storage taken(std::move(other.items_));
    items_.swap_blocks(taken);
  }

  /// Calls `use(first, count)` on the range, or on a copy if it can be read only once.
  template <class Input, class Use>
  static auto with_count(Input first, Input last, Use use) {
    if constexpr (std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Input>>) {
      return use(first, detail::checked_size(first, last));
    } else {
      std::vector<T> items;
      for (; first != last; ++first) items.emplace_back(*first);
      return use(items.cbegin(), items.size());
    }
  }

  template <class Input>
  TANDEM_PER_BUILD void replace(Input first, size_type count) {
    storage fresh(items_.allocator(), count);
    fresh.append_copies(first, count);
    items_.swap_blocks(fresh);
  }

  template <class Input>
  TANDEM_PER_BUILD void overwrite(Input first, size_type count) {
    const size_type kept = count < size() ? count : size();
    const size_type old_size = size();
    items_.append_copies(tandem::next(first, kept), count - kept);
    try {
      tandem::copy_n(first, kept, data());
    } catch (...) {
      items_.truncate(old_size);
      throw;
    }
    items_.truncate(count);
  }

  TANDEM_PER_BUILD void reallocate(size_type new_capacity) {
    storage fresh(items_.allocator(), new_capacity);
    fresh.append_copies(std::as_const(*this).data(), size());
    items_.swap_blocks(fresh);
  }

  template <class Append>
  TANDEM_PER_BUILD void resize_by(size_type count, Append append) {
    count <= size() ? items_.truncate(count) : append_by(count - size(), append);
  }

  // In the following, `append(storage, count)` makes the new items. They may be copies of this vector's own.

  template <class Append>
  TANDEM_PER_BUILD void append_by(size_type count, Append append) {
    count > capacity() - size() ? insert_in_new_block(size(), count, append) : append(items_, count);
  }

  template <class Append>
  TANDEM_PER_BUILD iterator insert_by(const_iterator position, size_type count, Append append) {
    const size_type before = position - cbegin();
    if (before == size()) {
      append_by(count, append);
    } else if (count > capacity() - size()) {
      insert_in_new_block(before, count, append);
    } else if (count > 0) {
      // Items that cannot be assigned would have to be destroyed to move, and a copy that then threw would lose them.
      if constexpr (std::is_copy_assignable_v<T>) {
        insert_in_same_block(before, count, append);
      } else {
        insert_in_new_block(before, count, append);
      }
    }
    return begin() + before;
  }

  template <class Append>
  TANDEM_PER_BUILD void insert_in_new_block(size_type before, size_type count, Append append) {
    items_.check_room(size(), count);
    const size_type grown = detail::clamp(2 * capacity(), size() + count, max_size());
    storage fresh(items_.allocator(), size() + count > capacity() ? grown : capacity());
    fresh.append_copies(cbegin().base(), before);
    append(fresh, count);
    fresh.append_copies((cbegin() + before).base(), size() - before);
    items_.swap_blocks(fresh);
  }

  template <class Append>
  TANDEM_PER_BUILD void insert_in_same_block(size_type before, size_type count, Append append) {
    const size_type after = size() - before;
    storage rest(items_.allocator(), count + after);
    append(rest, count);
    rest.append_copies((cbegin() + before).base(), after);
    items_.append_copies(const_pointer(rest.data() + after), count);
    if constexpr (is_gpu_system<typename storage::system> || std::is_trivially_copyable_v<T>) {
      tandem::copy_n(rest.data(), after, data() + before);
    } else {
      // From the back, so that an item is in its new place before its old one is overwritten.
      for (size_type i = after; i-- > 0;) detail::item(data() + before + i) = std::move(detail::item(rest.data() + i));
    }
  }

  storage items_;
};

}  // namespace detail
TANDEM_NAMESPACE_END
