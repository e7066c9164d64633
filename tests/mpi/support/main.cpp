// Runs the test cases on every rank. They use CHECK and not REQUIRE, so that no rank leaves a collective call out.
#include "traffic.hpp"

#include <catch2/catch_session.hpp>

int main(int argc, char** argv) {
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  const int status = Catch::Session().run(argc, argv);
  MPI_Finalize();
  return status;
}
