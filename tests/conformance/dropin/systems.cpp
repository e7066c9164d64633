// Each of Thrust's systems exists on every backend.
#include <thrust/system/cpp/vector.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system/hip/execution_policy.h>
#include <thrust/system/omp/vector.h>
#include <thrust/system/tbb/vector.h>

#include <support/data.hpp>

#include <numeric>

namespace {

template <class Vector, class Policy>
void check_system(const Policy& policy) {
  const auto expected = test::random_items(9'001);
  const int sum = std::accumulate(expected.begin(), expected.end(), 0);
  const Vector items(expected.begin(), expected.end());
  CHECK(thrust::reduce(items.begin(), items.end()) == sum);
  const int* raw = thrust::raw_pointer_cast(items.data());
  CHECK(thrust::reduce(policy, raw, raw + items.size()) == sum);
}

struct own_policy : thrust::cuda::execution_policy<own_policy> {
  tandem::native_stream stream;
  friend tandem::native_stream get_stream(const own_policy& policy) { return policy.stream; }
};

using tagged = thrust::pointer<int, thrust::cuda::tag, thrust::tagged_reference<int, thrust::cuda::tag>>;
static_assert(std::is_same_v<thrust::cuda::pointer<int>, tagged> &&
              std::is_same_v<thrust::cuda::allocator<int>::pointer, tagged>);
static_assert(std::is_same_v<thrust::cuda::memory_resource, thrust::device_memory_resource>);

}  // namespace

TEST_CASE("each system's vector and policy reach the same memory") {
  check_system<thrust::cuda::vector<int>>(thrust::cuda::par);
  check_system<thrust::hip::vector<int>>(thrust::system::hip::par_nosync);
  check_system<thrust::cpp::vector<int>>(thrust::cpp::par);
  check_system<thrust::omp::vector<int>>(thrust::system::omp::par);
  check_system<thrust::tbb::vector<int>>(thrust::tbb::par);
}

TEST_CASE("rocThrust's par_det adds in pairs") {
  // From left to right each 1 would be rounded away.
  const thrust::device_vector<float> items{0x1p24F, 0, 1, 1};
  CHECK(thrust::reduce(thrust::hip::par_det, items.begin(), items.end()) == 0x1p24F + 2);
  STATIC_CHECK(std::is_same_v<decltype(thrust::hip::par_det), decltype(tandem::reproducible)>);
  STATIC_CHECK(std::is_same_v<decltype(thrust::hip::par_det_nosync), decltype(tandem::reproducible_nosync)>);
}

TEST_CASE("a system's malloc gives pointers that algorithms take") {
  const thrust::cuda::pointer<int> items = thrust::cuda::malloc<int>(100);
  thrust::sequence(items, items + 100);
  const thrust::cuda::reference<int> last = items[99];
  CHECK(last == 99);
  thrust::cuda::free(items);
}

TEST_CASE("libraries can ask a policy for its stream") {
  const tandem::stream stream;
  CHECK(thrust::cuda_cub::stream(thrust::cuda::par.on(stream)) == stream.get());
  CHECK(thrust::hip_rocprim::stream(thrust::hip::par_nosync.on(stream)) == stream.get());
  CHECK(thrust::cuda_cub::stream(thrust::device) == thrust::cuda_cub::default_stream());
  own_policy policy;
  policy.stream = stream;
  CHECK(thrust::cuda_cub::stream(policy) == stream.get());
}

TEST_CASE("a device policy's own namespaces have the functions on its stream") {
  const tandem::stream queue;
  own_policy policy;
  policy.stream = queue;
  CHECK(stream(policy) == queue.get());
  CHECK(stream(thrust::device.on(queue)) == queue.get());
  CHECK_FALSE(must_perform_optional_synchronization(thrust::cuda::par_nosync));
#if TANDEM_HAS_GPU
  CHECK(synchronize(policy) == synchronize_stream_optional(policy));
#endif
}

#if TANDEM_HAS_GPU
TEST_CASE("a status of the runtime becomes a system_error of its category") {
  CHECK_NOTHROW(thrust::cuda_cub::throw_on_error(thrust::cuda_cub::synchronize(thrust::device)));
  thrust::error_code code;
  try {
    thrust::cuda_cub::throw_on_error(TANDEM_RUNTIME(ErrorInvalidValue), "checked");
  } catch (const thrust::system::system_error& error) {
    code = error.code();
  }
  CHECK(code == thrust::error_code(thrust::cuda::errc::invalid_value));
  CHECK(code.category() == thrust::hip_category());
}
#endif
