#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/sort.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/transform_output_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/type_traits.hpp>

#include <cub/device/device_scan.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#if __has_include(<cuda/stream>)
#include <cuda/stream>
#else
#include <cuda/stream_ref>
#endif
#if __has_include(<cuda/iterator>)
#include <cuda/iterator>
#endif

#include "support/data.hpp"

namespace {

using ints = std::vector<int>;
using device_ints = tandem::device_vector<int>;
using zip = tandem::zip_iterator<tandem::tuple<device_ints::iterator, int*>>;

template <class Iterator, class System>
constexpr bool is_in = std::is_same_v<tandem::iterator_system_t<Iterator>, System>;

static_assert(cuda::std::tuple_size_v<const zip::reference> == 2 &&
              cuda::std::tuple_size_v<tandem::pair<int, int>> == 2);
static_assert(std::is_same_v<cuda::std::tuple_element_t<1, zip::reference>, int&>);
static_assert(std::is_same_v<cuda::std::tuple_element_t<0, tandem::pair<char, int>>, char>);
static_assert(tandem::is_trivially_relocatable_v<cuda::std::tuple<int, cuda::std::pair<int, float>>>);

static_assert(std::is_same_v<cuda::std::iterator_traits<zip>::value_type, tandem::tuple<int, int>>);
static_assert(std::is_same_v<cuda::std::iter_value_t<tandem::device_ptr<const int>>, int>);
static_assert(cuda::std::random_access_iterator<zip>);
static_assert(cuda::std::random_access_iterator<tandem::device_ptr<int>>);
static_assert(cuda::std::random_access_iterator<device_ints::const_iterator>);
static_assert(cuda::std::random_access_iterator<tandem::counting_iterator<int>>);
static_assert(cuda::std::random_access_iterator<tandem::constant_iterator<int>>);
static_assert(cuda::std::random_access_iterator<tandem::permutation_iterator<int*, int*>>);
static_assert(cuda::std::random_access_iterator<tandem::transform_iterator<tandem::negate<>, int*>>);
static_assert(cuda::std::output_iterator<device_ints::iterator, int>);
static_assert(cuda::std::output_iterator<tandem::discard_iterator<>, int>);
static_assert(cuda::std::output_iterator<zip, tandem::tuple<int, int>>);

static_assert(is_in<cuda::std::reverse_iterator<device_ints::iterator>, tandem::device_system_tag>);
static_assert(is_in<cuda::std::reverse_iterator<int*>, tandem::host_system_tag>);
static_assert(is_in<tandem::transform_iterator<cuda::std::negate<>, int*>, tandem::host_system_tag>);
static_assert(is_in<std::vector<cuda::std::pair<int, int>>::iterator, tandem::host_system_tag>);

static_assert(tandem::is_operator_plus_function_object_v<cuda::std::plus<>>);
static_assert(tandem::detail::sorts_by_radix<int, cuda::std::greater<>>);
static_assert(tandem::detail::accepts_copies<cuda::maximum<>>);

struct multiply_elements {
  __host__ __device__ int operator()(const cuda::std::tuple<int, int>& row) const {
    return tandem::get<0>(row) * cuda::std::get<1>(row);
  }
};

struct add_second_to_first {
  __host__ __device__ void operator()(cuda::std::tuple<int&, int&> row) const {
    cuda::std::get<0>(row) += cuda::std::get<1>(row);
  }
};

struct exchange_elements {
  template <class Row>
  __host__ __device__ cuda::std::tuple<int, int> operator()(const Row& row) const {
    return {cuda::std::get<1>(row), cuda::std::get<0>(row)};
  }
};

}  // namespace

TEST_CASE("tuples and pairs pass between Tandem and libcu++") {
  tandem::tuple<int, char> ours = cuda::std::make_tuple(1, 'a');
  cuda::std::get<0>(ours) = 2;
  cuda::std::tuple<long, char> theirs = ours;
  CHECK((theirs == ours && ours < cuda::std::make_tuple(2, 'b')));
  tandem::get<0>(theirs) = 3;
  theirs = tandem::make_tuple(tandem::get<0>(theirs) + 1, cuda::std::get<char>(ours));
  CHECK(cuda::std::get<0>(theirs) == 4);

  const tandem::pair<int, char> members = cuda::std::make_pair(5, 'c');
  const cuda::std::pair<int, char> back = members;
  CHECK((cuda::std::get<1>(members) == 'c' && tandem::get<0>(back) == 5 && back == members));

  CHECK(cuda::std::apply(cuda::std::minus<>{}, tandem::make_tuple(5, 2)) == 3);

  int number = 0;
  char letter = 0;
  cuda::std::tie(number, letter) = tandem::make_pair(6, 'd');
  CHECK((number == 6 && letter == 'd'));
  cuda::std::tie(number, letter) = ours;
  CHECK((number == 2 && letter == 'a'));
}

TEST_CASE("functors take and return libcu++'s tuples") {
  device_ints a = test::to_device(ints{1, 2, 3});
  device_ints b = test::to_device(ints{4, 5, 6});
  const auto rows = tandem::make_zip_iterator(cuda::std::make_tuple(a.begin(), b.begin()));
  tandem::for_each(rows, rows + 3, add_second_to_first{});
  tandem::transform(rows, rows + 3, rows, exchange_elements{});
  CHECK(test::to_host(b) == ints{5, 7, 9});

  const tandem::device_vector<cuda::std::tuple<int, int>> stored(rows, rows + 3);
  tandem::transform(stored.begin(), stored.end(), a.begin(), multiply_elements{});
  CHECK(test::to_host(a) == ints{20, 35, 54});
}

