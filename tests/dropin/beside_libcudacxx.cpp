// libcu++'s types and ours mix, whether or not the backend takes its tuples from there.
#if INCLUDE_LIBCUDACXX_FIRST
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/tuple>
#endif

#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

// Thrust's headers bring in the rest.
#include <cuda/std/complex>
#if __has_include(<cuda/iterator>)
#include <cuda/iterator>
#endif

#include <support/data.hpp>

namespace {

using ints = std::vector<int>;

static_assert(THRUST_MAJOR_VERSION * 1000 + THRUST_MINOR_VERSION == std::min(CCCL_VERSION / 1000, 3005));
static_assert(std::is_same_v<thrust::detail::true_type, cuda::std::true_type>);
static_assert(std::is_same_v<thrust::tuple<int>, cuda::std::tuple<int>> == TANDEM_HAS_GPU);
static_assert(std::is_same_v<thrust::pair<int, int>, cuda::std::pair<int, int>> == TANDEM_HAS_GPU);
static_assert(std::is_same_v<thrust::plus<int>, cuda::std::plus<int>> == TANDEM_HAS_GPU);

/// Only libcu++'s traits describe it.
struct squares {
  int root;
  int operator*() const { return root * root; }
  squares& operator++() { return ++root, *this; }
  bool operator!=(squares other) const { return root != other.root; }
};

}  // namespace

template <>
struct cuda::std::iterator_traits<squares> {
  using value_type = int;
  using reference = int;
  using pointer = void;
  using difference_type = int;
  using iterator_category = input_iterator_tag;
};

TEST_CASE("libcu++'s functions take our tuples, and ours take its") {
  int prices[] = {3, 4};
  int amounts[] = {5, 6};
  const auto lines = thrust::make_zip_iterator(prices + 0, amounts + 0);
  CHECK(cuda::std::apply(cuda::std::multiplies<>(), lines[1]) == 24);
  CHECK(cuda::std::get<1>(lines[0]) == 5);
  lines[0] = cuda::std::make_tuple(7, 8);
  const cuda::std::tuple<long, long> copy = lines[0];
  CHECK(thrust::get<1>(copy) == 8);

  thrust::device_ptr<int> first(prices + 0);
  thrust::device_ptr<int> second(amounts + 0);
  using cuda::std::swap;
  swap(first, second);
  CHECK(first.get() == amounts);
}

TEST_CASE("its pairs sort as ours do, with NaN last") {
  using item = cuda::std::pair<float, int>;
  auto items = test::to_device(std::vector<item>{{NAN, 0}, {2, 1}, {NAN, 2}, {1, 3}});
  thrust::sort(items.begin(), items.end(), cuda::std::greater<>());
  ints ids;
  for (const item& each : test::to_host(items)) ids.push_back(each.second);
  CHECK(ids == ints{1, 3, 2, 0});
}

TEST_CASE("its complex numbers mix with ours") {
  const cuda::std::complex<float> theirs = thrust::complex<float>(1, 2);
  const thrust::complex<double> ours = theirs;
  CHECK(ours * theirs == thrust::complex<double>(-3, 4));
  CHECK(theirs == ours);
}

TEST_CASE("its iterators and traits serve our algorithms") {
  auto items = test::to_device(ints{1, 2, 3});
  const cuda::std::reverse_iterator<thrust::device_vector<int>::iterator> last = items.rbegin();
  thrust::sort(last, last + 3);
  CHECK(test::to_host(items) == ints{3, 2, 1});
  CHECK(thrust::reduce(squares{1}, squares{4}) == 14);

#if CCCL_VERSION >= 3002000
  const auto picks = test::to_device(ints{0, 2});
  const auto picked = cuda::make_permutation_iterator(items.begin(), picks.begin());
  CHECK(thrust::reduce(picked, picked + 2) == 4);
  auto values = test::to_device(ints{30, 20, 10});
  const cuda::zip_iterator rows(items.begin(), values.begin());
  thrust::sort(rows, rows + 3);
  CHECK(test::to_host(values) == ints{10, 20, 30});
#endif
#if CCCL_VERSION >= 3002000 && !TANDEM_HAS_GPU && !INCLUDE_LIBCUDACXX_FIRST
  const auto own_rows = thrust::make_zip_iterator(items.begin(), values.begin());
  thrust::transform(own_rows, own_rows + 3, values.begin(), cuda::zip_function(cuda::std::plus<>()));
  CHECK(test::to_host(values) == ints{11, 22, 33});
#endif
}

#if TANDEM_HAS_GPU
namespace {

template <class Iterators>
int reverse(thrust::zip_iterator<Iterators>, thrust::zip_iterator<Iterators>) {
  return 1;
}
template <class Iterator>
int count(Iterator, Iterator, int) {
  return -1;
}

/// It has an iterator's member types, and leaves the operators to the class derived from it.
template <class Base>
struct traits_of : std::iterator_traits<Base> {};
struct row_iterator : traits_of<thrust::tuple<int, int>*> {};
template <class Output>
int transform(row_iterator, row_iterator, Output, thrust::negate<>) {
  return 2;
}

}  // namespace

TEST_CASE("an unqualified call on tuples means our algorithm rather than libcu++'s, and a program's own over both") {
  auto keys = test::to_device(ints{3, 9, 4});
  auto values = test::to_device(ints{1, 2, 3});
  const auto rows = thrust::make_zip_iterator(keys.begin(), values.begin());
  thrust::device_vector<thrust::tuple<int, int>> copies(3);
  CHECK(copy(rows, rows + 3, copies.begin()) == copies.end());
  CHECK(equal(rows, rows + 3, copies.begin()));
  CHECK(max_element(copies.begin(), copies.end()) - copies.begin() == 1);
  fill_n(rows, 2, thrust::make_tuple(0, 7));
  CHECK(test::to_host(values) == ints{7, 7, 3});

  CHECK(reverse(rows, rows + 3) == 1);
  CHECK(transform(row_iterator(), row_iterator(), keys.begin(), thrust::negate<>()) == 2);
  CHECK(count(keys.begin(), keys.end(), 0) == -1);
}
#endif
