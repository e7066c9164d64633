// Each macro turns on a mistake that the compiler must report in plain words.
#include <tandem/algorithm/sort.hpp>
#include <tandem/container/device_vector.hpp>

#include <vector>

void misuse([[maybe_unused]] tandem::device_vector<int>& on_device, [[maybe_unused]] std::vector<int>& on_host) {
#if defined(MIXED_ITERATORS)
  tandem::sort_by_key(on_device.begin(), on_device.end(), on_host.begin());
#elif defined(LAUNCH_FROM_PLAIN_FILE)
  tandem::sort(on_device.begin(), on_device.end());
#endif
}
