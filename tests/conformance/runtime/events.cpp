// Events, and the choice of a device.
#include <tandem/algorithm/fill.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/execution/devices.hpp>
#include <tandem/execution/event.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace {

using Catch::Matchers::ContainsSubstring;

struct two_streams {
  tandem::device_vector<int> items = tandem::device_vector<int>(10'000);
  tandem::stream producer;
  tandem::stream consumer;
  tandem::event done;

  void fill(tandem::native_stream stream, int value) {
    tandem::fill(tandem::device_nosync.on(stream), items.begin(), items.end(), value);
  }
};

}  // namespace

TEST_CASE_METHOD(two_streams, "the host waits for an event, even one whose stream is gone") {
  fill(producer, 1);
  done.record(producer);
  done.synchronize();
  CHECK(items.back() == 1);
  {
    const tandem::stream brief;
    fill(brief, 2);
    done.record(brief);
  }
  const tandem::event moved = std::move(done);
  moved.synchronize();
  CHECK(items.back() == 2);
}

TEST_CASE_METHOD(two_streams, "a stream waits for an event, even one that is gone") {
  tandem::device_vector<int> copies(items.size());
  fill(producer, 3);
  done.record(producer);
  consumer.wait(done);
  done = {};
  tandem::copy(tandem::device.on(consumer), items.begin(), items.end(), copies.begin());
  CHECK(copies.back() == 3);

  fill(producer, 4);
  done.record(producer);
  done.order_before({});
  CHECK(items.back() == 4);
}

TEST_CASE_METHOD(two_streams, "elapsed waits for its events, and has the sign of their order") {
  tandem::event start;
  start.record(producer);
  fill(producer, 5);
  done.record(producer);
  const std::chrono::duration<double> seconds = tandem::elapsed(start, done);
  CHECK(items.back() == 5);
  CHECK(seconds.count() > 0);
  CHECK(tandem::elapsed(done, start).count() < 0);
}

TEST_CASE_METHOD(two_streams, "nothing waits for an event that was never recorded, and it has no time") {
  CHECK_NOTHROW(done.synchronize());
  CHECK_NOTHROW(consumer.wait(done));
  CHECK_THROWS_WITH(tandem::elapsed(done, done), "tandem::elapsed: an event was never recorded");
}

TEST_CASE("set_device refuses a device that is not there") {
  const int count = tandem::device_count();
  const int current = tandem::current_device();
  CHECK(0 <= current);
  CHECK(current < count);
  CHECK_THROWS_AS(tandem::set_device(-1), tandem::system_error);
  CHECK_THROWS_WITH(tandem::set_device(count), ContainsSubstring("cannot choose device " + std::to_string(count)));
  CHECK(tandem::current_device() == current);
  CHECK_NOTHROW(tandem::check_launch());
  CHECK_NOTHROW(tandem::set_device(current));
}
