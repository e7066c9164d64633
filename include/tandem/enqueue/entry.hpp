// The entry points of the calls that never wait.
//
// `enqueue::NAME` takes the arguments of NAME and one more iterator, after the last of the others, through which it
// writes its result. An iterator that NAME would return is written as its position in its range.
#pragma once

#include <tandem/entry/declare.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Presents a policy's own scratch as an allocator.
template <class Policy>
struct scratch_of {
  using value_type = char;
  Policy* policy;

  char* allocate(std::size_t bytes) const { return tandem::get_temporary_buffer<char>(*policy, bytes).first.get(); }
  void deallocate(char* block, std::size_t bytes) const {
    tandem::return_temporary_buffer(*policy, pointer<char, Policy>(block), bytes);
  }
};

/// A policy with the stream, the scratch and the order of `policy`, which never waits for a GPU.
template <class Policy>
TANDEM_PER_BUILD decltype(auto) without_waiting(Policy& policy) {
  if constexpr (!is_gpu_system<Policy>) {
    return policy;
  } else {
    using nosync = std::conditional_t<is_reproducible<Policy>, decltype(reproducible_nosync), decltype(device_nosync)>;
    if constexpr (has_own_scratch<Policy>) {
      return nosync{}(scratch_of<Policy>{&policy}).on(detail::stream_of(policy));
    } else {
      return nosync{}.on(detail::stream_of(policy));
    }
  }
}

template <class Output, class Function>
struct write_through {
  Output result;
  Function function;
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE void operator()(index_t, const T& value) const {
    detail::item(result) = function(value);
  }
};

/// An output for one value, which sets `*result = function(value)`.
template <class Output, class Function>
auto through(Function function, Output result) {
  return tandem::make_tabulate_output_iterator(write_through<Output, Function>{result, function});
}

}  // namespace detail
TANDEM_NAMESPACE_END

/// Declares `enqueue::name`, which is defined in `detail::enqueued` on a policy that does not wait. Without a policy,
/// the iterators among its first `leading` arguments pick the system.
#define TANDEM_ENQUEUE(name, leading)                                                                             \
  TANDEM_DESCRIBE(enqueued_##name, "enqueue::" #name, detail::enqueued::name)                                     \
  namespace enqueue {                                                                                             \
  template <class Policy, class... Args>                                                                          \
  TANDEM_PER_BUILD void name(const detail::execution_policy_base<Policy>& policy, Args... args) {                 \
    auto&& unwaited = detail::without_waiting(detail::derived_cast(detail::strip_const(policy)));                 \
    detail::algorithm_scope<Policy> scope("enqueue::" #name, policy, args...);                                    \
    scope.forbid_waiting(args...);                                                                                \
    scope.check_range("enqueue::" #name, std::move(args)...);                                                     \
    TANDEM_RUN(enqueued_##name, detail::enqueued::name(unwaited, args...))                                        \
  }                                                                                                               \
  template <class First, class... Args, detail::require<detail::is_iterator<First>> = 0>                          \
  TANDEM_PER_BUILD void name(First first, Args... args) {                                                         \
    using system = detail::system_of_arguments<(leading), First, Args...>;                                        \
    static_assert(!detail::is_cross_system<system>,                                                               \
                  "tandem::enqueue::" #name                                                                       \
                  ": host and device iterators cannot be mixed; pass a policy if the device can reach them all"); \
    enqueue::name(system{}, first, args...);                                                                      \
  }                                                                                                               \
  }
