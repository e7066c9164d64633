#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The same item, rounded: a compiler cannot fuse the multiplication that made it into the addition that takes it, as
/// each vendor's does in its own places. It must not know that `zero` is zero. No byte changes, so any type will do.
TANDEM_ANY_SPACE
template <class T>
TANDEM_HOST_DEVICE T unfused(T item, [[maybe_unused]] unsigned zero) {
  if constexpr (!std::is_integral_v<T>) {
    unsigned_of_size<alignof(T)> words[sizeof(T) / sizeof(unsigned_of_size<alignof(T)>)];
    __builtin_memcpy(words, static_cast<const void*>(tandem::addressof(item)), sizeof(T));
    for (auto& word : words) word ^= zero;
    __builtin_memcpy(static_cast<void*>(tandem::addressof(item)), words, sizeof(T));
  }
  return item;
}

}  // namespace detail
TANDEM_NAMESPACE_END
