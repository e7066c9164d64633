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
    constexpr bool needs_construction = !std::is_trivially_copyable_v<T> &&
                                        (std::is_default_constructible_v<T> || !std::is_trivially_destructible_v<T>);
    if constexpr (needs_construction) detail::value_construct_n(policy, room_.data(), count);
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
    if constexpr (is_gpu_system<Source>) device::wait(detail::stream_of(source));
    if constexpr (is_gpu_system<Source> == is_gpu_system<Policy>) {
      generic::uninitialized_copy_n(policy, first, count, room_.data());
    } else {
      if constexpr (is_gpu_system<Policy>) device::wait(detail::stream_of(policy));
      tandem::uninitialized_copy_n(tagged_iterator<Input, Source>(first), count, data());
    }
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

 private:
  execution_policy<Policy>& policy_;
  index_t size_;
  scratch_buffer<T, Policy> room_;
};

}  // namespace detail
TANDEM_NAMESPACE_END
