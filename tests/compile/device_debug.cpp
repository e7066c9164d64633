// Built with nvcc -G, which inlines nothing: kernels that call the same functions must still fit in shared memory.
#include <tandem/algorithm/remove.hpp>

/// Two kernels for one item type, and one for another.
void remove_items(int* ints, double* doubles, const bool* stencil, int size) {
  tandem::remove(tandem::device, ints, ints + size, 0);
  tandem::remove_if(tandem::device, ints, ints + size, stencil, tandem::logical_not<bool>{});
  tandem::remove(tandem::device, doubles, doubles + size, 0.0);
}
