// A program of vectors, fill and transform.
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

thrust::host_vector<float> negated_ones(std::size_t size) {
  thrust::device_vector<float> items(size);
  thrust::fill(items.begin(), items.end(), 1.0F);
  thrust::transform(items.begin(), items.end(), items.begin(), thrust::negate<float>());
  return items;
}
