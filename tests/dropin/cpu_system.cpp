// A program that chose one of Thrust's CPU systems, here THRUST_DEVICE_SYSTEM, gets that system's rules.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>

#include <catch2/catch_test_macros.hpp>

#include <thread>

namespace {

namespace chosen = thrust::system::__THRUST_DEVICE_SYSTEM_NAMESPACE;
constexpr bool is_threaded = THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CPP;

static_assert(std::is_same_v<thrust::device_system_tag, chosen::tag>);
static_assert(std::is_same_v<thrust::device_system_tag, thrust::host_system_tag> == !is_threaded);
static_assert(!std::is_same_v<thrust::omp::tag, thrust::tbb::tag>);

template <class Derived>
bool is_chosen(const thrust::execution_policy<Derived>&) {
  return false;
}
template <class Derived>
bool is_chosen(const chosen::execution_policy<Derived>&) {
  return true;
}

struct counting_policy : thrust::device_execution_policy<counting_policy> {
  int loops = 0;
};

template <class Iterator, class Function>
Iterator for_each(counting_policy& policy, Iterator first, Iterator last, Function function) {
  ++policy.loops;
  return thrust::for_each(thrust::seq, first, last, function);
}

}  // namespace

TEST_CASE("a policy's for_each runs its transforms") {
  counting_policy policy;
  thrust::device_vector<int> items{1, 2};
  thrust::transform(policy, items.begin(), items.end(), items.begin(), thrust::negate<>());
  CHECK(thrust::transform(policy, items.begin(), items.end(), items.begin(), items.begin(), thrust::plus<>()) ==
        items.end());
  CHECK(policy.loops == 2);
  CHECK(items == thrust::host_vector<int>{-2, -4});
}

TEST_CASE("the device's policy belongs to the chosen system") {
  CHECK(is_chosen(thrust::device));
  CHECK_FALSE(is_chosen(thrust::seq));
}

TEST_CASE("its types do not link with those of the plain host backend") {
  CHECK(std::string(typeid(thrust::device_vector<int>).name()).find("tandem_v1_host") == std::string::npos);
}

TEST_CASE("host and device iterators mix") {
  thrust::host_vector<int> keys{3, 1, 2};
  thrust::device_vector<int> values{30, 10, 20};
  thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
  thrust::transform(keys.begin(), keys.end(), values.begin(), values.begin(), thrust::plus<>());
  CHECK(values == thrust::host_vector<int>{11, 22, 33});
}

TEST_CASE("only the threaded systems leave the calling thread") {
  thrust::device_vector<std::thread::id> ids(1 << 20);
  thrust::generate(ids.begin(), ids.end(), [] { return std::this_thread::get_id(); });
  CHECK(thrust::all_of(ids.begin(), ids.end(), [own = std::this_thread::get_id()](auto id) { return id == own; }) ==
        !is_threaded);
}
