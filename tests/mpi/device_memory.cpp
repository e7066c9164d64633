// On the simulator: which memory MPI gets, and which device each rank takes.
//
// No GPU-aware MPI knows the simulator, so this file stands in for one. It answers Tandem's question, and copies device
// memory to and from the host around the real MPI.
#include <mpi.h>

#ifndef MPIX_GPU_SUPPORT_HIP
#define MPIX_GPU_SUPPORT_HIP 2
extern "C" int MPIX_GPU_query_support(int kind, int* is_supported);
#endif
#define TANDEM_MPI_MESSAGE_BYTES 301

#include "support/shares.hpp"

#include <list>

namespace {

bool is_gpu_aware = false;

struct transfer {
  MPI_Request* request;
  void* destination;  // Null for a send.
  std::vector<char> bytes;
};
std::list<transfer> transfers;
int device_buffers = 0;
int pinned_buffers = 0;

/// What the real MPI gets in place of `buffer`.
void* begin_transfer(const void* buffer, void* destination, int size, MPI_Request* request) {
  hipMemoryType type = hipMemoryTypeDevice;
  CHECK(hipPointerGetAttribute(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, const_cast<void*>(buffer)) == hipSuccess);
  if (type == hipMemoryTypeHost) {
    ++pinned_buffers;
    return const_cast<void*>(buffer);
  }
  ++device_buffers;
  transfers.push_back({request, destination, std::vector<char>(size)});
  if (destination == nullptr)
    CHECK(hipMemcpy(transfers.back().bytes.data(), buffer, size, hipMemcpyDefault) == hipSuccess);
  return transfers.back().bytes.data();
}

}  // namespace

int MPIX_GPU_query_support(int kind, int* is_supported) {
  *is_supported = is_gpu_aware && kind == MPIX_GPU_SUPPORT_HIP ? 1 : 0;
  return MPI_SUCCESS;
}

int MPI_Isend(const void* from, int size, MPI_Datatype type, int peer, int tag, MPI_Comm comm, MPI_Request* request) {
  return PMPI_Isend(begin_transfer(from, nullptr, size, request), size, type, peer, tag, comm, request);
}

int MPI_Irecv(void* to, int size, MPI_Datatype type, int peer, int tag, MPI_Comm comm, MPI_Request* request) {
  return PMPI_Irecv(begin_transfer(to, to, size, request), size, type, peer, tag, comm, request);
}

int MPI_Waitany(int count, MPI_Request requests[], int* index, MPI_Status* status) {
  const int result = PMPI_Waitany(count, requests, index, status);
  transfers.remove_if([&](const transfer& each) {
    if (each.request != &requests[*index]) return false;
    if (each.destination != nullptr) {
      CHECK(hipMemcpy(each.destination, each.bytes.data(), each.bytes.size(), hipMemcpyDefault) == hipSuccess);
    }
    return true;
  });
  return result;
}

TEST_CASE("MPI gets device memory if it says that it can, and else pinned memory") {
  const auto keys = test::random_items(2000);
  const test::share share = test::even_share(keys.size());
  const tandem::stream stream;
  for (const bool says_so : {false, true}) {
    is_gpu_aware = says_so;
    device_buffers = pinned_buffers = 0;
    auto own = test::to_device(share.of(keys));
    tandem::sort(tandem::mpi::across(MPI_COMM_WORLD, tandem::device_nosync.on(stream)), own.begin(), own.end());
    CHECK(test::to_host(own) == share.of(test::sorted(keys)));
    CHECK((says_so ? device_buffers : pinned_buffers) > 0);
    CHECK((says_so ? pinned_buffers : device_buffers) == 0);
  }
}

TEST_CASE("the ranks of a machine take its devices in turn, and one without a device fails all") {
  hip_simulator::set_device_count(2);
  CHECK(tandem::mpi::choose_device(MPI_COMM_WORLD) == test::rank_in() % 2);
  int current = -1;
  CHECK(hipGetDevice(&current) == hipSuccess);
  CHECK(current == test::rank_in() % 2);

  hip_simulator::set_device_count(test::rank_in() == 1 ? 0 : 1);
  CHECK_THROWS_AS(tandem::mpi::choose_device(MPI_COMM_WORLD), tandem::system_error);
  hip_simulator::set_device_count(1);
}
