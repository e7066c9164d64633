// Names that Thrust 3 removed or keeps private, through the light headers.
#define TANDEM_LEAN_INCLUDES
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/limits.h>
#include <thrust/optional.h>
#include <thrust/transform.h>

#if defined(CUB_VERSION) || defined(ROCPRIM_DEVICE_DEVICE_SCAN_HPP_) || defined(ROCPRIM_DEVICE_DEVICE_SELECT_HPP_)
#error "A light header includes more of the vendor's library than rocPRIM's reduction"
#endif

#include <support/data.hpp>

#include <numeric>

namespace {

struct is_negative : thrust::unary_function<int, bool> {
  __host__ __device__ result_type operator()(argument_type item) const { return item < 0; }
};

struct is_closer_to_zero : thrust::binary_function<int, int, bool> {
  __host__ __device__ result_type operator()(first_argument_type a, second_argument_type b) const {
    return a * a < b * b;
  }
};

struct positive_or_largest {
  __host__ __device__ int operator()(int item) const {
    const auto positive = item > 0 ? thrust::make_optional(item) : thrust::optional<int>();
    return positive.value_or(thrust::numeric_limits<int>::max());
  }
};

/// Written as libraries write algorithms of their own.
template <class Policy, class Iterator>
int sum_of_copies(const thrust::detail::execution_policy_base<Policy>& base, Iterator first, Iterator last) {
  Policy& policy = thrust::detail::derived_cast(thrust::detail::strip_const(base));
  thrust::detail::temporary_array<int, Policy> copies(policy, first, last);
  return thrust::reduce(policy, copies.begin(), copies.end());
}

struct relocatable {
  relocatable(const relocatable&);
};

struct bare_iterator {};

}  // namespace

template <>
struct thrust::iterator_traits<bare_iterator> {
  using value_type = short;
};
static_assert(std::is_same_v<thrust::iterator_value_t<bare_iterator>, short>);

THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(relocatable)
static_assert(thrust::is_trivially_relocatable_v<relocatable>);
static_assert(std::is_same_v<thrust::access_traits<int>::const_type, const int&>);
static_assert(std::is_same_v<thrust::access_traits<int&>::const_type, int&>);
static_assert(thrust::null_type{} == thrust::null_type{});
static_assert(
    std::is_base_of_v<thrust::detail::vector_base<int, thrust::device_allocator<int>>, thrust::device_vector<int>>);
static_assert(
    std::is_same_v<thrust::device_vector<int>::iterator, thrust::detail::normal_iterator<thrust::device_ptr<int>>>);

TEST_CASE("not1, not2 and identity are predicates") {
  const auto expected = test::random_items(1000, -3, 3);
  const auto items = test::to_device(expected);
  CHECK(thrust::count_if(items.begin(), items.end(), thrust::not1(is_negative{})) ==
        std::count_if(expected.begin(), expected.end(), [](int item) { return item >= 0; }));
  CHECK(thrust::count_if(items.begin(), items.end(), thrust::identity<bool>()) ==
        1000 - std::count(expected.begin(), expected.end(), 0));
  CHECK(thrust::not2(is_closer_to_zero{})(-2, 1));
  CHECK_FALSE(thrust::not2(is_closer_to_zero{})(1, -2));
}

TEST_CASE("identity converts, and passes references through") {
  int item = 1;
  CHECK(&thrust::identity<int>()(item) == &item);
  CHECK(&thrust::identity<>()(item) == &item);
  const double fraction = item + 1.5;
  CHECK(thrust::identity<int>()(fraction) == 2);
}

TEST_CASE("optional and numeric_limits work in a functor") {
  auto items = test::to_device(std::vector{3, -1, 0, 8});
  thrust::transform(items.begin(), items.end(), items.begin(), positive_or_largest{});
  CHECK(test::to_host(items) == std::vector{3, INT_MAX, INT_MAX, 8});
}

TEST_CASE("select_system serves a library's own algorithm") {
  using thrust::system::detail::generic::select_system;
  thrust::any_system_tag any;
  thrust::device_system_tag device;
  CHECK(&select_system(any, device, any) == &device);

  const auto expected = test::random_items(1000);
  const auto items = test::to_device(expected);
  CHECK(sum_of_copies(select_system(any, device), items.begin(), items.end()) ==
        std::accumulate(expected.begin(), expected.end(), 0));
}
