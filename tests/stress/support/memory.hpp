// How much of a GPU's memory is in use.
#pragma once

#include <tandem/execution/policy.hpp>

#include <catch2/catch_test_macros.hpp>

namespace stress {

inline constexpr std::int64_t mebibyte = 1 << 20;

#if TANDEM_HAS_GPU

inline std::int64_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE(TANDEM_RUNTIME(MemGetInfo)(&free, &total) == TANDEM_RUNTIME(Success));
  return static_cast<std::int64_t>(free);
}

/// What the library's pool has given out and not got back.
inline std::uint64_t pooled_bytes_in_use() {
  std::uint64_t bytes = 0;
  REQUIRE(TANDEM_RUNTIME(DeviceSynchronize)() == TANDEM_RUNTIME(Success));
  REQUIRE(TANDEM_RUNTIME(MemPoolGetAttribute)(tandem::detail::device::device_state::current().pool(),
                                              TANDEM_RUNTIME(MemPoolAttrUsedMemCurrent),
                                              &bytes) == TANDEM_RUNTIME(Success));
  return bytes;
}

#endif

}  // namespace stress
