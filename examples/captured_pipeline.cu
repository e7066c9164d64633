// Filters readings and sums those that pass, as a graph that is captured once and launched for each batch. The count
// never visits the host between the two steps.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/enqueue.hpp>

#include <cstdio>

#if defined(TANDEM_BACKEND_CUDA_CUB)
#define GPU(name) cuda##name
#elif defined(TANDEM_BACKEND_HIP_ROCPRIM)
#define GPU(name) hip##name
#endif

namespace {

struct is_positive {
  TANDEM_HOST_DEVICE bool operator()(int reading) const { return reading > 0; }
};

/// Item i of an array whose length only the device knows, or zero past its end.
struct item_or_zero {
  const int* items;
  const int* length;
  TANDEM_HOST_DEVICE long operator()(int i) const { return i < *length ? items[i] : 0; }
};

struct pipeline {
  static constexpr int batch_size = 100'000;
  tandem::device_vector<int> readings = tandem::device_vector<int>(batch_size);
  tandem::device_vector<int> passed = tandem::device_vector<int>(batch_size);
  tandem::device_vector<int> count = tandem::device_vector<int>(1);
  tandem::device_vector<long> sum = tandem::device_vector<long>(1);
  tandem::stream stream;

  void enqueue() {
    const auto policy = tandem::device.on(stream);
    tandem::enqueue::copy_if(policy, readings.begin(), readings.end(), passed.begin(), count.begin(), is_positive{});
    const tandem::counting_iterator<int> index(0);
    tandem::enqueue::transform_reduce(policy, index, index + batch_size, sum.begin(),
                                      item_or_zero{passed.data().get(), count.data().get()}, 0L, tandem::plus<long>{});
  }
};

#ifdef GPU

void check(GPU(Error_t) status) {
  if (status != GPU(Success)) throw std::runtime_error(GPU(GetErrorName)(status));
}

class graph {
 public:
  explicit graph(pipeline& work) : stream_(work.stream) {
    GPU(Graph_t) captured{};
    check(GPU(StreamBeginCapture)(stream_, GPU(StreamCaptureModeGlobal)));
    work.enqueue();
    check(GPU(StreamEndCapture)(stream_, &captured));
    check(GPU(GraphInstantiate)(&instance_, captured, nullptr, nullptr, 0));
    check(GPU(GraphDestroy)(captured));
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() { static_cast<void>(GPU(GraphExecDestroy)(instance_)); }

  void launch() const { check(GPU(GraphLaunch)(instance_, stream_)); }

 private:
  tandem::native_stream stream_;
  GPU(GraphExec_t) instance_{};
};

#else

/// The CPU has no graphs, so each launch makes the calls.
struct graph {
  pipeline& work;
  void launch() const { work.enqueue(); }
};

#endif

}  // namespace

int main() try {
  pipeline work;
  const graph captured{work};
  for (const int first_reading : {-99'989, -50'000, -200'000}) {
    tandem::sequence(work.readings.begin(), work.readings.end(), first_reading);
    captured.launch();
    work.stream.synchronize();
    std::printf("%d passed, with the sum %ld\n", int{work.count[0]}, long{work.sum[0]});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
