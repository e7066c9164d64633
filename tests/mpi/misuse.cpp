// Each macro turns on one mistake, which must give one error.
#include <tandem/algorithm/reverse.hpp>
#include <tandem/mpi.hpp>

#include <string>

void misuse([[maybe_unused]] int* numbers, [[maybe_unused]] std::string* words) {
  [[maybe_unused]] const auto all = tandem::mpi::across(MPI_COMM_WORLD);
#if defined(NOT_SERVED)
  tandem::reverse(all, numbers, numbers + 2);
#elif defined(NOT_BYTES)
  tandem::sort(all, words, words + 2);
#elif defined(NO_ORDER)
  struct bare {
  } items[2];
  tandem::sort(all, items, items + 2);
#endif
}
