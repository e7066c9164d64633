// Atomics and fences. Those with which a kernel polls memory also let the awaited block run.
#pragma once

#include <mutex>
#include <type_traits>

namespace hip_simulator::detail {

/// Notes that the calling thread may be in a spin loop, and gives way if it keeps calling.
void poll();

/// The types for which HIP has atomics. As a parameter's type, it leaves deduction to the address.
template <class T>
using AtomicInteger = std::enable_if_t<std::is_same_v<T, int> || std::is_same_v<T, unsigned> ||
                                           std::is_same_v<T, unsigned long> || std::is_same_v<T, unsigned long long>,
                                       T>;

/// Atomically replaces `*address` by `update(*address)`, and returns the old value.
template <class T, class Update>
T fetch_update(T* address, Update update) {
  T old, updated;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  do {
    updated = update(old);
  } while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
  return old;
}

/// Not every CPU has atomics of 128 bits.
inline std::mutex wide_atomics;

inline __uint128_t load_wide(const __uint128_t* address) {
  poll();
  const std::lock_guard lock(wide_atomics);
  return *address;
}

inline void store_wide(__uint128_t* address, __uint128_t value) {
  const std::lock_guard lock(wide_atomics);
  *address = value;
}

}  // namespace hip_simulator::detail

#define __hip_atomic_load(address, order, scope) \
  (::hip_simulator::detail::poll(), __atomic_load_n(address, __ATOMIC_SEQ_CST))
#define __hip_atomic_store(address, value, order, scope) __atomic_store_n(address, value, __ATOMIC_SEQ_CST)

inline void __builtin_amdgcn_fence(int /*order*/, const char* /*scope*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void __builtin_amdgcn_s_waitcnt(int /*counters*/) {}

inline void __threadfence_block() { hip_simulator::detail::poll(); }

inline void __threadfence() {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  hip_simulator::detail::poll();
}

inline void __threadfence_system() { __threadfence(); }

// rocPRIM declares this one itself, with C linkage.
extern "C" inline void __builtin_amdgcn_s_sleep(int) { hip_simulator::detail::poll(); }

template <class T>
T atomicAdd(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  if (value == 0) hip_simulator::detail::poll();
  return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
}

inline float atomicAdd(float* address, float value) {
  return hip_simulator::detail::fetch_update(address, [value](float old) { return old + value; });
}

inline double atomicAdd(double* address, double value) {
  return hip_simulator::detail::fetch_update(address, [value](double old) { return old + value; });
}

template <class T>
T atomicSub(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  return __atomic_fetch_sub(address, value, __ATOMIC_SEQ_CST);
}

template <class T>
T atomicAnd(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  return __atomic_fetch_and(address, value, __ATOMIC_SEQ_CST);
}

template <class T>
T atomicOr(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  if (value == 0) hip_simulator::detail::poll();
  return __atomic_fetch_or(address, value, __ATOMIC_SEQ_CST);
}

template <class T>
T atomicXor(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  if (value == 0) hip_simulator::detail::poll();
  return __atomic_fetch_xor(address, value, __ATOMIC_SEQ_CST);
}

template <class T>
T atomicMin(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  return hip_simulator::detail::fetch_update(address, [value](T old) { return value < old ? value : old; });
}

template <class T>
T atomicMax(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  return hip_simulator::detail::fetch_update(address, [value](T old) { return old < value ? value : old; });
}

template <class T>
T atomicExch(T* address, hip_simulator::detail::AtomicInteger<T> value) {
  return __atomic_exchange_n(address, value, __ATOMIC_SEQ_CST);
}

template <class T>
T atomicCAS(T* address, hip_simulator::detail::AtomicInteger<T> expected,
            hip_simulator::detail::AtomicInteger<T> value) {
  if (!__atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    hip_simulator::detail::poll();
  }
  return expected;
}

inline unsigned atomicInc(unsigned* address, unsigned limit) {
  return hip_simulator::detail::fetch_update(address, [limit](unsigned old) { return old >= limit ? 0 : old + 1; });
}
