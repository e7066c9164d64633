// The code of docs/streams.md.
#include <tandem/container/stream_vector.hpp>
#include <tandem/execution/graph.hpp>
#include <tandem/tandem.hpp>

#include "support/data.hpp"

TEST_CASE("calls on a stream") {
  tandem::device_vector<int> items{30, 10, 40, 20};

  tandem::stream stream;
  const auto policy = tandem::device_nosync.on(stream);
  tandem::sort(policy, items.begin(), items.end());
  tandem::inclusive_scan(policy, items.begin(), items.end(), items.begin());
  stream.synchronize();

  CHECK(test::to_host(items) == std::vector{10, 30, 60, 100});
}

TEST_CASE("one stream behind another") {
  tandem::device_vector<int> items{30, 10, 40, 20};
  const tandem::stream producer;
  const tandem::stream consumer;

  tandem::event start;
  tandem::event sorted;
  start.record(producer);
  tandem::sort(tandem::device_nosync.on(producer), items.begin(), items.end());
  sorted.record(producer);
  consumer.wait(sorted);
  tandem::reverse(tandem::device.on(consumer), items.begin(), items.end());
  const double milliseconds = tandem::elapsed(start, sorted).count();

  CHECK(test::to_host(items) == std::vector{40, 30, 20, 10});
  CHECK(milliseconds > 0);
}

TEST_CASE("a graph whose lengths stay on the device") {
  using tandem::placeholders::_1;
  const tandem::stream stream;
  tandem::device_vector<int> readings{3, -1, 4, -1};

  tandem::stream_vector<int> passed(stream, readings.size(), tandem::no_init);
  tandem::stream_vector<int> count(stream, 1);
  tandem::stream_vector<int> sum(stream, 1);
  const auto policy = tandem::device_nosync.on(stream);
  const auto step = [&] {
    tandem::enqueue::copy_if(policy, readings.begin(), readings.end(), passed.begin(), count.begin(), _1 > 0);
    tandem::enqueue::reduce(policy, passed.begin(), tandem::up_to(passed.end(), count.begin()), sum.begin());
  };

  const tandem::graph graph(stream, step);
  graph.launch(stream);
  const int total = sum[0];

  CHECK(total == 7);
  readings[2] = -4;
  graph.launch(stream);
  CHECK(sum[0] == 3);
}

TEST_CASE("scratch from a pool") {
  tandem::device_vector<int> items{30, 10, 40, 20};

  tandem::device_memory_resource device_memory;
  tandem::mr::new_delete_resource host_memory;
  tandem::mr::disjoint_unsynchronized_pool_resource<tandem::device_memory_resource, tandem::mr::new_delete_resource>
      pool(&device_memory, &host_memory);
  tandem::sort(tandem::device(&pool), items.begin(), items.end());

  CHECK(test::to_host(items) == std::vector{10, 20, 30, 40});
}
