#include <tandem/algorithm/unique.hpp>
#include <tandem/iterator/discard_iterator.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// The values at which a run of keys begins.
template <class T, class Equal = std::equal_to<>>
std::vector<T> heads(const ints& keys, const std::vector<T>& values, Equal equal = {}) {
  std::vector<T> kept;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i == 0 || !equal(keys[i - 1], keys[i])) kept.push_back(values[i]);
  }
  return kept;
}

}  // namespace

TEST_CASE("unique keeps the first of each run", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {1, 4, 20'000}) {
      CAPTURE(size, longest);
      const ints source = test::random_runs(size, longest);
      ints expected;
      std::unique_copy(source.begin(), source.end(), std::back_inserter(expected));
      auto items = to_device(source);
      tandem::device_vector<int> out(size + 1, -9);

      CHECK(tandem::unique_count(items.begin(), items.end()) == static_cast<int>(expected.size()));
      CHECK(tandem::unique_copy(items.begin(), items.end(), out.begin()) - out.begin() ==
            static_cast<int>(expected.size()));
      CHECK(to_host(items.begin(), tandem::unique(items.begin(), items.end())) == expected);
      expected.resize(size + 1, -9);
      CHECK(to_host(out) == expected);
    }
  }
}

TEST_CASE("unique_by_key keeps the first key and value of each run", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {1, 4, 20'000}) {
      CAPTURE(size, longest);
      const ints key_source = test::random_runs(size, longest);
      const auto source = test::random_items<double>(size);
      auto keys = to_device(key_source);
      auto values = to_device(source);
      tandem::device_vector<int> keys_out(size);
      tandem::device_vector<double> values_out(size);

      const auto copied =
          tandem::unique_by_key_copy(keys.begin(), keys.end(), values.begin(), keys_out.begin(), values_out.begin());
      CHECK(to_host(keys_out.begin(), copied.first) == heads(key_source, key_source));
      CHECK(to_host(values_out.begin(), copied.second) == heads(key_source, source));

      const auto kept = tandem::unique_by_key(tandem::device, keys.begin(), keys.end(), values.begin());
      CHECK(to_host(keys.begin(), kept.first) == heads(key_source, key_source));
      CHECK(to_host(values.begin(), kept.second) == heads(key_source, source));
    }
  }
}

TEST_CASE("unique compares real items only, in a misaligned range", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    test::watched_range items(size);
    const ints source = to_host(items.begin(), items.end());
    const ints expected = heads(source, source, test::same_tens{});
    const auto equal = items.watch(test::same_tens{});
    tandem::device_vector<int> out(size);

    CHECK(tandem::unique_count(items.begin(), items.end(), equal) == static_cast<int>(expected.size()));
    CHECK(to_host(out.begin(), tandem::unique_copy(items.begin(), items.end(), out.begin(), equal)) == expected);
    CHECK(to_host(items.begin(), tandem::unique(items.begin(), items.end(), equal)) == expected);
    CHECK(items.saw_only_real_items());
  }
}

TEST_CASE("unique asks about (previous, next), and takes fancy iterators") {
  auto keys = to_device(ints{1, 5, 3, 4, 2, 9});
  const tandem::less<> ascends;
  tandem::device_vector<int> values(6, 0);
  CHECK(tandem::unique_count(keys.begin(), keys.end(), ascends) == 3);

  const auto copied = tandem::unique_by_key_copy(keys.begin(), keys.end(), tandem::make_counting_iterator(0),
                                                 tandem::make_discard_iterator(), values.begin(), ascends);
  CHECK(to_host(values.begin(), copied.second) == ints{0, 2, 4});

  const auto kept = tandem::unique_by_key(keys.begin(), keys.end(), values.begin(), ascends);
  CHECK(to_host(keys.begin(), kept.first) == ints{1, 3, 2});
  CHECK(to_host(values.begin(), kept.second) == ints{0, 4, 0});
}

TEMPLATE_TEST_CASE("unique takes items of any width, and outputs without a value type", "[primitive]", test::tiny,
                   test::wide<512>) {
  const ints runs = test::random_runs(9'001, 4);
  const std::vector<TestType> key_source(runs.begin(), runs.end());
  const auto source = test::random_items<TestType>(runs.size());
  auto keys = to_device(key_source);
  auto values = to_device(source);
  auto keys_out = keys;
  auto values_out = values;

  const auto ends = tandem::unique_by_key_copy(keys.begin(), keys.end(), values.begin(), test::write_only(keys_out),
                                               test::write_only(values_out));
  const auto count = ends.first - test::write_only(keys_out);
  CHECK(to_host(keys_out.begin(), keys_out.begin() + count) == heads(runs, key_source));
  CHECK(to_host(values_out.begin(), values_out.begin() + count) == heads(runs, source));
}

TEST_CASE("unique serves lists, inserters and streams on the host") {
  std::list<int> items{1, 1, 2, 1, 1};
  CHECK(tandem::unique_count(items.begin(), items.end()) == 3);
  items.erase(tandem::unique(items.begin(), items.end()), items.end());
  CHECK(items == std::list<int>{1, 2, 1});

  std::istringstream keys("7 8 8");
  ints keys_out;
  std::ostringstream values_out;
  tandem::unique_by_key_copy(test::reader(keys), test::reader(), items.begin(), std::back_inserter(keys_out),
                             std::ostream_iterator<int>(values_out, " "));
  CHECK(keys_out == ints{7, 8});
  CHECK(values_out.str() == "1 2 ");
}
