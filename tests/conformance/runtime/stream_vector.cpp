#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/container/stream_vector.hpp>
#include <tandem/execution/graph.hpp>
#include <tandem/utility/atomic_ref.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <list>

namespace {

using Catch::Matchers::ContainsSubstring;
using ints = std::vector<int>;
using vector = tandem::stream_vector<int>;

ints contents(const vector& items) {
  ints on_host(items.size());
  tandem::copy(tandem::device.on(items.stream()), items.begin(), items.end(), on_host.begin());
  return on_host;
}

/// Counts how many of its kind are alive, where the device can see that.
struct alignas(512) counted {
  TANDEM_HOST_DEVICE explicit counted(int* counter) : alive(counter) {}
  TANDEM_HOST_DEVICE counted(const counted& other) : alive(other.alive) {}
  counted& operator=(const counted&) = default;
  TANDEM_HOST_DEVICE ~counted() {
    if (is_enrolled) --tandem::atomic_ref(*alive);
  }

  int* alive;
  bool is_enrolled = false;
};

struct enrol {
  TANDEM_HOST_DEVICE void operator()(counted& item) const {
    item.is_enrolled = true;
    ++tandem::atomic_ref(*item.alive);
  }
};

struct seven {
  int value = 7;
};

}  // namespace

TEST_CASE("a stream_vector is made, resized and assigned as a vector is") {
  const tandem::stream stream;
  vector items(stream, 2);
  CHECK(items.stream() == stream.get());
  items.resize(4, 7);
  items.resize(5);
  CHECK(contents(items) == ints{0, 0, 7, 7, 0});
  items.resize(3);
  items.resize(1'000, tandem::no_init);
  CHECK(items[2] == 7);

  const auto address = items.data();
  items.assign(3, items[2]);
  CHECK(contents(items) == ints{7, 7, 7});
  items.assign(tandem::counting_iterator<int>(1), tandem::counting_iterator<int>(4));
  CHECK(contents(items) == ints{1, 2, 3});
  items.clear();
  CHECK(items.empty());
  CHECK(items.data() == address);
  items.assign(2'000, 9);
  CHECK(contents(items) == ints(2'000, 9));
  CHECK(contents(vector(stream, 0)).empty());
  CHECK(static_cast<seven>(tandem::stream_vector<seven>(stream, 3).back()).value == 7);
}

TEST_CASE("a stream_vector takes ranges of the host") {
  const tandem::stream stream;
  const std::list<int> listed{4, 5, 6};
  vector items(stream, listed.begin(), listed.end());
  CHECK(contents(items) == ints{4, 5, 6});
  items.assign(3, 1);
  const short narrow[] = {8, 9};
  items.assign(narrow, narrow + 2);
  CHECK(contents(items) == ints{8, 9});
}

TEST_CASE("reaching an item of a stream_vector waits for its stream") {
  const tandem::stream stream;
  vector items(stream, 1'000, 3);
  CHECK(std::as_const(items).back() == 3);
  items.assign(1'000, 4);
  items.front() += 1;
  CHECK(items[0] == 5);
}

TEST_CASE("copies of a stream_vector keep the order of both streams, and a move takes the stream along") {
  const tandem::stream one;
  const tandem::stream two;
  vector source(one, 3, 1);
  vector copy = source;
  vector target(two);
  target = source;
  source.assign(3, 2);
  CHECK(contents(source) == ints{2, 2, 2});
  CHECK(contents(copy) == ints{1, 1, 1});
  CHECK(contents(target) == ints{1, 1, 1});
  CHECK(target.stream() == two.get());

  copy = vector(one, 3, 5);
  target = copy;
  CHECK(contents(target) == ints{5, 5, 5});
  target = std::move(source);
  CHECK(target.stream() == one.get());
  CHECK(contents(target) == ints{2, 2, 2});
}

TEST_CASE("a stream_vector aligns its items, and destroys each once") {
  const tandem::stream stream;
  const vector alive(stream, 1);
  {
    tandem::stream_vector<counted> items(stream, 100, counted(const_cast<int*>(alive.data().get())));
    CHECK(reinterpret_cast<std::uintptr_t>(items.data().get()) % alignof(counted) == 0);
    const auto enrol_all = [&] {
      tandem::for_each(tandem::device_nosync.on(stream), items.begin(), items.end(), enrol{});
    };
    enrol_all();
    CHECK(alive[0] == 100);
    items.reserve(200);
    CHECK(alive[0] == 0);
    enrol_all();
    items.resize(60, counted(nullptr));
    CHECK(alive[0] == 60);
  }
  CHECK(alive[0] == 0);
}

TEST_CASE("a stream_vector that cannot grow stays as it was") {
  const tandem::stream stream;
  vector items(stream, 2, 1);
  CHECK_THROWS_AS(items.resize(SIZE_MAX / 2), std::bad_alloc);
  CHECK_THROWS_AS(items.assign(SIZE_MAX, 0), std::bad_alloc);
  CHECK_THROWS_AS(items.assign(tandem::counting_iterator<int>(1), tandem::counting_iterator<int>(0)),
                  std::invalid_argument);
  CHECK(contents(items) == ints{1, 1});
}

TEST_CASE("a graph holds the stream_vectors that come and go in it") {
  const tandem::stream stream;
  vector input(stream, 3);
  vector output(stream, 5);
  auto constants = std::make_unique<vector>(stream, 2, 8);
  const tandem::graph graph(stream, [&] {
    vector staged = input;
    staged.resize(5);
    tandem::copy(tandem::device_nosync.on(stream), constants->begin(), constants->end(), staged.begin() + 3);
    constants.reset();
    const vector in_its_place(stream, 2, -1);
    const vector in_the_other_place(stream, 2, -1);
    output = staged;
    CHECK_THROWS_WITH(output[0], ContainsSubstring("cannot wait"));
    const ints on_host{1};
    CHECK_THROWS_WITH(output.assign(on_host.begin(), on_host.end()), ContainsSubstring("cannot wait"));
  });
  CHECK(contents(output) == ints(5));
  for (const int value : {1, 2}) {
    input.assign(3, value);
    tandem::release_scratch();
    graph.launch(stream);
    CHECK(contents(output) == ints{value, value, value, 8, 8});
  }
}
