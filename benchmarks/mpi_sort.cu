// usage: benchmark_mpi_sort LOG2_ITEMS
//
// Sorts random 8-byte keys across the ranks; one rank sorts them under `device`. Prints the best time in seconds, and
// of the rank with the most, the bytes of items sent, the collectives, and the bytes put into those.
#include "../tests/mpi/support/traffic.hpp"

#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/mpi.hpp>

#include <cinttypes>
#include <cstdio>

namespace {

/// The finaliser of SplitMix64, so that the whole range is the same for any number of ranks.
struct key_at {
  std::uint64_t first;
  TANDEM_HOST_DEVICE std::uint64_t operator()(std::uint64_t position) const {
    std::uint64_t bits = first + position;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
};

void measure(std::uint64_t items) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  tandem::mpi::choose_device(MPI_COMM_WORLD);
  const auto all = tandem::mpi::across(MPI_COMM_WORLD);
  const std::uint64_t first = items * rank / ranks;
  tandem::device_vector<std::uint64_t> keys(items * (rank + 1) / ranks - first);

  double best = 0;
  test::traffic_counts sent;
  for (int repeat = 0; repeat < 3; ++repeat) {
    tandem::tabulate(keys.begin(), keys.end(), key_at{first});
    MPI_Barrier(MPI_COMM_WORLD);
    test::traffic = {};
    const double start = MPI_Wtime();
    ranks == 1 ? tandem::sort(keys.begin(), keys.end()) : tandem::sort(all, keys.begin(), keys.end());
    MPI_Barrier(MPI_COMM_WORLD);
    const double seconds = MPI_Wtime() - start;
    best = repeat == 0 ? seconds : std::min(best, seconds);
    sent = test::traffic;
  }
  if (!tandem::is_sorted(all, keys.begin(), keys.end())) throw std::runtime_error("the keys are not sorted");

  std::int64_t most[] = {sent.message_bytes, sent.collectives, sent.collective_bytes};
  MPI_Allreduce(MPI_IN_PLACE, most, 3, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
  if (rank == 0) std::printf("%f %" PRId64 " %" PRId64 " %" PRId64 "\n", best, most[0], most[1], most[2]);
}

}  // namespace

int main(int argc, char** argv) {
  const long log2_items = argc == 2 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (log2_items < 1 || log2_items > 48) {
    std::fputs("usage: benchmark_mpi_sort LOG2_ITEMS, from 1 to 48\n", stderr);
    return 2;
  }
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  measure(std::uint64_t{1} << log2_items);
  MPI_Finalize();
}
