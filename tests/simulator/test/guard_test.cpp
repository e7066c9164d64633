// Misuses of memory that end the program. Each happens in a child process.
#include <hip/hip_runtime.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <hip_simulator.hpp>
#include <string>
#include <thread>

namespace {

using Catch::Matchers::ContainsSubstring;

/// What a process that runs `body` writes to its error stream, or "survived".
std::string last_words(void (*body)()) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int signal : {SIGSEGV, SIGABRT}) std::signal(signal, SIG_DFL);
    dup2(ends[1], STDERR_FILENO);
    body();
    _exit(0);
  }
  close(ends[1]);
  std::string words;
  for (char letter = 0; read(ends[0], &letter, 1) == 1;) words += letter;
  close(ends[0]);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status == 0 ? "survived" : words;
}

volatile char* device_memory() {
  char* memory = nullptr;
  hipMalloc(&memory, 100);
  return memory;
}

__global__ void write_one(volatile char* byte) { *byte = 1; }

__global__ void hang(std::atomic<bool>* has_started) {
  *has_started = true;
  sleep(60);
}

void read_on_host() { static_cast<void>(*device_memory() + 1); }

void write_on_host_after_kernel() {
  volatile char* memory = device_memory();
  hipLaunchKernelGGL(write_one, 1, 1, 0, nullptr, memory);
  hipDeviceSynchronize();
  *memory = 2;
}

void write_on_host_during_kernel() {
  volatile char* memory = device_memory();
  std::atomic<bool> has_started{false};
  hipLaunchKernelGGL(hang, 1, 1, 0, nullptr, &has_started);
  std::thread(hipDeviceSynchronize).detach();
  while (!has_started) std::this_thread::yield();
  *memory = 2;
}

void use_shared_memory() {
  char* managed = nullptr;
  char* pinned = nullptr;
  hipMallocManaged(&managed, 1);
  hipHostMalloc(&pinned, 1);
  *managed = *pinned;
}

template <int Offset>
void write_in_kernel() {
  volatile char* memory = device_memory();
  hipLaunchKernelGGL(write_one, 1, 1, 0, nullptr, memory + Offset);
  hipFree(const_cast<char*>(memory));
}

void query_orphan() {
  hip_simulator::set_version(60200000);
  hipStream_t stream = nullptr;
  hipEvent_t event = nullptr;
  hipStreamCreate(&stream);
  hipEventCreate(&event);
  hipEventRecord(event, stream);
  hipStreamDestroy(stream);
  hipEventQuery(event);
}

}  // namespace

TEST_CASE("host code that touches device memory faults, even while another thread runs a kernel") {
  if (!hip_simulator::guards_device_memory()) SKIP("This machine has no protection keys");
  for (const auto touch : {read_on_host, write_on_host_after_kernel, write_on_host_during_kernel})
    CHECK_THAT(last_words(touch), ContainsSubstring("host code touched device memory"));
  CHECK(last_words(use_shared_memory) == "survived");
}

TEST_CASE("a write just outside an allocation is found") {
  const auto by_sanitizer = ContainsSubstring("AddressSanitizer");
  CHECK_THAT(last_words(write_in_kernel<-1>), ContainsSubstring("before the start") || by_sanitizer);
  CHECK_THAT(last_words(write_in_kernel<100>), ContainsSubstring("past the end") || by_sanitizer);
  CHECK(last_words(write_in_kernel<99>) == "survived");
}

TEST_CASE("from HIP 6.2, an event must not be queried once its stream is destroyed") {
  CHECK_THAT(last_words(query_orphan), ContainsSubstring("destroyed stream"));
}
