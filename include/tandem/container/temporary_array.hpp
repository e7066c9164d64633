#pragma once

#include <tandem/algorithm/uninitialized.hpp>
#include <tandem/iterator/retag.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Owns items in a policy's scratch, on the host or in a kernel. The policy must outlive it.
template <class T, class Policy>
class TANDEM_PER_BUILD temporary_array {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using pointer = tandem::pointer<T, Policy>;
  using iterator = pointer;
  using const_iterator = tandem::pointer<const T, Policy>;
  using reference = typename pointer::reference;
  using difference_type = std::ptrdiff_t;

  /// `count` items to assign to. They are left uninitialised if they are trivially copyable.
  TANDEM_HOST_DEVICE temporary_array(execution_policy<Policy>& policy, index_t count = 0)
      : policy_(policy), size_(count), room_(policy, count) {
    prepare_items(count);
  }

  /// Room for `count` items, which the caller must construct.
  TANDEM_HOST_DEVICE temporary_array(int, execution_policy<Policy>& policy, index_t count)
      : policy_(policy), size_(count), room_(policy, count) {}

  /// Copies of the items of a range.
  TANDEM_ANY_SPACE
  template <class Input, require<is_iterator<Input>> = 0>
  TANDEM_HOST_DEVICE temporary_array(execution_policy<Policy>& policy, Input first, index_t count)
      : policy_(policy), size_(count), room_(policy, count) {
    generic::uninitialized_copy_n(policy, first, count, room_.data());
  }
  TANDEM_ANY_SPACE
  template <class Input, require<is_iterator<Input>> = 0>
  TANDEM_HOST_DEVICE temporary_array(execution_policy<Policy>& policy, Input first, Input last)
      : temporary_array(policy, first, detail::checked_size(first, last)) {}

  /// The same, for a range in the memory of `source`.
  template <class Source, class Input>
  temporary_array(execution_policy<Policy>& policy, execution_policy<Source>& source, Input first, index_t count)
      : policy_(policy), size_(count), room_(policy, count) {
    uninitialized_copy_n(source, first, count, begin());
  }
  template <class Source, class Input>
  temporary_array(execution_policy<Policy>& policy, execution_policy<Source>& source, Input first, Input last)
      : temporary_array(policy, source, first, detail::checked_size(first, last)) {}

  TANDEM_HOST_DEVICE ~temporary_array() { detail::destroy_n_quietly(policy_, room_.data(), size_); }

  TANDEM_HOST_DEVICE size_type size() const { return size_; }
  TANDEM_HOST_DEVICE pointer data() const { return pointer(room_.data()); }
  TANDEM_HOST_DEVICE iterator begin() const { return data(); }
  TANDEM_HOST_DEVICE iterator end() const { return data() + size_; }
  TANDEM_HOST_DEVICE reference operator[](index_t position) const { return data()[position]; }

  /// Drops the items, and takes `count` new ones to assign to.
  void allocate(index_t count) {
    scratch_buffer<T, Policy> fresh(policy_, count);
    detail::destroy_n(policy_, room_.data(), std::exchange(size_, 0));
    room_.swap(fresh);
    prepare_items(count);
    size_ = count;
  }

  /// These construct items of the array, from `out` on.
  template <class Source, class Input>
  iterator uninitialized_copy_n([[maybe_unused]] execution_policy<Source>& source, Input first, index_t count,
                                iterator out) {
    if (is_gpu_system<Source> && detail::stream_of(source) != detail::stream_of(policy_)) {
      device::wait(detail::stream_of(source));
    }
    if constexpr (is_gpu_system<Source> == is_gpu_system<Policy>) {
      return iterator(generic::uninitialized_copy_n(policy_, first, count, out.get()));
    } else {
      if constexpr (is_gpu_system<Policy>) device::wait(detail::stream_of(policy_));
      return tandem::uninitialized_copy_n(tagged_iterator<Input, Source>(first), count, out);
    }
  }
  template <class Source, class Input>
  iterator uninitialized_copy(execution_policy<Source>& source, Input first, Input last, iterator out) {
    return uninitialized_copy_n(source, first, detail::checked_size(first, last), out);
  }
  TANDEM_HOST_DEVICE void uninitialized_fill_n(iterator out, index_t count, const T& value) {
    generic::uninitialized_fill_n(policy_, out.get(), count, value);
  }

 private:
  TANDEM_HOST_DEVICE void prepare_items([[maybe_unused]] index_t count) {
    constexpr bool needs_construction = !std::is_trivially_copyable_v<T> &&
                                        (std::is_default_constructible_v<T> || !std::is_trivially_destructible_v<T>);
    if constexpr (needs_construction) detail::value_construct_n(policy_, room_.data(), count);
  }

  execution_policy<Policy>& policy_;
  index_t size_;
  scratch_buffer<T, Policy> room_;
};

}  // namespace detail
TANDEM_NAMESPACE_END
