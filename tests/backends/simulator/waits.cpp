// Waits whose loss a later call on the same stream, or a free, would cover up.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/container/universal_vector.hpp>
#include <tandem/iterator/offset_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>

#include <catch2/catch_test_macros.hpp>

namespace {

struct set_to_five {
  template <class T>
  void operator()(T& item) const {
    item = 5;
  }
};

/// Not trivially copyable, so the host uses it where it lies.
struct boxed {
  boxed(int number = 0) : value(number) {}
  boxed(const boxed& other) : value(other.value) {}
  boxed& operator=(const boxed&) = default;
  int value;
};

bool is_idle(hipStream_t stream) { return hipStreamQuery(stream) == hipSuccess; }

}  // namespace

TEST_CASE("what the host has written to the device is there for any stream") {
  const tandem::stream other;
  tandem::device_vector<int> items(1, 0);
  int found = 0;
  items[0] = 1;
  tandem::copy_n(tandem::device.on(other), items.begin(), 1, &found);
  CHECK(found == 1);

  const int two = 2;
  tandem::copy_n(&two, 1, items.begin());
  tandem::copy_n(tandem::device.on(other), items.begin(), 1, &found);
  CHECK(found == 2);
}

TEST_CASE("a reference waits before the host uses an item in place") {
  tandem::universal_vector<boxed> items(1);
  const tandem::device_ptr<boxed> item(items.data().get());
  tandem::for_each_n(tandem::device_nosync, item, 1, set_to_five{});
  CHECK(static_cast<boxed>(*item).value == 5);
}

TEST_CASE("an end whose offset is computed from the device's memory is read in the stream's order") {
  const tandem::stream stream;
  const auto policy = tandem::device.on(stream);
  tandem::device_vector<int> items(9, 0);
  tandem::universal_vector<int> offsets(2, 0);
  const auto computed = tandem::make_transform_iterator(offsets.begin(), tandem::negate<int>{});
  tandem::for_each_n(tandem::device_nosync.on(stream), offsets.begin(), 1, set_to_five{});
  tandem::for_each(policy, tandem::offset_iterator(items.end(), computed),
                   tandem::offset_iterator(items.end(), computed + 1), set_to_five{});
  CHECK(items == std::vector<int>{0, 0, 0, 0, 5, 5, 5, 5, 5});
}

TEST_CASE("a temporary array follows the streams of its source and of its own memory") {
  const tandem::stream producer;
  const tandem::stream consumer;
  auto source = tandem::device_nosync.on(producer);
  auto target = tandem::device_nosync.on(consumer);
  tandem::device_vector<int> items(1, 0);
  tandem::for_each_n(source, items.begin(), 1, set_to_five{});
  {
    const tandem::detail::temporary_array<int, decltype(target)> copy(target, source, items.begin(), 1);
    consumer.synchronize();
    CHECK(copy[0] == 5);
    tandem::for_each_n(target, copy.begin(), 1, set_to_five{});
  }

  auto host = tandem::host;
  const int seven = 7;
  const tandem::detail::temporary_array<int, decltype(target)> upload(target, host, &seven, 1);
  consumer.synchronize();
  CHECK(upload[0] == 7);
}

TEST_CASE("under a policy that waits, returning a buffer waits, and so does a call that ends early") {
  const tandem::stream stream;
  auto policy = tandem::device.on(stream);
  const auto buffer = tandem::get_temporary_buffer<int>(policy, 1).first;
  tandem::for_each_n(tandem::device_nosync.on(stream), buffer, 1, set_to_five{});
  tandem::return_temporary_buffer(policy, buffer, 1);
  CHECK(is_idle(stream));

  {
    tandem::detail::gpu::call unfinished(policy);
    int* scratch = unfinished.scratch<int>(1);
    tandem::detail::device::clear_bytes(scratch, sizeof(int), unfinished.stream());
  }
  CHECK(is_idle(stream));
}
