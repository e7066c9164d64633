// The algorithms' public signatures, as a program sees them.
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>

#include "support/data.hpp"

namespace {

struct counting_system : tandem::host_execution_policy<counting_system> {};

template <class Iterator>
int reduce(counting_system&, Iterator, Iterator) {
  return -1;
}

template <class Iterator, class Predicate>
int count_if(counting_system&, Iterator, Iterator, Predicate) {
  return -2;
}

/// It has no `<`, and is ordered by a specialization of `less`.
struct ranked {
  int rank;
};

#if defined(__CUDACC__) || defined(__HIP__)
struct is_small {
  __device__ auto operator()(int item) const { return item < 2; }
};
#else
struct is_small {
  auto operator()(int item) const { return item < 2; }
};
#endif

double fill(const tandem::device_vector<int>&, double value) { return value; }
double count(const int*, double value) { return value; }

}  // namespace

template <>
struct tandem::less<ranked> {
  TANDEM_HOST_DEVICE bool operator()(const ranked& a, const ranked& b) const { return a.rank > b.rank; }
};

TEST_CASE("an algorithm takes explicit template arguments, and has an address") {
  double halves[] = {0.5, 1.5, 2.5};
  CHECK(tandem::reduce<const double*, double>(halves, halves + 3, 1) == 5.5);
  using host_policy = std::decay_t<decltype(tandem::host)>;
  CHECK(tandem::reduce<host_policy, double*, double>(tandem::host, halves, halves + 3, 2) == 6.5);
  tandem::sequence<double*, double>(halves, halves + 3, 1, 2);
  CHECK(halves[2] == 5);
  std::ptrdiff_t (*const count_of)(double*, double*, double) = &tandem::count<double*, double>;
  CHECK(count_of(halves, halves + 3, 3) == 1);
}

TEST_CASE("an override is given the arguments that the call has, and no others") {
  const int items[] = {1, 2};
  CHECK(tandem::reduce(counting_system{}, items, items + 2) == -1);
  CHECK(tandem::reduce(counting_system{}, items, items + 2, 4) == 7);
  CHECK(tandem::count_if(counting_system{}, items, items + 2, "no function") == -2);
}

TEST_CASE("a program's own function keeps its calls, though it has an algorithm's name and needs a conversion") {
  using namespace tandem;  // NOLINT(google-build-using-namespace)
  const device_vector<int> items;
  int number = 0;
  CHECK(fill(items, 1) == 1.0);
  CHECK(count(&number, 2) == 2.0);
}

TEST_CASE("the checks of a function accept a specialized less, and an operator that only kernels can call") {
  const ranked items[] = {{1}, {3}, {2}};
  CHECK(tandem::min_element(items, items + 3, tandem::less<ranked>{})->rank == 3);
  tandem::device_vector<int> numbers(4);
  tandem::sequence(numbers.begin(), numbers.end());
  CHECK(tandem::count_if(numbers.begin(), numbers.end(), is_small{}) == 2);
}