TEST_CASE("algorithms take libcu++'s function objects and iterators") {
  ints expected = test::random_items(5000);
  device_ints items = test::to_device(expected);
  std::sort(expected.begin(), expected.end());
  CHECK(tandem::reduce(items.begin(), items.end(), -1000, cuda::maximum<>{}) == expected.back());

  tandem::sort(items.begin(), items.end(), cuda::std::greater<>{});
  device_ints ascending(items.size());
  tandem::copy_n(cuda::std::make_reverse_iterator(items.end()), items.size(), ascending.begin());
  CHECK(test::to_host(ascending) == expected);
}

// An extended lambda needs an enclosing function that has a name and linkage, which TEST_CASE's does not promise.
int run_lambdas(device_ints& items) {
  const int step = 10;
  const auto add = [step] __device__(int item) { return item + step; };
  const auto twice = [] __host__ __device__(int& item) { item *= 2; };
  [[maybe_unused]] const auto halve = [] __host__ __device__(int item) { return item / 2; };
  // The host and device passes must agree on these, or they would disagree on a kernel's tiles.
#ifdef __NVCC__
  static_assert(!tandem::detail::accepts_copies<std::decay_t<decltype(add)>>);
#endif
  static_assert(!tandem::detail::accepts_copies<std::decay_t<decltype(twice)>>);
  static_assert(tandem::detail::accepts_copies<std::decay_t<decltype(halve)>>);
  tandem::transform(items.begin(), items.end(), items.begin(), add);
  tandem::transform(items.begin(), items.end(), items.begin(),
                    cuda::proclaim_copyable_arguments([] __device__(const int& item) { return item - 1; }));
  tandem::for_each(items.begin(), items.end(), twice);
  const auto eighths = tandem::make_transform_iterator(
      items.begin(), cuda::proclaim_return_type<double>([] __device__(int item) { return item / 8.0; }));
  return static_cast<int>(
      8 * tandem::reduce(eighths, eighths + items.size(), 0.0, [] __device__(double a, double b) { return a + b; }));
}

TEST_CASE("algorithms take extended lambdas") {
  device_ints items = test::to_device(ints{1, 2, 3});
  CHECK(run_lambdas(items) == 66);
  CHECK(test::to_host(items) == ints{20, 22, 24});
}

TEST_CASE("a policy takes libcu++'s streams") {
  const tandem::stream stream;
  CHECK(get_stream(tandem::device.on(cuda::stream_ref(stream.get()))) == stream.get());
}

TEST_CASE("CUB takes Tandem's iterators") {
  device_ints items = test::to_device(ints{4, 5, 6});
  const auto products = tandem::make_transform_iterator(
      tandem::make_zip_iterator(items.begin(), tandem::make_counting_iterator(1)), multiply_elements{});
  device_ints sums(3);
  const auto negated = tandem::make_transform_output_iterator(sums.data(), tandem::negate<int>{});

  std::size_t bytes = 0;
  REQUIRE(cub::DeviceScan::InclusiveSum(nullptr, bytes, products, negated, 3) == cudaSuccess);
  tandem::device_vector<char> scratch(bytes);
  REQUIRE(cub::DeviceScan::InclusiveSum(scratch.data().get(), bytes, products, negated, 3) == cudaSuccess);
  CHECK(test::to_host(sums) == ints{-4, -14, -32});
  REQUIRE(cub::DeviceScan::InclusiveSum(scratch.data().get(), bytes, items.data(), sums.begin(), 3) == cudaSuccess);
  CHECK(test::to_host(sums) == ints{4, 9, 15});
  REQUIRE(cub::DeviceTransform::Transform(items.data(), sums.data(), 3, tandem::square<int>{}) == cudaSuccess);
  CHECK(test::to_host(sums) == ints{16, 25, 36});
}

#if __has_include(<cuda/iterator>)
static_assert(is_in<cuda::counting_iterator<int>, tandem::any_system_tag>);
static_assert(is_in<cuda::constant_iterator<int*>, tandem::any_system_tag>);
static_assert(is_in<cuda::discard_iterator, tandem::any_system_tag>);
static_assert(is_in<cuda::transform_iterator<cuda::std::negate<>, int*>, tandem::host_system_tag>);
static_assert(is_in<cuda::strided_iterator<device_ints::iterator>, tandem::device_system_tag>);

TEST_CASE("libcu++'s fancy iterators run where their memory is") {
  const cuda::counting_iterator<int> one(1);
  device_ints items(3);
  tandem::transform(one, one + 3, cuda::constant_iterator<int>(5), items.begin(), cuda::std::multiplies<>{});
  CHECK(test::to_host(items) == ints{5, 10, 15});

  const auto negated = cuda::make_transform_iterator(items.begin(), cuda::std::negate<int>{});
  CHECK(tandem::reduce(negated, negated + 3) == -30);
  CHECK(tandem::copy_n(items.begin(), 3, cuda::discard_iterator()) == cuda::discard_iterator(3));
  tandem::copy_n(one, 3, cuda::make_transform_output_iterator(items.begin(), cuda::std::negate<int>{}));
  CHECK(test::to_host(items) == ints{-1, -2, -3});
}
#endif
