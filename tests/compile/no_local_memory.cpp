// Compiled with local memory as an error: a thread's pack of results must stay in registers when the functor branches,
// and a large functor among the kernel's parameters.
#include <tandem/algorithm/adjacent_difference.hpp>
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/container/device_vector.hpp>

template <class T>
struct look_up_large {
  const T* table;
  TANDEM_HOST_DEVICE T operator()(T item) const { return item > 3 ? table[static_cast<int>(item)] : item; }
};

template <class T>
void transform_with_branches(const tandem::device_vector<T>& items, const T* table, tandem::device_vector<T>& out) {
  tandem::transform(items.begin(), items.end(), out.begin(), look_up_large<T>{table});
  tandem::adjacent_difference(items.begin(), items.end(), out.begin());
}

template void transform_with_branches(const tandem::device_vector<unsigned char>&, const unsigned char*,
                                      tandem::device_vector<unsigned char>&);
template void transform_with_branches(const tandem::device_vector<float>&, const float*, tandem::device_vector<float>&);

struct large_table {
  int entries[256];
  TANDEM_HOST_DEVICE int operator()(int item) const { return entries[item & 255]; }
};

long reduce_through_table(const tandem::device_vector<int>& items, const large_table& table) {
  return tandem::transform_reduce(items.begin(), items.end(), table, 0L, tandem::plus<long>{}) +
         tandem::count_if(items.begin(), items.end(), table);
}
