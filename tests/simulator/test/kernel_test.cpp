#include <hip/hip_runtime.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <hip_simulator.hpp>
#include <numeric>
#include <thread>
#include <vector>

namespace {

using Values = std::vector<std::int64_t>;

constexpr int threads = 2 * warpSize;
constexpr auto poisoned_int = static_cast<int>(0x01010101U * hip_simulator::poison);

template <class Body>
__global__ void store_results(Body body, std::int64_t* results) {
  const auto thread = static_cast<int>(threadIdx.x);
  results[blockIdx.x * blockDim.x + threadIdx.x] = static_cast<std::int64_t>(body(thread));
}

/// What `body(thread)` returns in each thread of a grid.
template <class Body>
Values run(Body body, unsigned blocks = 1, unsigned block_size = threads) {
  Values results(std::size_t{blocks} * block_size);
  hipLaunchKernelGGL(store_results, blocks, block_size, 0, nullptr, body, results.data());
  hipStreamSynchronize(nullptr);
  return results;
}

template <class Formula>
Values expect(Formula formula, int count = threads) {
  Values values;
  for (int thread = 0; thread < count; ++thread) values.push_back(static_cast<std::int64_t>(formula(thread)));
  return values;
}

__global__ void count_visits(int* visits) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  atomicAdd(&visits[block * blockDim.x * blockDim.y * blockDim.z + thread], 1);
}

}  // namespace

TEST_CASE("each thread of a grid runs once") {
  std::vector<int> visits(std::size_t{4} * 3 * 2 * 7 * 5 * 3);
  hipLaunchKernelGGL(count_visits, dim3(4, 3, 2), dim3(7, 5, 3), 0, nullptr, visits.data());
  hipStreamSynchronize(nullptr);
  CHECK(visits == std::vector<int>(visits.size(), 1));
}

TEST_CASE("in_kernel is true in kernels alone") {
  CHECK(run([](int) { return TANDEM_IN_KERNEL(); }, 8, 1) == Values(8, 1));
  CHECK_FALSE(TANDEM_IN_KERNEL());
}

TEST_CASE("each thread gets its own copy of the arguments") {
  CHECK(run([calls = 0](int) mutable { return ++calls; }) == Values(threads, 1));
}

TEST_CASE("shuffles stay within their width") {
  for (const int width : {4, 16, warpSize}) {
    CAPTURE(width);
    CHECK(run([=](int t) { return __shfl(t, width + 2, width); }) == expect([=](int t) { return t - t % width + 2; }));
    CHECK(run([=](int t) { return __shfl_up(t, 3, width); }) ==
          expect([=](int t) { return t % width < 3 ? t : t - 3; }));
    CHECK(run([=](int t) { return __shfl_down(t, 3, width); }) ==
          expect([=](int t) { return t % width + 3 < width ? t + 3 : t; }));
    CHECK(run([=](int t) { return __shfl_xor(t, 3, width); }) == expect([](int t) { return t ^ 3; }));
  }
}

TEST_CASE("shuffles carry 64 bits") {
  CHECK(run([](int t) { return __shfl_xor(0x1p40 + t, 1); }) == expect([](int t) { return 0x1p40 + (t ^ 1); }));
}

TEST_CASE("an inactive lane reads as poison") {
  CHECK(run([](int t) { return t % 2 == 0 ? __shfl(t, 1) : 0; }) ==
        expect([](int t) { return t % 2 == 0 ? poisoned_int : 0; }));
}

TEST_CASE("lanes reconverge after a shuffle that only some pairs make") {
  const auto results = run([](int t) {
    const int swapped = t % 4 < 2 ? __shfl_xor(t, 1) : t;
    return __shfl_xor(swapped, 2);
  });
  CHECK(results == expect([](int t) { return t % 4 < 2 ? t ^ 2 : t ^ 3; }));
}

TEST_CASE("DPP moves and swizzles read the lanes that their controls name") {
  const auto move = [](int control) {
    return run([=](int t) { return __builtin_amdgcn_mov_dpp(t, control, 0xF, 0xF, false); });
  };
  CHECK(move(0xB1) == expect([](int t) { return t ^ 1; }));
  CHECK(move(0x114) == expect([](int t) { return t % 16 < 4 ? poisoned_int : t - 4; }));
  CHECK(move(0x142) == expect([](int t) { return t % warpSize < 16 ? poisoned_int : t / 16 * 16 - 1; }));
  CHECK(move(0x143) == expect([](int t) { return t % warpSize < 32 ? poisoned_int : t / 64 * 64 + 31; }));
  CHECK(run([](int t) { return __builtin_amdgcn_ds_swizzle(t, 0x1E0); }) ==
        expect([](int t) { return t / 32 * 32 + 15; }));
}

