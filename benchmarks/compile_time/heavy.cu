// A program with sort, reduce and copy_if.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

struct is_odd {
  __host__ __device__ bool operator()(int item) const { return item % 2 != 0; }
};

int sort_and_sum_odd(thrust::device_vector<int>& items) {
  thrust::sort(items.begin(), items.end());
  thrust::device_vector<int> odd(items.size());
  return thrust::reduce(odd.begin(), thrust::copy_if(items.begin(), items.end(), odd.begin(), is_odd()));
}
