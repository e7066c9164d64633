#include <hip/hip_runtime.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <hip_simulator.hpp>
#include <thread>

namespace {

/// Checks that a test frees what it allocates, and restores the defaults.
class Runtime {
 public:
  ~Runtime() {
    hip_simulator::set_device_count(1);
    hip_simulator::set_version(HIP_VERSION);
    hipDeviceSynchronize();
    hipGetLastError();
    CHECK(hip_simulator::live_allocations() == 0);
  }
};

__global__ void increment(int* counter) { atomicAdd(counter, 1); }

hipError_t launch_increment(int* counter, hipStream_t stream = nullptr, dim3 grid = 1, dim3 block = 1) {
  hipLaunchKernelGGL(increment, grid, block, 0, stream, counter);
  return hipGetLastError();
}

std::uint64_t attribute(hipMemPool_t pool, hipMemPoolAttr name) {
  std::uint64_t value = 0;
  REQUIRE(hipMemPoolGetAttribute(pool, name, &value) == hipSuccess);
  return value;
}

}  // namespace

TEST_CASE_METHOD(Runtime, "fresh memory is aligned and poisoned") {
  void* device = nullptr;
  std::array<unsigned char, 100> bytes{};
  REQUIRE(hipMalloc(&device, bytes.size()) == hipSuccess);
  CHECK(reinterpret_cast<std::uintptr_t>(device) % 256 == 0);
  CHECK(hipMemcpy(bytes.data(), device, bytes.size(), hipMemcpyDeviceToHost) == hipSuccess);
  CHECK(std::count(bytes.begin(), bytes.end(), hip_simulator::poison) == 100);
  CHECK(hip_simulator::live_allocations() == 1);
  CHECK(hipFree(device) == hipSuccess);
}

TEST_CASE_METHOD(Runtime, "copies, fills and frees are checked against the allocations") {
  char* device = nullptr;
  char* pinned = nullptr;
  std::array<char, 16> host{};
  REQUIRE(hipMalloc(&device, 8) == hipSuccess);
  REQUIRE(hipHostMalloc(&pinned, 8) == hipSuccess);

  CHECK(hipMemcpy(device + 4, host.data(), 4, hipMemcpyHostToDevice) == hipSuccess);
  CHECK(hipMemcpy(pinned, device, 8, hipMemcpyDefault) == hipSuccess);
  CHECK(hipMemcpy(device + 4, host.data(), 5, hipMemcpyHostToDevice) == hipErrorInvalidValue);
  CHECK(hipMemcpy(host.data(), device, 8, hipMemcpyHostToDevice) == hipErrorInvalidMemcpyDirection);
  CHECK(hipMemcpy(device, host.data(), 8, hipMemcpyDeviceToDevice) == hipErrorInvalidMemcpyDirection);
  CHECK(hipMemsetAsync(host.data(), 0, 8) == hipErrorInvalidValue);
  CHECK(hipMemsetAsync(device, 0, 9) == hipErrorInvalidValue);

  CHECK(hipFree(device + 1) == hipErrorInvalidValue);
  CHECK(hipFree(pinned) == hipErrorInvalidValue);
  CHECK(hipHostFree(device) == hipErrorInvalidValue);
  CHECK(hipHostFree(pinned) == hipSuccess);
  CHECK(hipFree(device) == hipSuccess);
  CHECK(hipFree(device) == hipErrorInvalidValue);
}

TEST_CASE_METHOD(Runtime, "the last error stays until it is read, or before HIP 7 until the next call") {
  void* device = nullptr;
  hip_simulator::set_version(60400000);
  CHECK(hipMalloc(&device, SIZE_MAX) == hipErrorOutOfMemory);
  CHECK(hipPeekAtLastError() == hipErrorOutOfMemory);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(hipPeekAtLastError() == hipSuccess);

  hip_simulator::set_version(70000000);
  CHECK(hipMalloc(&device, SIZE_MAX) == hipErrorOutOfMemory);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(hipPeekAtLastError() == hipErrorOutOfMemory);
  CHECK(hipGetLastError() == hipErrorOutOfMemory);
  CHECK(hipGetLastError() == hipSuccess);
}

