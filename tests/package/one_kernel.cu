// The least program that has device code.
#include <tandem/config.hpp>

#ifdef __HIP__
__global__ void kernel() {}
#endif

int main() {}
