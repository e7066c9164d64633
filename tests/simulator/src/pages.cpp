// Device memory has a protection key. Rights to it belong to a thread and change without a system call, so one host
// thread is kept out while another runs a kernel.
#include "pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <hip_simulator.hpp>
#include <string_view>
#include <tuple>
#include <utility>

#include "runtime.hpp"

// Null unless the program is linked with AddressSanitizer.
extern "C" {
[[gnu::weak]] void __asan_poison_memory_region(const volatile void* start, std::size_t bytes);
}

namespace hip_simulator {
namespace detail {
namespace {

constexpr std::size_t alignment = 256;
constexpr std::size_t most_poisoned = std::size_t{64} << 20;  // Beyond it, pages cost nothing until they are used.

// Poisoned margins reveal a stray write when the memory is freed, or under AddressSanitizer at once.
constexpr std::size_t margin_before = 5 * alignment;
constexpr std::size_t margin_after = 1024;

/// -1 where the CPU or the system has none.
int device_key() {
  static const int key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  return key;
}

struct sigaction displaced_handler;

void explain_fault(int signal, siginfo_t* fault, void* /*context*/) {
  constexpr std::string_view message = "HIP simulator: host code touched device memory\n";
  if (fault->si_code == SEGV_PKUERR) std::ignore = write(STDERR_FILENO, message.data(), message.size());
  // The instruction faults again, for the other handler. That may pass the signal back.
  const struct sigaction next = std::exchange(displaced_handler, {});
  sigaction(signal, &next, nullptr);
  if (fault->si_code <= 0) raise(signal);
}

/// Catch2 installs a handler of its own for each test case, so once is not enough.
void watch_for_faults() {
  struct sigaction ours {};
  ours.sa_sigaction = explain_fault;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
  struct sigaction earlier {};
  sigaction(SIGSEGV, &ours, &earlier);
  if (earlier.sa_sigaction != explain_fault) displaced_handler = earlier;
}

}  // namespace

unsigned char* map_memory(std::size_t bytes, bool is_for_device_only) {
  const std::size_t whole = margin_before + bytes + margin_after;
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (bytes <= most_poisoned ? MAP_POPULATE : MAP_NORESERVE);
  void* pages = mmap(nullptr, whole, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  unsigned char* start = static_cast<unsigned char*>(pages) + margin_before;
  std::memset(pages, poison, margin_before + std::min(bytes, most_poisoned));
  std::memset(start + bytes, poison, margin_after);
  if (__asan_poison_memory_region != nullptr) {
    __asan_poison_memory_region(pages, margin_before);
    __asan_poison_memory_region(start + bytes, margin_after);
  }
  if (is_for_device_only && guards_device_memory()) {
    if (pkey_mprotect(pages, whole, PROT_READ | PROT_WRITE, device_key()) != 0) die("cannot guard device memory");
    watch_for_faults();
  }
  return start;
}

void unmap_memory(unsigned char* start, std::size_t bytes) {
  unsigned char* pages = start - margin_before;
  const std::size_t whole = margin_before + bytes + margin_after;
  if (__asan_poison_memory_region != nullptr) {
    // The addresses are never used again, so that any use after the free faults.
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE;
    if (mmap(pages, whole, PROT_NONE, flags, -1, 0) == MAP_FAILED) die("cannot give memory back");
    return;
  }
  const DeviceAccess access;
  const auto is_intact = [](const unsigned char* margin, std::size_t size) {
    return margin[0] == poison && std::memcmp(margin, margin + 1, size - 1) == 0;
  };
  if (!is_intact(pages, margin_before)) die("something wrote before the start of the allocation that is being freed");
  if (!is_intact(start + bytes, margin_after))
    die("something wrote past the end of the allocation that is being freed");
  munmap(pages, whole);
}

DeviceAccess::DeviceAccess() {
  if (!guards_device_memory()) return;
  earlier_rights_ = pkey_get(device_key());
  pkey_set(device_key(), 0);
}

DeviceAccess::~DeviceAccess() {
  if (guards_device_memory()) pkey_set(device_key(), earlier_rights_);
}

}  // namespace detail

bool guards_device_memory() { return detail::device_key() >= 0; }

}  // namespace hip_simulator