TEST_CASE_METHOD(Runtime, "the nth allocation fails, once") {
  void* first = nullptr;
  void* second = nullptr;
  const std::size_t before = hip_simulator::allocation_count();
  hip_simulator::set_version(60200000);
  hip_simulator::fail_allocation(2);
  CHECK(hipMalloc(&first, 1) == hipSuccess);
  CHECK(hip_simulator::failure_pending());
  CHECK(hipMallocAsync(&second, 1, nullptr) == hipErrorOutOfMemory);
  CHECK_FALSE(hip_simulator::failure_pending());
  CHECK(hipMallocAsync(&second, 1, nullptr) == hipSuccess);
  CHECK(hip_simulator::allocation_count() == before + 2);
  CHECK(hipFree(first) == hipSuccess);
  CHECK(hipFreeAsync(second, nullptr) == hipSuccess);
}

TEST_CASE_METHOD(Runtime, "up to HIP 6.1, a pool that has no memory reports success") {
  hipMemPool_t pool = nullptr;
  void* device = &pool;
  REQUIRE(hipDeviceGetDefaultMemPool(&pool, 0) == hipSuccess);
  hip_simulator::set_version(60100000);
  hip_simulator::fail_allocation(1);
  CHECK(hipMallocFromPoolAsync(&device, 1, pool, nullptr) == hipSuccess);
  CHECK(device == nullptr);
  hip_simulator::set_version(60200000);
  hip_simulator::fail_allocation(1);
  CHECK(hipMallocFromPoolAsync(&device, 1, pool, nullptr) == hipErrorOutOfMemory);
}

TEST_CASE_METHOD(Runtime, "the attribute for an allocation's size has 32 bits, and its range has all") {
  const std::size_t size = (std::size_t{1} << 32) + 5;
  char* device = nullptr;
  void* start = nullptr;
  std::size_t bytes = 0;
  REQUIRE(hipMalloc(&device, size) == hipSuccess);
  CHECK(hipPointerGetAttribute(&bytes, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, device) == hipSuccess);
  CHECK(bytes == 5);
  CHECK(hipMemGetAddressRange(&start, &bytes, device + size - 1) == hipSuccess);
  CHECK(start == device);
  CHECK(bytes == size);
  CHECK(hipMemGetAddressRange(&start, &bytes, device + size) == hipErrorNotFound);
  CHECK(hipFree(device) == hipSuccess);
}

TEST_CASE_METHOD(Runtime, "the nth launch fails, once, and runs nothing") {
  int counter = 0;
  const std::size_t before = hip_simulator::launch_count();
  hip_simulator::fail_launch(2);
  CHECK(launch_increment(&counter) == hipSuccess);
  CHECK(launch_increment(&counter) == hipErrorLaunchFailure);
  CHECK(launch_increment(&counter) == hipSuccess);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(counter == 2);
  CHECK(hip_simulator::launch_count() == before + 2);
}

TEST_CASE_METHOD(Runtime, "impossible grids are refused") {
  int counter = 0;
  CHECK(launch_increment(&counter, nullptr, 0, 1) == hipErrorInvalidConfiguration);
  CHECK(launch_increment(&counter, nullptr, 1, dim3(33, 32)) == hipErrorInvalidConfiguration);
  CHECK(launch_increment(&counter, nullptr, 1 << 24, 256) == hipErrorInvalidConfiguration);
  CHECK(launch_increment(&counter, nullptr, dim3(1, 1 << 24), dim3(1, 256)) == hipErrorInvalidConfiguration);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(counter == 0);
}

