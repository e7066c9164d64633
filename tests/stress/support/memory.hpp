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

/// Whether the library's pool or cache has got back all that it gave out.
inline bool is_all_scratch_returned() {
  REQUIRE(TANDEM_RUNTIME(DeviceSynchronize)() == TANDEM_RUNTIME(Success));
  auto& state = tandem::detail::device::device_state::current();
  if (!state.uses_pool()) return !state.with_cache([](const auto& cache) { return cache.has_lent(); });
  std::uint64_t bytes = 0;
  REQUIRE(TANDEM_RUNTIME(MemPoolGetAttribute)(state.pool(), TANDEM_RUNTIME(MemPoolAttrUsedMemCurrent), &bytes) ==
          TANDEM_RUNTIME(Success));
  return bytes == 0;
}

#endif

}  // namespace stress
