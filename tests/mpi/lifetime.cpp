// Calls outside MPI's lifetime. It has a `main` of its own, and is built in checked mode, whose errors are shared too.
#define TANDEM_CHECKED

#include <tandem/container/device_vector.hpp>
#include <tandem/mpi.hpp>

#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

TEST_CASE("a call needs a running MPI, and one rank's mistake that checked mode finds fails all") {
  const auto all = tandem::mpi::across(MPI_COMM_WORLD);
  const std::vector<int> none;
  CHECK_THROWS_WITH(tandem::count(all, none.begin(), none.end(), 1), "tandem::count: MPI_Init has not been called");
  CHECK_THROWS_WITH(tandem::mpi::choose_device(MPI_COMM_WORLD),
                    "tandem::mpi::choose_device: MPI_Init has not been called");

  MPI_Init(nullptr, nullptr);
  {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    tandem::device_vector<int> items(1000, 1), out(1000);
    const int excess = rank == 1 ? 1000 : 0;
    CHECK_THROWS_WITH(tandem::inclusive_scan(all, items.begin(), items.end() + excess, out.begin()),
                      Catch::Matchers::StartsWith("tandem::inclusive_scan: on rank 1, `first` runs past"));
    CHECK_THROWS_WITH(tandem::inclusive_scan(all, items.begin(), items.end(), out.begin() + excess / 2),
                      Catch::Matchers::StartsWith("tandem::inclusive_scan: on rank 1, `result` runs past"));
    tandem::inclusive_scan(all, items.begin(), items.end(), out.begin());
    CHECK(out.back() == 1000 * (rank + 1));
  }
  MPI_Finalize();

  CHECK_THROWS_WITH(tandem::count(all, none.begin(), none.end(), 1), "tandem::count: MPI_Finalize has been called");
}

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
