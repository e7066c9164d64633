// The code of docs/streams.md.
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

TEST_CASE("scratch from a pool") {
  tandem::device_vector<int> items{30, 10, 40, 20};

  tandem::device_memory_resource device_memory;
  tandem::mr::new_delete_resource host_memory;
  tandem::mr::disjoint_unsynchronized_pool_resource<tandem::device_memory_resource, tandem::mr::new_delete_resource>
      pool(&device_memory, &host_memory);
  tandem::sort(tandem::device(&pool), items.begin(), items.end());

  CHECK(test::to_host(items) == std::vector{10, 20, 30, 40});
}
