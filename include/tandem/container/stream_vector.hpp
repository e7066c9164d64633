#pragma once

#include <tandem/container/vector_base.hpp>
#include <tandem/execution/event.hpp>
#include <tandem/iterator/device_ptr.hpp>

TANDEM_NAMESPACE_BEGIN

/// A vector in device memory, whose members are enqueued on one stream, which must outlive it. Only those that reach an
/// item from the host, or copy a range of the host's, wait. Its iterators are plain ones, which know no stream.
template <class T>
class stream_vector {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;
  using iterator = detail::normal_iterator<pointer>;
  using const_iterator = detail::normal_iterator<const_pointer>;

  TANDEM_PER_BUILD explicit stream_vector(native_stream on) : stream_(detail::device::by_name(on)) {}
  TANDEM_PER_BUILD stream_vector(native_stream on, size_type count) : stream_vector(on) { resize(count); }
  TANDEM_PER_BUILD stream_vector(native_stream on, size_type count, const T& value) : stream_vector(on) {
    resize(count, value);
  }
  TANDEM_PER_BUILD stream_vector(native_stream on, size_type count, no_init_t) : stream_vector(on) {
    resize(count, no_init);
  }
  template <class Input, detail::require<detail::is_iterator<Input>> = 0>
  TANDEM_PER_BUILD stream_vector(native_stream on, Input first, Input last) : stream_vector(on) {
    assign(first, last);
  }

  /// A copy, on the same stream.
  TANDEM_PER_BUILD stream_vector(const stream_vector& other)
      : stream_vector(other.stream_, other.begin(), other.end()) {}
  stream_vector(stream_vector&& other) noexcept : stream_(other.stream_) { swap(other); }

  /// Keeps its stream. If `other` has another, the copy takes its place in the order of both.
  TANDEM_PER_BUILD stream_vector& operator=(const stream_vector& other) {
    if (this == &other) return *this;
    order(other.stream_, stream_);
    assign(other.begin(), other.end());
    order(stream_, other.stream_);
    return *this;
  }

  /// Takes the stream of `other` with its items, as `swap` does.
  TANDEM_PER_BUILD stream_vector& operator=(stream_vector&& other) noexcept {
    stream_vector(std::move(other)).swap(*this);
    return *this;
  }

