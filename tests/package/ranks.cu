#include <tandem/container/device_vector.hpp>
#include <tandem/mpi.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  tandem::mpi::choose_device(MPI_COMM_WORLD);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  tandem::device_vector<int> keys{6 - rank, 4 - rank, 2 - rank};

  const auto all = tandem::mpi::across(MPI_COMM_WORLD);
  tandem::sort(all, keys.begin(), keys.end());
  const int sum = tandem::reduce(all, keys.begin(), keys.end());

  if (rank == 0) std::printf("rank 0 has %d %d %d, of the sum %d\n", int{keys[0]}, int{keys[1]}, int{keys[2]}, sum);
  MPI_Finalize();
}
