// Filters readings and sums those that pass, as a graph that is recorded once and launched for each batch. The count
// never visits the host between the two steps.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/enqueue.hpp>
#include <tandem/execution/graph.hpp>

#include <cstdio>

namespace {

struct is_positive {
  TANDEM_HOST_DEVICE bool operator()(int reading) const { return reading > 0; }
};

}  // namespace

int main() try {
  constexpr int batch_size = 100'000;
  tandem::device_vector<int> readings(batch_size), passed(batch_size), count(1);
  tandem::device_vector<long> sum(1);
  const tandem::stream stream;

  tandem::graph pipeline(stream, [&] {
    const auto policy = tandem::device.on(stream);
    tandem::enqueue::copy_if(policy, readings.begin(), readings.end(), passed.begin(), count.begin(), is_positive{});
    tandem::enqueue::reduce(policy, passed.begin(), tandem::up_to(passed.end(), count.begin()), sum.begin(), 0L);
  });

  for (const int first_reading : {-99'989, -50'000, -200'000}) {
    tandem::sequence(readings.begin(), readings.end(), first_reading);
    pipeline.launch(stream);
    stream.synchronize();
    std::printf("%d passed, with the sum %ld\n", int{count[0]}, long{sum[0]});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
