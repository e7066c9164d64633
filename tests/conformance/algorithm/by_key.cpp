#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan_by_key.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/discard_iterator.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

/// What the algorithms by key make of values, from the standard library's scans of each run.
template <class T>
struct runs {
  ints keys;
  std::vector<T> totals;
  std::vector<T> inclusive;
  std::vector<T> exclusive;

  template <class Equal = std::equal_to<>, class Op = std::plus<>>
  runs(const ints& all_keys, const std::vector<T>& values, T init, Equal equal = {}, Op op = {}) {
    for (std::size_t begin = 0, end = 0; begin < values.size(); begin = end) {
      for (++end; end < values.size() && equal(all_keys[end - 1], all_keys[end]);) ++end;
      std::inclusive_scan(values.data() + begin, values.data() + end, std::back_inserter(inclusive), op);
      std::exclusive_scan(values.data() + begin, values.data() + end, std::back_inserter(exclusive), init, op);
      keys.push_back(all_keys[begin]);
      totals.push_back(inclusive.back());
    }
  }
};

}  // namespace

TEST_CASE("reduce_by_key sums each run, and writes nothing more", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {1, 9, 20'000}) {
      CAPTURE(size, longest);
      const ints key_source = test::random_runs(size, longest);
      const ints source = test::random_items(size);
      runs<int> expected(key_source, source, 0);
      auto keys = to_device(key_source);
      auto values = to_device(source);
      tandem::device_vector<int> keys_out(size + 1, -9);
      tandem::device_vector<int> totals(size + 1, -9);

      const auto ends =
          tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), totals.begin());
      CHECK(to_host(keys_out.begin(), ends.first) == expected.keys);
      CHECK(ends.second - totals.begin() == ends.first - keys_out.begin());
      expected.totals.resize(size + 1, -9);
      CHECK(to_host(totals) == expected.totals);
    }
  }
}

TEST_CASE("scans by key start afresh at each run, also over their own keys or values", "[primitive]") {
  for (const std::size_t size : test::edge_sizes) {
    for (const int longest : {1, 9, 20'000}) {
      CAPTURE(size, longest);
      const ints key_source = test::random_runs(size, longest);
      const ints source = test::random_items(size);
      const runs<int> expected(key_source, source, -7);
      auto keys = to_device(key_source);
      auto values = to_device(source);

      auto out = keys;
      CHECK(tandem::inclusive_scan_by_key(out.begin(), out.end(), values.begin(), out.begin()) == out.end());
      CHECK(to_host(out) == expected.inclusive);
      out = keys;
      CHECK(tandem::exclusive_scan_by_key(out.begin(), out.end(), values.begin(), out.begin(), -7) == out.end());
      CHECK(to_host(out) == expected.exclusive);
      tandem::exclusive_scan_by_key(tandem::device, keys.begin(), keys.end(), values.begin(), values.begin());
      CHECK(to_host(values) == runs<int>(key_source, source, 0).exclusive);
    }
  }
}

TEST_CASE("algorithms by key keep operands in order, and compare real keys only", "[primitive]") {
  const test::compose compose;
  const test::affine init(5);
  for (const std::size_t size : test::edge_sizes) {
    CAPTURE(size);
    test::watched_range keys(size);
    const auto equal = keys.watch(test::same_tens{});
    const auto source = test::random_items<test::affine>(size);
    const runs<test::affine> expected(to_host(keys.begin(), keys.end()), source, init, test::same_tens{}, compose);
    auto values = to_device(source);
    auto out = values;

    tandem::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), equal, compose);
    CHECK(to_host(out) == expected.inclusive);
    tandem::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), init, equal, compose);
    CHECK(to_host(out) == expected.exclusive);

    tandem::device_vector<int> keys_out(size);
    const auto ends =
        tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), out.begin(), equal, compose);
    CHECK(to_host(keys_out.begin(), ends.first) == expected.keys);
    CHECK(to_host(out.begin(), ends.second) == expected.totals);
    CHECK(keys.saw_only_real_items());
  }
}

TEST_CASE("algorithms by key ask about (previous, next), and add in the values' or init's type") {
  auto keys = to_device(ints{1, 2, 3, 1, 5, 0});
  const auto values = tandem::make_constant_iterator<unsigned char>(200);
  const tandem::less<> ascends;
  tandem::device_vector<int> out(6);

  tandem::inclusive_scan_by_key(keys.begin(), keys.end(), values, out.begin(), ascends);
  CHECK(to_host(out) == ints{200, 144, 88, 200, 144, 200});
  tandem::exclusive_scan_by_key(keys.begin(), keys.end(), values, out.begin(), 1, ascends);
  CHECK(to_host(out) == ints{1, 201, 401, 1, 201, 1});
  const auto ends =
      tandem::reduce_by_key(keys.begin(), keys.end(), values, tandem::make_discard_iterator(), out.begin(), ascends);
  CHECK(to_host(out.begin(), ends.second) == ints{88, 144, 200});
}

TEMPLATE_TEST_CASE("algorithms by key take items of any width, and outputs without a value type", "[primitive]",
                   test::tiny, test::wide<512>) {
  const ints key_source = test::random_runs(9'001, 700);
  const auto source = test::random_items<TestType>(key_source.size());
  const runs<TestType> expected(key_source, source, TestType(0));
  auto keys = to_device(std::vector<TestType>(key_source.begin(), key_source.end()));
  auto values = to_device(source);
  auto keys_out = keys;
  auto out = values;

  tandem::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), test::write_only(out));
  CHECK(to_host(out) == expected.inclusive);

  const auto ends = tandem::reduce_by_key(keys.begin(), keys.end(), values.begin(), test::write_only(keys_out),
                                          test::write_only(out));
  const auto count = ends.second - test::write_only(out);
  CHECK(to_host(keys_out.begin(), keys_out.begin() + count) ==
        std::vector<TestType>(expected.keys.begin(), expected.keys.end()));
  CHECK(to_host(out.begin(), out.begin() + count) == expected.totals);
}

TEST_CASE("algorithms by key serve lists, inserters and streams on the host") {
  const std::list<int> values{1, 2, 3, 4};
  std::istringstream keys("7 7 8 7");
  ints keys_out;
  std::ostringstream totals;
  tandem::reduce_by_key(test::reader(keys), test::reader(), values.begin(), std::back_inserter(keys_out),
                        std::ostream_iterator<int>(totals, " "));
  CHECK(keys_out == ints{7, 8, 7});
  CHECK(totals.str() == "3 3 4 ");

  std::istringstream more_keys("7 8 8 8");
  ints scanned;
  tandem::inclusive_scan_by_key(test::reader(more_keys), test::reader(), values.begin(), std::back_inserter(scanned));
  CHECK(scanned == ints{1, 2, 5, 9});
}
