#include "traffic.hpp"

#include <algorithm>

test::traffic_counts test::traffic;

namespace {

std::int64_t bytes_of(int count, MPI_Datatype type) {
  int size = 0;
  MPI_Type_size(type, &size);
  return std::int64_t{count} * size;
}

void count_collective(std::int64_t bytes) {
  ++test::traffic.collectives;
  test::traffic.collective_bytes += bytes;
}

}  // namespace

int MPI_Allreduce(const void* from, void* to, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  count_collective(bytes_of(count, type));
  return PMPI_Allreduce(from, to, count, type, op, comm);
}

int MPI_Exscan(const void* from, void* to, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  count_collective(bytes_of(count, type));
  return PMPI_Exscan(from, to, count, type, op, comm);
}

int MPI_Allgather(const void* from, int sent, MPI_Datatype sent_type, void* to, int count, MPI_Datatype type,
                  MPI_Comm comm) {
  count_collective(bytes_of(count, type));
  return PMPI_Allgather(from, sent, sent_type, to, count, type, comm);
}

int MPI_Alltoall(const void* from, int sent, MPI_Datatype sent_type, void* to, int count, MPI_Datatype type,
                 MPI_Comm comm) {
  int ranks = 0;
  MPI_Comm_size(comm, &ranks);
  count_collective(bytes_of(count, type) * ranks);
  return PMPI_Alltoall(from, sent, sent_type, to, count, type, comm);
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* copy) {
  count_collective(0);
  return PMPI_Comm_dup(comm, copy);
}

int MPI_Isend(const void* from, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm, MPI_Request* request) {
  ++test::traffic.messages;
  test::traffic.message_bytes += bytes_of(count, type);
  test::traffic.longest_message = std::max(test::traffic.longest_message, bytes_of(count, type));
  return PMPI_Isend(from, count, type, peer, tag, comm, request);
}
