// Built once for each kind of default stream. ENTRY names the function.
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/container/device_vector.hpp>

namespace {

struct late_write {
  int value;
  TANDEM_HOST_DEVICE int operator()(int) const {
    for (volatile int spins = 0; spins < 100'000;) spins = spins + 1;
    return value;
  }
};

}  // namespace

/// How often a sum, or an item, misses a write that this file's default stream was still working on.
int ENTRY(tandem::device_vector<int>& items) {
  int stale = 0;
  for (int round = 1; round <= 5; ++round) {
    tandem::transform(tandem::device_nosync, items.begin(), items.end(), items.begin(), late_write{round});
    stale += tandem::reduce(items.begin(), items.end()) != round * static_cast<int>(items.size()) || items[0] != round;
  }
  return stale;
}
