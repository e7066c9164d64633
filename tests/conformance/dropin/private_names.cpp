// The private names of Thrust that libraries build on.
#define TANDEM_LEAN_INCLUDES
#include <thrust/detail/config/device_system.h>
#include <thrust/detail/memory_algorithms.h>
#include <thrust/detail/preprocessor.h>
#include <thrust/detail/random_bijection.h>
#include <thrust/detail/temporary_array.h>
#include <thrust/system/detail/generic/scalar/binary_search.h>
#include <thrust/system/detail/internal/decompose.h>

#include <support/data.hpp>

// A second inclusion does nothing.
namespace elsewhere {
#include <thrust/device_vector.h>
#include <thrust/system/cuda/error.h>
}  // namespace elsewhere

namespace {

using ints = std::vector<int>;
// Not `detail`: rocPRIM 4.2 has a global namespace of that name.
namespace inner = thrust::detail;

template <class Derived>
struct solver_base : thrust::host_execution_policy<Derived> {};

struct solver : solver_base<solver>, inner::allocator_aware_execution_policy<solver_base> {
  int fills = 0;
};

template <class Iterator, class T>
void fill(solver& policy, Iterator first, Iterator last, const T& value) {
  ++policy.fills;
  thrust::system::detail::generic::fill(policy, first, last, value);
}

struct eager : thrust::cuda::execution_policy<eager> {
  friend _CCCL_HOST_DEVICE bool must_perform_optional_stream_synchronization(const eager&) { return false; }
};

struct counting_allocator {
  using value_type = char;
  int blocks = 0;
  char* allocate(std::size_t bytes) { return ++blocks, new char[bytes]; }
  static void deallocate(const char* block, std::size_t) { delete[] block; }
};

__THRUST_DEFINE_IS_CALL_POSSIBLE(can_resize, resize)
__THRUST_DEFINE_HAS_NESTED_TYPE(has_iterator, iterator)
static_assert(can_resize<ints, void(int)>::value && !can_resize<ints, void()>::value &&
              !can_resize<ints, int(int)>::value);
static_assert(has_iterator<ints>::value && inner::not_<has_iterator<int>>::value);
static_assert(THRUST_PP_ARITY() == 0 && THRUST_PP_ARITY(a, (b, c), d) == 3);

using host = thrust::host_system_tag;
using device = thrust::device_system_tag;
static_assert(std::is_same_v<thrust::system::__THRUST_DEVICE_SYSTEM_NAMESPACE::tag, device>);
static_assert(std::is_same_v<thrust::system::__THRUST_HOST_SYSTEM_NAMESPACE::tag, host>);
static_assert(std::is_same_v<inner::minimum_system_t<thrust::any_system_tag, eager, device>, device>);
static_assert(std::is_same_v<inner::minimum_system_t<thrust::omp::tag, solver, host>,
                             inner::unrelated_systems<thrust::omp::tag, solver, host>>);
static_assert(std::is_same_v<inner::minimum_system_t<thrust::omp::tag, host>, host>);
static_assert(!std::is_convertible_v<device, host> && !std::is_convertible_v<host, thrust::any_system_tag>);
static_assert(std::is_same_v<inner::iterator_category_to_system_t<thrust::random_access_device_iterator_tag>, device>);

}  // namespace

TEST_CASE("an override forwards to the generic algorithm") {
  solver policy;
  ints cells(3);
  thrust::fill(policy, cells.begin(), cells.end(), 4);
  CHECK(policy.fills == 1);
  CHECK(cells == ints{4, 4, 4});
}

TEST_CASE("a library's policy takes an allocator, and declines to wait") {
  counting_allocator allocator;
  auto policy = solver()(allocator);
  const inner::temporary_array<int, decltype(policy)> scratch(policy, 10);
  CHECK(allocator.blocks == 1);
  CHECK_FALSE(thrust::cuda_cub::must_perform_optional_synchronization(eager()));
  CHECK_FALSE(thrust::cuda_cub::must_perform_optional_synchronization(thrust::cuda::par_nosync));
  CHECK(thrust::cuda_cub::must_perform_optional_synchronization(thrust::cuda::par));
}

TEST_CASE("a temporary array takes the items of either side") {
  host on_host;
  device on_device;
  const ints items{1, 2, 3};
  inner::temporary_array<int, device> uploaded(on_device, on_host, items.data(), items.data() + 3);
  const inner::temporary_array<int, device> counted(on_device, uploaded.begin(), 2);
  const inner::temporary_array<int, host> downloaded(on_host, on_device, uploaded.data().get(), 3);
  CHECK(test::to_host(counted.begin(), counted.end()) == ints{1, 2});
  CHECK(inner::vector_equal(downloaded.begin(), downloaded.end(), uploaded.begin()));
  CHECK_FALSE(inner::vector_equal(items.begin() + 1, items.end(), uploaded.begin()));

  uploaded.allocate(50);
  uploaded.uninitialized_fill_n(uploaded.begin(), 50, 7);
  CHECK(test::to_host(uploaded.begin(), uploaded.end()) == ints(50, 7));
}

TEST_CASE("a copy between the sides runs under the system that select_system makes") {
  host on_host;
  const tandem::stream stream;
  auto on_device = thrust::device.on(stream);
  const auto both = thrust::system::detail::generic::select_system(on_host, on_device);
  CHECK(thrust::cuda_cub::stream(both) == stream.get());
  const ints items{1, 2, 3};
  thrust::device_vector<int> copies(3);
  thrust::copy(both, items.begin(), items.end(), copies.begin());
  CHECK(test::to_host(copies) == items);
}

TEST_CASE("items are constructed and destroyed in place") {
  const auto shared = std::make_shared<int>();
  const auto room = thrust::uninitialized_allocate_unique_n<std::shared_ptr<int>>(std::allocator<char>(), 3);
  thrust::uninitialized_construct(room.get(), room.get() + 3, shared);
  CHECK(shared.use_count() == 4);
  thrust::destroy(room.get(), room.get() + 3);
  CHECK(shared.use_count() == 1);
}

TEST_CASE("the helpers for threads search, share out and permute") {
  const int items[] = {1, 3, 3, 8};
  CHECK(thrust::system::detail::generic::scalar::upper_bound_n(items + 0, 4, 3, thrust::less<>()) == items + 3);

  const thrust::system::detail::internal::uniform_decomposition<int> shares(10, 2, 3);
  CHECK(ints{shares.size(), shares[0].end(), shares[1].end(), shares[2].end()} == ints{3, 4, 8, 10});

  thrust::default_random_engine engine;
  CHECK(inner::feistel_bijection(257, engine).size() == 512);
}
