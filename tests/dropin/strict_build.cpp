// Must compile in silence under the strictest common warnings, after the macros of X11, <complex.h> and <windows.h>,
// in a wrapped namespace.
#include <complex>
#include <iostream>
#include <random>

#define Always 2
#define Bool int
#define Complex 0
#define False 0
#define None 0L
#define Status int
#define Success 0
#define True 1
#define I (1.0iF)
#define ERROR 0
#define far
#define interface struct
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define near
#define small char

#define THRUST_CUB_WRAPPED_NAMESPACE acme

// Names that the library gives to parameters, algorithms and primitives.
extern int count, first, merge, policy, reduce, scan, sort, value;

#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/mr/pool.h>
#include <thrust/shuffle.h>

// Tandem's own names are not Thrust's, so a program may have them too.
namespace own {
extern int atomic_ref, check_launch, current_device, device_count, elapsed, event, exact_sum, for_each_in_segments,
    graph, histogram, histogram_even, mpi, nth_element, partial_sort, set_device, stream_vector, up_to;
}  // namespace own
inline int use_own_names() {
  using namespace own;
  using namespace acme::thrust;
  return atomic_ref + check_launch + current_device + device_count + elapsed + event + exact_sum +
         for_each_in_segments + graph + histogram + histogram_even + mpi + nth_element + partial_sort + set_device +
         stream_vector + up_to;
}

static_assert(max(1, 2) == 2, "the program keeps its macros");

THRUST_NS_PREFIX
namespace thrust {
using numbers = device_vector<long>;
}
THRUST_NS_POSTFIX

#ifdef __CUDACC__
using acme::cub::DeviceRadixSort;
#endif

namespace thrust {}  // namespace thrust

double narrow(acme::thrust::numbers& items, acme::thrust::device_vector<unsigned char>& positions) {
  namespace library = acme::thrust;
  library::sort_by_key(items.begin(), items.end(), positions.begin());
  library::lower_bound(items.begin(), items.end(), items.begin(), items.end(), positions.begin());
  library::inclusive_scan(items.begin(), items.end(), positions.begin());
  return library::reduce(items.begin(), items.end(), 0.0);
}

double compare_and_widen(acme::thrust::device_vector<float>& items) {
  namespace library = acme::thrust;
  library::transform(items.begin(), items.end(), items.begin(), library::placeholders::_1 * 0.5);
  return library::reduce(items.begin(), library::unique(items.begin(), items.end()), 0.0);
}
