#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <iostream>

int main() {
  thrust::device_vector<int> items{30, 10, 40, 20};
  thrust::sort(items.begin(), items.end());
  std::cout << "least " << items.front() << ", sum " << thrust::reduce(items.begin(), items.end()) << '\n';
}
