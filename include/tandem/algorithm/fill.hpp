#pragma once

#include <tandem/backends/primitives/transform.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/execution/policy.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/counting_iterator.hpp>

#include <cstring>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Fills GPU memory without a kernel, and waits: clears it, or uploads one item and doubles what is filled.
template <class Policy, class T>
TANDEM_PER_BUILD void fill_bytes(execution_policy<Policy>& policy, T* first, index_t count, const T& value) {
  if (count == 0) return;
  const native_stream stream = detail::stream_of(policy);
  device::refuse_capture(stream);
  const slot<T> zero{};
  if (std::memcmp(static_cast<const void*>(tandem::addressof(value)), zero.bytes, sizeof(T)) == 0) {
    device::clear_bytes(first, count * sizeof(T), stream);
  } else {
    device::copy_and_wait(first, tandem::addressof(value), sizeof(T), stream);
    for (index_t done = 1; done < count; done *= 2) {
      device::copy_bytes(first + done, first, (done < count - done ? done : count - done) * sizeof(T), stream);
    }
  }
  device::wait(stream);
}

/// Whether this file fills by `fill_bytes`, for want of kernels. That waits, so it does not serve a policy that must
/// not.
template <class Policy, class Output>
inline constexpr bool fills_bytes =
    !TANDEM_CAN_LAUNCH && is_gpu_system<Policy> && !is_kind_of<Policy, execute_on_stream_nosync_base> &&
    is_contiguous_iterator_v<Output> && std::is_trivially_copyable_v<iterator_value_t<Output>>;

/// The type in which `T` travels to the items of `Output`: a number is converted, and a reference read, only once.
template <class Output, class T, bool IsWrapped = is_wrapped_reference<T>>
struct fill_value : std::conditional<std::is_arithmetic_v<T> && std::is_arithmetic_v<iterator_value_t<Output>> &&
                                         is_contiguous_iterator_v<Output>,
                                     iterator_value_t<Output>, T> {};
template <class Output, class T>
struct fill_value<Output, T, true> : fill_value<Output, typename T::value_type> {};

TANDEM_ANY_SPACE
template <class Policy, class Output, class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output fill_items([[maybe_unused]] execution_policy<Policy>& policy, Output first,
                                                      index_t size, const T& value) {
  if (size <= 0) return first;
  using held = typename fill_value<Output, T>::type;
  if constexpr (is_sequential_system<Policy>) {
    const auto& source = static_cast<std::conditional_t<std::is_same_v<held, T>, const T&, held>>(value);
    for (index_t i = 0; i < size; ++i, void(++first)) sequential::assign_at(first, source);
    return first;
  } else if constexpr (fills_bytes<Policy, Output>) {
    detail::fill_bytes(policy, tandem::unwrap_contiguous_iterator(first), size,
                       static_cast<iterator_value_t<Output>>(value));
    return first + size;
  } else {
    return primitive::transform(policy, index_iterator(0), index_iterator(size), first,
                                constant<held>{static_cast<held>(value)}, always{});
  }
}

}  // namespace detail

namespace detail::generic {

/// Assigns `value` to each of `count` items, and returns their end. A negative count is none.
TANDEM_ALGORITHM(fill_n, (Output, first, updated), (Size, count, count), (T, value, value))->Output {
  return detail::fill_items(policy, first, static_cast<index_t>(count), value);
}

/// Assigns `value` to each item.
TANDEM_ALGORITHM(fill, (Output, first, updated), (Output, last), (T, value, value))->void {
  detail::fill_items(policy, first, tandem::distance(first, last), value);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
