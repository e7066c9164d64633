// As light.cu, with a function object of its own, and so without <thrust/functional.h>.
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

struct negate {
  __host__ __device__ float operator()(float item) const { return -item; }
};

thrust::host_vector<float> negated_ones(std::size_t size) {
  thrust::device_vector<float> items(size);
  thrust::fill(items.begin(), items.end(), 1.0F);
  thrust::transform(items.begin(), items.end(), items.begin(), negate());
  return items;
}
