#pragma once

#include <tandem/utility/traits.hpp>

#include <new>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Room for one T, which needs no default constructor. It is copied as bytes and never destroys what it holds.
template <class T>
struct slot {
  // Without `words`, a GPU compiler gives each byte a register of its own.
  using word = std::conditional_t<std::is_arithmetic_v<T>, std::remove_cv_t<T>, unsigned_of_size<alignof(T)>>;
  union {
    alignas(T) word words[sizeof(T) / sizeof(word)];
    unsigned char bytes[sizeof(T)];
  };

  template <class Source>
  TANDEM_HOST_DEVICE void set(Source&& source) {
    ::new (static_cast<void*>(bytes)) T(std::forward<Source>(source));
  }
  TANDEM_HOST_DEVICE T& get() { return *static_cast<T*>(static_cast<void*>(bytes)); }
  TANDEM_HOST_DEVICE const T& get() const { return *static_cast<const T*>(static_cast<const void*>(bytes)); }
};

}  // namespace detail
TANDEM_NAMESPACE_END