TEST_CASE_METHOD(Runtime, "a pool keeps memory up to its threshold") {
  const hipMemPoolProps properties{hipMemAllocationTypePinned, hipMemHandleTypeNone, {hipMemLocationTypeDevice, 0}};
  hipMemPool_t pool = nullptr;
  std::uint64_t threshold = 300;
  void* device = nullptr;
  REQUIRE(hipMemPoolCreate(&pool, &properties) == hipSuccess);
  REQUIRE(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold) == hipSuccess);
  REQUIRE(hipMallocFromPoolAsync(&device, 1000, pool, nullptr) == hipSuccess);
  CHECK(attribute(pool, hipMemPoolAttrUsedMemCurrent) == 1000);

  CHECK(hipFreeAsync(device, nullptr) == hipSuccess);
  CHECK(attribute(pool, hipMemPoolAttrReservedMemCurrent) == 1000);
  CHECK(hipStreamSynchronize(nullptr) == hipSuccess);
  CHECK(attribute(pool, hipMemPoolAttrUsedMemCurrent) == 0);
  CHECK(attribute(pool, hipMemPoolAttrReservedMemCurrent) == 300);
  CHECK(hipMemPoolTrimTo(pool, 0) == hipSuccess);
  CHECK(attribute(pool, hipMemPoolAttrReservedMemCurrent) == 0);
  CHECK(hipMemPoolDestroy(pool) == hipSuccess);
  CHECK(hipMallocFromPoolAsync(&device, 1, pool, nullptr) == hipErrorInvalidValue);
}

TEST_CASE_METHOD(Runtime, "memory and streams belong to a device") {
  CHECK(hipSetDevice(1) == hipErrorInvalidDevice);
  CHECK(hipGetLastError() == hipErrorInvalidDevice);
  hip_simulator::set_device_count(2);
  hipStream_t stream = nullptr;
  int* counter = nullptr;
  REQUIRE(hipSetDevice(1) == hipSuccess);
  REQUIRE(hipStreamCreate(&stream) == hipSuccess);
  REQUIRE(hipMalloc(&counter, sizeof(int)) == hipSuccess);
  CHECK(hip_simulator::device_of(counter) == 1);
  CHECK(hipMemsetAsync(counter, 0, sizeof(int), stream) == hipSuccess);
  CHECK(launch_increment(counter, stream) == hipSuccess);

  REQUIRE(hipSetDevice(0) == hipSuccess);
  CHECK(launch_increment(counter, stream) == hipErrorInvalidHandle);
  CHECK(hip_simulator::work_count(stream) == 2);
  CHECK(hipFree(counter) == hipSuccess);
  CHECK(hipStreamDestroy(stream) == hipSuccess);
  CHECK(hipStreamSynchronize(stream) == hipErrorInvalidHandle);
}

TEST_CASE_METHOD(Runtime, "a global capture forbids another thread to free, unless that thread is relaxed") {
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  void* device = nullptr;
  REQUIRE(hipStreamCreate(&stream) == hipSuccess);
  REQUIRE(hipMalloc(&device, 1) == hipSuccess);
  const auto free_beside_capture = [&](hipStreamCaptureMode mode) {
    REQUIRE(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
    std::thread([&] {
      hipThreadExchangeStreamCaptureMode(&mode);
      hipFree(device);
    }).join();
    return hipStreamEndCapture(stream, &graph);
  };
  CHECK(free_beside_capture(hipStreamCaptureModeGlobal) == hipErrorStreamCaptureInvalidated);
  CHECK(hip_simulator::live_allocations() == 1);
  REQUIRE(free_beside_capture(hipStreamCaptureModeRelaxed) == hipSuccess);
  CHECK(hipGraphDestroy(graph) == hipSuccess);

  int counter = 0;
  REQUIRE(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed) == hipSuccess);
  CHECK(launch_increment(&counter) == hipErrorStreamCaptureImplicit);
  CHECK(hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated);
  CHECK(hipStreamDestroy(stream) == hipSuccess);
}

TEST_CASE_METHOD(Runtime, "without a device, calls say so") {
  hip_simulator::set_device_count(0);
  int count = -1;
  void* device = nullptr;
  CHECK(hipGetDeviceCount(&count) == hipErrorNoDevice);
  CHECK(count == 0);
  CHECK(hipMalloc(&device, 1) == hipErrorNoDevice);
  CHECK(launch_increment(&count) == hipErrorNoDevice);
  CHECK(count == 0);
}
