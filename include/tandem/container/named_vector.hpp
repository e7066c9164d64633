#pragma once

#include <tandem/container/vector_comparison.hpp>

/// Defines the class template `name`: a `vector_base` of its own type, with a default allocator.
/// Qualify that: for a template template argument, nvcc may look a default argument up in the user's namespace.
#define TANDEM_NAMED_VECTOR(name, default_allocator)                                                          \
  template <class T, class Allocator = default_allocator<T>>                                                  \
  class name : public detail::vector_base<T, Allocator> {                                                     \
    using base = detail::vector_base<T, Allocator>;                                                           \
                                                                                                              \
   public:                                                                                                    \
    using base::base;                                                                                         \
    name() = default;                                                                                         \
    TANDEM_PER_BUILD name(const name&) = default;                                                             \
    template <class = detail::this_build> /* GCC deduces T from a list only if the class itself takes one. */ \
    name(std::initializer_list<T> list) : base(list) {}                                                       \
    name(name&&) noexcept = default;                                                                          \
    TANDEM_PER_BUILD name(const base& other) : base(other) {}                                                 \
    TANDEM_PER_BUILD ~name() = default;                                                                       \
    TANDEM_PER_BUILD name& operator=(const name&) = default;                                                  \
    TANDEM_PER_BUILD name& operator=(name&&) = default; /* NOLINT(performance-noexcept-move-constructor) */   \
    template <class U, class OtherAllocator>                                                                  \
    TANDEM_PER_BUILD name& operator=(const detail::vector_base<U, OtherAllocator>& other) {                   \
      return base::operator=(other), *this;                                                                   \
    }                                                                                                         \
    template <class U, class OtherAllocator>                                                                  \
    TANDEM_PER_BUILD name& operator=(const std::vector<U, OtherAllocator>& other) {                           \
      return base::operator=(other), *this;                                                                   \
    }                                                                                                         \
    TANDEM_PER_BUILD name& operator=(std::initializer_list<T> list) { return base::operator=(list), *this; }  \
  };                                                                                                          \
  template <class T>                                                                                          \
  name(std::initializer_list<T>) -> name<T>;                                                                  \
  template <class T>                                                                                          \
  name(std::size_t, T) -> name<T>;                                                                            \
  template <class Input, detail::require<detail::is_iterator<Input>> = 0>                                     \
  name(Input, Input) -> name<iterator_value_t<Input>>;                                                        \
  template <class T, class Allocator>                                                                         \
  name(const detail::vector_base<T, Allocator>&) -> name<T>;                                                  \
  template <class T, class Allocator>                                                                         \
  name(const std::vector<T, Allocator>&) -> name<T>;                                                          \
  template <class T, class Allocator>                                                                         \
  void swap(name<T, Allocator>& a, name<T, Allocator>& b) noexcept(noexcept(a.swap(b))) {                     \
    a.swap(b);                                                                                                \
  }