  TANDEM_PER_BUILD ~stream_vector() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      [[maybe_unused]] const detail::device::owner_scope owner(block_);
      auto on = policy();
      detail::destroy_n_quietly(on, items(), size_);
    }
    detail::device::free_scratch(block_, stream_, /*then_wait=*/false);
  }

  native_stream stream() const { return stream_; }
  size_type size() const { return size_; }
  size_type capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }

  pointer data() { return pointer(items()); }
  const_pointer data() const { return const_pointer(items()); }
  iterator begin() { return data(); }
  iterator end() { return data() + size_; }
  const_iterator begin() const { return data(); }
  const_iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }

  /// These wait for the stream. Use the reference before you enqueue more work on the item.
  TANDEM_PER_BUILD reference operator[](size_type position) { return wait(), data()[position]; }
  TANDEM_PER_BUILD const_reference operator[](size_type position) const { return wait(), data()[position]; }
  TANDEM_PER_BUILD reference front() { return (*this)[0]; }
  TANDEM_PER_BUILD const_reference front() const { return (*this)[0]; }
  TANDEM_PER_BUILD reference back() { return (*this)[size_ - 1]; }
  TANDEM_PER_BUILD const_reference back() const { return (*this)[size_ - 1]; }

  /// Items move only when they outgrow the capacity. A failed allocation changes nothing.
  TANDEM_PER_BUILD void reserve(size_type count) {
    if (count <= capacity_) return;
    stream_vector larger = with_room(count);
    larger.assign(cbegin(), cend());
    swap(larger);
  }

  TANDEM_PER_BUILD void resize(size_type count) {
    resize_by(count, [&](auto on, size_type more) {
      if constexpr (std::is_arithmetic_v<T>) {
        detail::device::clear_bytes(items() + size_, more * sizeof(T), stream_);
      } else {
        detail::value_construct_n(on, items() + size_, more);
      }
    });
  }
  TANDEM_PER_BUILD void resize(size_type count, const T& value) {
    resize_by(count, [&](auto on, size_type more) { tandem::uninitialized_fill_n(on, end(), more, value); });
  }
  TANDEM_PER_BUILD void resize(size_type count, no_init_t) {
    static_assert(std::is_trivially_default_constructible_v<T>,
                  "tandem::no_init: the items' default constructor is not trivial");
    resize_by(count, [](auto, size_type) {});
  }
  TANDEM_PER_BUILD void clear() { truncate(0); }

  TANDEM_PER_BUILD void assign(size_type count, const T& value) {
    refill(count, [&](stream_vector& empty) { empty.resize(count, value); });
  }

  /// The range must not be the vector's own. As for a `device_vector`, plain pointers are the host's.
  template <class Input, detail::require<detail::is_iterator<Input>> = 0>
  TANDEM_PER_BUILD void assign(Input first, Input last) {
    static_assert(std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Input>>,
                  "tandem::stream_vector: the range can be read only once; copy it to a host_vector first");
    const size_type count = detail::checked_size(first, last);
    constexpr bool is_hosts = !detail::is_device_system<detail::selected_system_t<iterator_system_t<Input>>>;
    if constexpr (is_hosts) detail::device::refuse_capture(stream_);
    refill(count, [&](stream_vector& empty) {
      if constexpr (is_hosts) {
        wait();
        tandem::uninitialized_copy(first, last, empty.begin());
      } else {
        tandem::uninitialized_copy(policy(), first, last, empty.begin());
      }
      empty.size_ = count;
    });
  }

  void swap(stream_vector& other) noexcept {
    std::swap(stream_, other.stream_);
    std::swap(block_, other.block_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }
  friend void swap(stream_vector& a, stream_vector& b) noexcept { a.swap(b); }

 private:
  auto policy() const { return tandem::device_nosync.on(stream_); }
  T* items() const { return static_cast<T*>(detail::align_up(block_, alignof(T))); }

  TANDEM_PER_BUILD void wait() const {
    detail::device::refuse_capture(stream_);
    detail::device::wait(stream_);
  }

  TANDEM_PER_BUILD static void order(native_stream earlier, native_stream later) {
    if (earlier == later) return;
    event done;
    done.record(earlier);
    done.order_before(later);
  }

  TANDEM_PER_BUILD stream_vector with_room(size_type count) const {
    stream_vector roomy(stream_);
    const size_type bytes = detail::bytes_of<T>(count) + detail::padding_for(alignof(T));
    roomy.block_ = detail::device::allocate_scratch(bytes, stream_);
    roomy.capacity_ = count;
    return roomy;
  }

  TANDEM_PER_BUILD void truncate(size_type count) {
    auto on = policy();
    const size_type dropped = std::exchange(size_, count) - count;
    detail::destroy_n(on, items() + count, dropped);
  }

  template <class Construct>
  TANDEM_PER_BUILD void resize_by(size_type count, Construct construct) {
    if (count <= size_) return truncate(count);
    if (count > capacity_) reserve(count > 2 * size_ ? count : 2 * size_);
    construct(policy(), count - size_);
    size_ = count;
  }

  /// Calls `fill(vector)` on one that is empty and has room for `count` items, and keeps what that leaves.
  template <class Fill>
  TANDEM_PER_BUILD void refill(size_type count, Fill fill) {
    if (count <= capacity_) return clear(), fill(*this);
    stream_vector larger = with_room(count);
    fill(larger);
    swap(larger);
  }

  native_stream stream_;
  void* block_ = nullptr;
  size_type size_ = 0;
  size_type capacity_ = 0;
};

TANDEM_NAMESPACE_END
