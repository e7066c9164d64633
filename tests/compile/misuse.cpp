// Each macro turns on a mistake that the compiler must report in plain words.
#include <tandem/algorithm/fill.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/enqueue.hpp>
#include <tandem/iterator/retag.hpp>
#include <tandem/iterator/strided_iterator.hpp>
#include <tandem/utility/placeholders.hpp>
#if defined(WIDE_ACCUMULATOR) || defined(WIDE_RESULT)
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#elif !defined(LIST_ON_GPU)
#include <tandem/algorithm/sort.hpp>
#endif

#include <istream>
#include <iterator>
#include <list>
#include <string>
#include <vector>

template <std::size_t Bytes>
struct block {
  char bytes[Bytes];
};

struct operands {
  tandem::device_vector<int> on_device;
  std::vector<int> on_host;
  std::list<int> listed;
};

void misuse([[maybe_unused]] operands& given) {
  [[maybe_unused]] auto& [on_device, on_host, listed] = given;
  [[maybe_unused]] const tandem::negate<int> negate;
  [[maybe_unused]] const auto keep_first = [](auto first, auto) { return first; };
#if defined(MIXED_ITERATORS)
  tandem::sort_by_key(on_device.begin(), on_device.end(), on_host.begin());
#elif defined(RESULT_ON_THE_HOST)
  tandem::enqueue::find(on_device.begin(), on_device.end(), on_host.begin(), 1);
#elif defined(LAUNCH_FROM_PLAIN_FILE)
  tandem::sort(on_device.begin(), on_device.end());
#elif defined(SORT_OF_LIST)
  tandem::sort(listed.begin(), listed.end());
#elif defined(SORT_OF_CONSTANTS)
  tandem::sort(on_device.cbegin(), on_device.cend());
#elif defined(COUNTED_STREAM)
  tandem::transform_n(std::istream_iterator<int>(), 3, on_host.begin(), negate);
#elif defined(MISSING_PLACEHOLDER)
  tandem::transform(on_host.begin(), on_host.end(), on_host.begin(), tandem::placeholders::_2 + 1);
#elif defined(NO_INIT_OF_STRINGS)
  tandem::device_vector<std::string> strings(3, tandem::no_init);
#elif defined(STRIDE_OVER_LIST)
  tandem::make_strided_iterator(listed.begin(), 2);
#elif defined(RETAG_ACROSS_MEMORIES)
  tandem::retag<tandem::host_system_tag>(on_device.begin());
#elif defined(LIST_ON_GPU)
  tandem::transform(tandem::device, listed.begin(), listed.end(), on_device.begin(), negate);
#elif defined(WIDE_ACCUMULATOR)
  block<516>* values = nullptr;
  tandem::inclusive_scan_by_key(tandem::device, on_device.begin(), on_device.end(), values, values, std::equal_to<>{},
                                keep_first);
#elif defined(WIDE_RESULT)
  block<3200>* values = nullptr;
  tandem::reduce(tandem::device, values, values, *values, keep_first);
#endif
}
