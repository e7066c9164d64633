// A program that includes CUB itself, before or after the drop-in headers, and calls it on their iterators.
#if INCLUDE_CUB_FIRST
#include <cub/cub.cuh>
#endif

#define THRUST_DEVICE_BACKEND cuda  // The vendor's Thrust must not see this.

#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cub/cub.cuh>

// Enters CUB once more, after the user has.
#include <thrust/sort.h>

#include <support/data.hpp>

#include <numeric>

static_assert(THRUST_VERSION == std::min(CUB_VERSION, 300500));
static_assert(std::is_same_v<THRUST_NS_QUALIFIER::device_vector<int>, tandem::device_vector<int>>);

THRUST_NAMESPACE_BEGIN
struct declared_by_the_user {};
THRUST_NAMESPACE_END
static_assert(std::is_empty_v<tandem::declared_by_the_user>);

struct relocatable {
  relocatable(const relocatable&);
};
THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(relocatable)
static_assert(tandem::is_trivially_relocatable_v<relocatable>);

namespace {

struct is_odd {
  __host__ __device__ bool operator()(int item) const { return item % 2 != 0; }
};

struct product {
  __host__ __device__ int operator()(thrust::tuple<int, int> items) const {
    return thrust::get<0>(items) * thrust::get<1>(items);
  }
};

/// Makes one of CUB's calls twice: to size its scratch, and to run.
template <class Call>
void run_cub(Call call) {
  std::size_t bytes = 0;
  REQUIRE(call(nullptr, bytes) == cudaSuccess);
  thrust::device_vector<char> scratch(bytes);
  REQUIRE(call(thrust::raw_pointer_cast(scratch.data()), bytes) == cudaSuccess);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
}

constexpr int size = 9'001;

}  // namespace

TEST_CASE("CUB scans a vector's iterators that Tandem has sorted") {
  auto expected = test::random_items(size);
  auto items = test::to_device(expected);
  thrust::device_vector<int> sums(size);
  thrust::sort(items.begin(), items.end());
  run_cub([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, items.begin(), sums.data(), size);
  });
  std::sort(expected.begin(), expected.end());
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  CHECK(test::to_host(sums) == expected);
}

TEST_CASE("CUB reduces transform and zip iterators") {
  const auto expected = test::random_items(size, -9, 9);
  auto items = test::to_device(expected);
  thrust::device_vector<int> sum(1);
  const auto squares =
      thrust::make_transform_iterator(thrust::make_zip_iterator(items.begin(), items.begin()), product{});
  run_cub([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, squares, sum.begin(), size);
  });
  CHECK(sum[0] == std::inner_product(expected.begin(), expected.end(), expected.begin(), 0));
}

TEST_CASE("CUB selects from a counting iterator into a discard iterator") {
  thrust::device_vector<int> count(1);
  run_cub([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, thrust::make_counting_iterator(0), thrust::make_discard_iterator(),
                                 count.begin(), size, is_odd{});
  });
  CHECK(count[0] == size / 2);
}

TEST_CASE("CUB's ForEach gives a functor the items behind a vector's iterators") {
  auto expected = test::random_items(size);
  auto items = test::to_device(expected);
  REQUIRE(cub::DeviceFor::ForEach(items.begin(), items.end(), thrust::placeholders::_1 += 3) == cudaSuccess);
  for (int& item : expected) item += 3;
  CHECK(test::to_host(items) == expected);
}
