// Ways to deal one range out to the ranks. Every rank makes the whole range, so each knows the one-process result.
#pragma once

#include "support/data.hpp"

#include <tandem/mpi.hpp>

#include <numeric>

// Marks an operator that only the local policy can run.
#if defined(__CUDACC__) || defined(__HIP__)
#define DEVICE_ONLY __device__
#else
#define DEVICE_ONLY
#endif

namespace test {

/// The simulator compiles everything for the host, so it must look.
DEVICE_ONLY inline void expect_device() {
#ifdef HIP_SIMULATOR_WAVEFRONT
  if (!hip_simulator::in_kernel()) std::abort();
#endif
}

inline int rank_in(MPI_Comm comm = MPI_COMM_WORLD) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  return rank;
}

inline int ranks_in(MPI_Comm comm = MPI_COMM_WORLD) {
  int ranks = 0;
  MPI_Comm_size(comm, &ranks);
  return ranks;
}

inline auto world() { return tandem::mpi::across(MPI_COMM_WORLD); }

/// This rank's part of the whole range.
struct share {
  std::ptrdiff_t begin;
  std::ptrdiff_t end;

  template <class T>
  std::vector<T> of(const std::vector<T>& whole) const {
    return {whole.begin() + begin, whole.begin() + end};
  }
};

/// The share of this rank when each gets items in proportion to `weight(rank)`.
template <class Weight>
share share_by(std::size_t size, Weight weight, MPI_Comm comm = MPI_COMM_WORLD) {
  std::vector<std::size_t> before{0};
  for (int rank = 0; rank < ranks_in(comm); ++rank) before.push_back(before.back() + weight(rank));
  const auto start = [&](int rank) { return static_cast<std::ptrdiff_t>(size * before[rank] / before.back()); };
  return {start(rank_in(comm)), start(rank_in(comm) + 1)};
}

inline share even_share(std::size_t size, MPI_Comm comm = MPI_COMM_WORLD) {
  return share_by(
      size, [](int) { return 1; }, comm);
}

/// Even shares, steeply rising ones, every other rank empty, and all on the first rank or the last.
inline std::vector<share> shares_of(std::size_t size) {
  const int last = ranks_in() - 1;
  return {even_share(size), share_by(size, [](int rank) { return std::size_t{1} << 2 * (rank % 8); }),
          share_by(size, [&](int rank) { return rank % 2 == 1 || last == 0; }),
          share_by(size, [](int rank) { return rank == 0; }), share_by(size, [&](int rank) { return rank == last; })};
}

/// The items of all ranks, in rank order.
inline std::vector<int> joined(const std::vector<int>& own) {
  const auto size = static_cast<int>(own.size());
  std::vector<int> sizes(ranks_in()), starts(ranks_in() + 1);
  MPI_Allgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::vector<int> all(starts.back());
  MPI_Allgatherv(own.data(), size, MPI_INT, all.data(), sizes.data(), starts.data(), MPI_INT, MPI_COMM_WORLD);
  return all;
}

inline std::vector<int> sorted(std::vector<int> items) {
  std::sort(items.begin(), items.end());
  return items;
}

inline std::vector<int> positions(std::size_t size) {
  std::vector<int> all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace test
