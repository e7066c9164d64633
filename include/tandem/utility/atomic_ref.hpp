#pragma once

#include <tandem/utility/traits.hpp>

#include <cstring>

TANDEM_NAMESPACE_BEGIN

/// Relaxed atomic access to a number, from functors and kernels. It is atomic among the threads of one device, or among
/// those of the host. Each `fetch_` operation returns the value before it, and integers wrap.
template <class T>
class atomic_ref {
  static_assert(std::is_arithmetic_v<T> && std::is_same_v<T, std::remove_cv_t<T>> && (sizeof(T) == 4 || sizeof(T) == 8),
                "tandem::atomic_ref: the item must be a writable integer or float of 4 or 8 bytes");

 public:
  using value_type = T;

  TANDEM_HOST_DEVICE explicit atomic_ref(T& item) noexcept : item_(&item) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  TANDEM_HOST_DEVICE T load() const noexcept {
#if defined(__NVCC__) && TANDEM_DEVICE_PASS
    return *static_cast<volatile T*>(item_);
#else
    T value;
    __atomic_load(item_, &value, __ATOMIC_RELAXED);
    return value;
#endif
  }

  TANDEM_HOST_DEVICE void store(T value) const noexcept { exchange(value); }

// A kernel has the GPU's function, on unsigned words, where the host has the compiler's.
#define TANDEM_ATOMIC(on_host, in_kernel, value)                                             \
  bits_as<T>(TANDEM_HOST_OR_KERNEL(on_host(words(), bits_as<word>(value), __ATOMIC_RELAXED), \
                                   in_kernel(words(), bits_as<word>(value))))

  TANDEM_HOST_DEVICE T exchange(T value) const noexcept {
    return TANDEM_ATOMIC(__atomic_exchange_n, atomicExch, value);
  }

  /// Stores `desired` if the item has the bits of `expected`. If not, returns false with the item in `expected`.
  TANDEM_HOST_DEVICE bool compare_exchange_strong(T& expected, T desired) const noexcept {
    const word hoped = bits_as<word>(expected);
    const word found = TANDEM_HOST_OR_KERNEL(__sync_val_compare_and_swap(words(), hoped, bits_as<word>(desired)),
                                             atomicCAS(words(), hoped, bits_as<word>(desired)));
    if (found != hoped) expected = bits_as<T>(found);
    return found == hoped;
  }

  TANDEM_HOST_DEVICE bool compare_exchange_weak(T& expected, T desired) const noexcept {
    return compare_exchange_strong(expected, desired);
  }

  TANDEM_HOST_DEVICE T fetch_add(T value) const noexcept {
    if constexpr (std::is_integral_v<T>) {
      return TANDEM_ATOMIC(__atomic_fetch_add, atomicAdd, value);
    } else {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
      return add_by_exchange(value);
#else
      return TANDEM_HOST_OR_KERNEL(add_by_exchange(value), atomicAdd(item_, value));
#endif
    }
  }

  TANDEM_HOST_DEVICE T fetch_sub(T value) const noexcept { return fetch_add(negated(value)); }
  TANDEM_HOST_DEVICE T fetch_and(T mask) const noexcept {
    return TANDEM_ATOMIC(__atomic_fetch_and, atomicAnd, integer(mask));
  }
  TANDEM_HOST_DEVICE T fetch_or(T mask) const noexcept {
    return TANDEM_ATOMIC(__atomic_fetch_or, atomicOr, integer(mask));
  }
  TANDEM_HOST_DEVICE T fetch_xor(T mask) const noexcept {
    return TANDEM_ATOMIC(__atomic_fetch_xor, atomicXor, integer(mask));
  }
#undef TANDEM_ATOMIC

  /// Any number beats NaN, and -0.0 is less than +0.0, so the order of the calls does not matter.
  TANDEM_HOST_DEVICE T fetch_min(T value) const noexcept { return fetch_extreme<true>(value); }
  TANDEM_HOST_DEVICE T fetch_max(T value) const noexcept { return fetch_extreme<false>(value); }

  // As the standard's, these return the new value, but for the postfix forms.
  TANDEM_HOST_DEVICE operator T() const noexcept { return load(); }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  TANDEM_HOST_DEVICE T operator=(T value) const noexcept { return store(value), value; }
  TANDEM_HOST_DEVICE T operator+=(T value) const noexcept { return sum(fetch_add(value), value); }
  TANDEM_HOST_DEVICE T operator-=(T value) const noexcept { return *this += negated(value); }
  TANDEM_HOST_DEVICE T operator&=(T mask) const noexcept { return fetch_and(mask) & mask; }
  TANDEM_HOST_DEVICE T operator|=(T mask) const noexcept { return fetch_or(mask) | mask; }
  TANDEM_HOST_DEVICE T operator^=(T mask) const noexcept { return fetch_xor(mask) ^ mask; }
  TANDEM_HOST_DEVICE T operator++() const noexcept { return *this += 1; }
  TANDEM_HOST_DEVICE T operator--() const noexcept { return *this -= 1; }
  TANDEM_HOST_DEVICE T operator++(int) const noexcept { return fetch_add(1); }
  TANDEM_HOST_DEVICE T operator--(int) const noexcept { return fetch_sub(1); }

 private:
  using word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
  using wrapping = std::conditional_t<std::is_integral_v<T>, word, T>;

  template <class To, class From>
  TANDEM_HOST_DEVICE static To bits_as(From from) {
    To to;
    memcpy(&to, &from, sizeof(To));
    return to;
  }

  TANDEM_HOST_DEVICE word* words() const { return reinterpret_cast<word*>(item_); }
  TANDEM_HOST_DEVICE static T sum(T a, T b) { return static_cast<T>(wrapping(a) + wrapping(b)); }
  TANDEM_HOST_DEVICE static T negated(T value) { return static_cast<T>(-wrapping(value)); }

  TANDEM_HOST_DEVICE static T integer(T mask) {
    static_assert(std::is_integral_v<T>, "tandem::atomic_ref: bitwise operations need an integer");
    return mask;
  }

  TANDEM_HOST_DEVICE T add_by_exchange(T value) const {
    T old = load();
    while (!compare_exchange_weak(old, old + value)) {
    }
    return old;
  }

  template <bool Least>
  TANDEM_HOST_DEVICE static bool beats(T value, T old) {
    if constexpr (std::is_floating_point_v<T>) {
      if (old != old) return value == value;  // NOLINT(misc-redundant-expression)
      if (value == old)
        return Least ? bits_as<word>(value) > bits_as<word>(old) : bits_as<word>(value) < bits_as<word>(old);
    }
    return Least ? value < old : old < value;
  }

  template <bool Least>
  TANDEM_HOST_DEVICE T extreme_by_exchange(T value) const {
    T old = load();
    while (beats<Least>(value, old) && !compare_exchange_weak(old, value)) {
    }
    return old;
  }

  /// Not every GPU's runtime has a function for floats, or for signed integers of 8 bytes.
  template <bool Least>
  TANDEM_HOST_DEVICE T fetch_extreme(T value) const {
    if constexpr (std::is_unsigned_v<T> || std::is_same_v<T, int>) {
      using native = std::conditional_t<std::is_unsigned_v<T>, word, int>;
      [[maybe_unused]] auto* const address = reinterpret_cast<native*>(item_);
      return TANDEM_HOST_OR_KERNEL(extreme_by_exchange<Least>(value),
                                   Least ? atomicMin(address, native{value}) : atomicMax(address, native{value}));
    } else {
      return extreme_by_exchange<Least>(value);
    }
  }

  T* item_;
};

TANDEM_NAMESPACE_END
