// Equality between vectors of any systems, and with std::vector.
#pragma once

#include <tandem/backends/primitives/find.hpp>
#include <tandem/container/vector_base.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class A, class B>
struct differs_at {
  A a;
  B b;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE bool operator()(index_t position) const { return !equal_to<>{}(a[position], b[position]); }
};

/// Calls `use` with an iterator through which the host reads the `count` items at `first`.
template <class Iterator, class Use>
TANDEM_PER_BUILD bool use_on_host(Iterator first, [[maybe_unused]] index_t count, Use use) {
  if constexpr (is_gpu_system<iterator_system_t<Iterator>>) {
    using item = iterator_value_t<Iterator>;
    device_system_tag gpu;
    const std::unique_ptr<slot<item>[]> bytes(new slot<item>[count]);
    const item* end = detail::relocate<false, true>(gpu, first, count, reinterpret_cast<item*>(bytes.get()));
    return use(end - count);
  } else {
    return use(tandem::try_unwrap_contiguous_iterator(first));
  }
}

template <class Policy, class A, class B>
TANDEM_PER_BUILD bool items_equal(Policy policy, A a, B b, index_t count) {
  const index_iterator last(count);
  return primitive::find(policy, index_iterator(0), last, differs_at<A, B>{a, b}) == last;
}

template <class A, class B>
TANDEM_PER_BUILD bool vectors_equal(const A& a, const B& b) {
  const auto count = static_cast<index_t>(a.size());
  if (a.size() != b.size()) return false;
  using system = common_system_t<iterator_system_t<typename A::iterator>, iterator_system_t<typename B::iterator>>;
  if constexpr (is_device_system<system> && (TANDEM_CAN_LAUNCH || !TANDEM_HAS_GPU)) {
    return detail::items_equal(system{}, tandem::raw_pointer_cast(a.data()), tandem::raw_pointer_cast(b.data()), count);
  } else {
    return detail::use_on_host(a.begin(), count, [&](auto left) {
      return detail::use_on_host(
          b.begin(), count, [&](auto right) { return detail::items_equal(host_system_tag{}, left, right, count); });
    });
  }
}

#define TANDEM_VECTOR_EQUALITY(left, right)                                     \
  template <class T, class A, class U, class B>                                 \
  TANDEM_PER_BUILD bool operator==(const left<T, A>& a, const right<U, B>& b) { \
    return detail::vectors_equal(a, b);                                         \
  }                                                                             \
  template <class T, class A, class U, class B>                                 \
  TANDEM_PER_BUILD bool operator!=(const left<T, A>& a, const right<U, B>& b) { \
    return !detail::vectors_equal(a, b);                                        \
  }
TANDEM_VECTOR_EQUALITY(vector_base, vector_base)
TANDEM_VECTOR_EQUALITY(vector_base, std::vector)
TANDEM_VECTOR_EQUALITY(std::vector, vector_base)
#undef TANDEM_VECTOR_EQUALITY

}  // namespace detail
TANDEM_NAMESPACE_END