TEST_CASE("ballots count the active lanes of one wavefront") {
  CHECK(run([](int t) { return __ballot(t == 1 || t == threads - 1); }) ==
        expect([](int t) { return t < warpSize ? 2ULL : 1ULL << (warpSize - 1); }));
  CHECK(run([](int t) { return t < 3 ? __ballot(1) : 7; }) == Values(threads, 7));
  CHECK(run([](int t) { return __any(t == 0); }) == expect([](int t) { return t < warpSize; }));
  CHECK(run([](int t) { return __all(t != 0); }) == expect([](int t) { return t >= warpSize; }));
  CHECK(run([](int) { return __mbcnt_hi(~0U, __mbcnt_lo(~0U, 0)); }) == expect([](int t) { return t % warpSize; }));
}

TEST_CASE("a barrier orders shared memory, which each block has to itself") {
  constexpr int size = 1024;
  const auto reverse = [](int t) {
    __shared__ unsigned shared[size];
    shared[t] = blockIdx.x * size + t;
    __syncthreads();
    return shared[size - 1 - t];
  };
  CHECK(run(reverse, 16, size) == expect([](int t) { return t ^ (size - 1); }, 16 * size));
}

TEST_CASE("barriers count the votes of threads that have not returned") {
  CHECK(run([](int t) { return t < 70 ? __syncthreads_count(t % 2) : 35; }, 1, 100) == Values(100, 35));
  const auto twice = [](int t) {
    const int first = __syncthreads_or(t == 5);
    return 10 * first + __syncthreads_or(0);
  };
  CHECK(run(twice) == Values(threads, 10));
  CHECK(run([](int t) { return __syncthreads_and(t != 5); }) == Values(threads, 0));
}

TEST_CASE("atomics hold across blocks") {
  unsigned long long sum = 0;
  int least = 0;
  unsigned greatest = 0;
  int winners = 0;
  int lock = 0;
  const auto update = [&](int t) {
    atomicAdd(&sum, 1ULL << 32);
    atomicMin(&least, -t);
    atomicMax(&greatest, blockIdx.x);
    if (atomicCAS(&lock, 0, 1) == 0) atomicAdd(&winners, 1);
    return 0;
  };
  run(update, 500, 100);
  CHECK(sum == 50'000ULL << 32);
  CHECK(least == -99);
  CHECK(greatest == 499);
  CHECK(winners == 1);
}

#if HIP_VERSION_MAJOR < 6 || HIP_SIMULATOR_WAVEFRONT == 64
TEST_CASE("blocks start out of order") {
  int started = 0;
  const Values order = run([&](int) { return atomicAdd(&started, 1); }, 64, 1);
  CHECK_FALSE(std::is_sorted(order.begin(), order.end()));
}
#endif

TEST_CASE("a spinning thread lets other blocks and wavefronts run") {
  int arrived = 0;
  const auto wait_for_all = [&](int t) {
    if (t % warpSize != 0) return 0;
    atomicAdd(&arrived, 1);
    while (atomicAdd(&arrived, 0) < 8) __builtin_amdgcn_s_sleep(1);
    return 1;
  };
  const Values waited = run(wait_for_all, 4);
  CHECK(std::accumulate(waited.begin(), waited.end(), std::int64_t{0}) == 8);
}

TEST_CASE("a straggler is overtaken") {
  int started = 0;
  int finished = 0;
  const auto overtaken = [&](int) {
    const int turn = atomicAdd(&started, 1);
    for (int i = 0; i < 10; ++i) __syncthreads();
    return atomicAdd(&finished, 1) > turn;
  };
  hip_simulator::set_stragglers(true);
  const Values results = run(overtaken, 8, 1);
  hip_simulator::set_stragglers(false);
  CHECK(results != Values(8, 0));
}

TEST_CASE("host threads launch at the same time") {
  std::vector<int> right(4);
  std::vector<std::thread> hosts;
  hosts.reserve(right.size());
  for (int& count : right) {
    hosts.emplace_back([&count] {
      for (int i = 0; i < 50; ++i) {
        count += run([i](int t) { return __syncthreads_count(t < i); }, 3, 50) == Values(150, i) ? 1 : 0;
      }
    });
  }
  for (std::thread& host : hosts) host.join();
  CHECK(right == std::vector<int>(4, 50));
}
