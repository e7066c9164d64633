// Thrust's undocumented forms of `destroy` and its kin. They run in the calling thread, and most may take an allocator.
#pragma once

#include <tandem/container/allocate_unique.hpp>

TANDEM_NAMESPACE_BEGIN

TANDEM_ANY_SPACE
template <class T>
TANDEM_HOST_DEVICE void destroy_at(T* item) {
  item->~T();
}
template <class Allocator, class T>
void destroy_at(const Allocator& allocator, T* item) {
  detail::rebound_allocator_t<T, Allocator> rebound(allocator);
  std::allocator_traits<decltype(rebound)>::destroy(rebound, item);
}

template <class Forward, class Size>
TANDEM_HOST_DEVICE Forward destroy_n(Forward first, Size count) {
  for (; count > 0; --count, void(++first)) tandem::destroy_at(tandem::addressof(*first));
  return first;
}
template <class Allocator, class Forward, class Size>
Forward destroy_n(const Allocator& allocator, Forward first, Size count) {
  for (; count > 0; --count, void(++first)) tandem::destroy_at(allocator, tandem::addressof(*first));
  return first;
}

template <class Forward>
TANDEM_HOST_DEVICE Forward destroy(Forward first, Forward last) {
  return tandem::destroy_n(first, tandem::distance(first, last));
}
template <class Allocator, class Forward>
Forward destroy(const Allocator& allocator, Forward first, Forward last) {
  return tandem::destroy_n(allocator, first, tandem::distance(first, last));
}

/// Constructs each of `count` items from `args`. If one throws, those before it are destroyed.
template <class Allocator, class Forward, class Size, class... Args>
void uninitialized_construct_n_with_allocator(const Allocator& allocator, Forward first, Size count,
                                              const Args&... args) {
  detail::rebound_allocator_t<iterator_value_t<Forward>, Allocator> rebound(allocator);
  Size done = 0;
  try {
    for (Forward at = first; done < count; ++done, void(++at)) {
      std::allocator_traits<decltype(rebound)>::construct(rebound, tandem::addressof(*at), args...);
    }
  } catch (...) {
    tandem::destroy_n(rebound, first, done);
    throw;
  }
}
template <class Allocator, class Forward, class... Args>
void uninitialized_construct_with_allocator(const Allocator& allocator, Forward first, Forward last,
                                            const Args&... args) {
  tandem::uninitialized_construct_n_with_allocator(allocator, first, tandem::distance(first, last), args...);
}
template <class Forward, class Size, class... Args>
void uninitialized_construct_n(Forward first, Size count, const Args&... args) {
  tandem::uninitialized_construct_n_with_allocator(std::allocator<char>(), first, count, args...);
}
template <class Forward, class... Args>
void uninitialized_construct(Forward first, Forward last, const Args&... args) {
  tandem::uninitialized_construct_with_allocator(std::allocator<char>(), first, last, args...);
}

namespace detail {

/// These two run in the allocator's system.
template <class Allocator, class Pointer, class Size>
TANDEM_PER_BUILD void destroy_range(Allocator& allocator, Pointer first, Size count) {
  item_lifetimes<iterator_value_t<Pointer>, Allocator>::destroy(allocator, first, count);
}
template <class Allocator, class Pointer, class Size>
TANDEM_PER_BUILD void value_initialize_range(Allocator& allocator, Pointer first, Size count) {
  using lifetimes = item_lifetimes<iterator_value_t<Pointer>, Allocator>;
  auto construct = lifetimes::template constructor<>(allocator);
  auto destroy = lifetimes::destructor(allocator);
  typename lifetimes::system policy;
  detail::construct_n(policy,
                      constructing_iterator<Pointer, decltype(construct), decltype(destroy)>(first, construct, destroy),
                      count, no_arguments{});
}

}  // namespace detail

/// A deleter that names the pointer type of a `std::unique_ptr`.
template <class Pointer, class Function>
struct tagged_deleter : Function {
  using pointer = Pointer;
  tagged_deleter(Function&& function) : Function(std::move(function)) {}
};

template <class Pointer, class Function>
tagged_deleter<Pointer, Function> make_tagged_deleter(Function function) {
  return std::move(function);
}

TANDEM_NAMESPACE_END
