#include <tandem/algorithm/segmented_sort.hpp>

#include <cmath>
#include <limits>

#include "../support/segments.hpp"

namespace {

using ints = std::vector<int>;
using test::to_device;
using test::to_host;

template <class T, class Compare>
std::vector<T> sorted(const test::segments::bounds& list, const std::vector<T>& items, Compare comp) {
  return test::segments::change_each<T>(list, items, [&](T* first, T* last) { std::stable_sort(first, last, comp); });
}

template <class T, class Form, class Compare>
void check_sort(const std::vector<T>& source, Form form, const test::segments::bounds& list, Compare comp) {
  auto items = to_device(source);
  tandem::segmented_sort(items.begin(), items.end(), form, comp);
  CHECK(test::same_items(to_host(items), sorted(list, source, comp)));
}

}  // namespace

TEST_CASE("segmented_sort is stable in segments of 0 to 30,000 items", "[primitive]") {
  for (const std::size_t size : {0, 1, 2, 17, 18, 1'023, 4'224, 4'225, 4'352, 4'353, 8'448, 50'009}) {
    for (const int longest : {1, 10, 300, 6'000, 30'000}) {
      CAPTURE(size, longest);
      const ints source = test::random_items(size);
      const test::segments segments(size, longest);
      check_sort(source, segments.by_offsets(), segments.all, test::by_tens{});
      check_sort(source, segments.by_head_flags(), segments.all, test::by_tens{});
      check_sort(source, segments.by_bounds(), segments.scattered, test::by_tens{});
    }
  }
}

TEST_CASE("segmented_sort takes offsets that leave items out, or lie on a kernel's seams", "[primitive]") {
  constexpr int tile = 4'224;
  const ints source = test::random_items(std::size_t{6} * tile);
  for (const ints& offsets : {ints{}, ints{7}, ints{0, 6 * tile}, ints{9'000, 9'000, 9'001, 14'000},
                              ints{tile, 2 * tile, 5 * tile}, ints{1, tile + 1, 3 * tile + 2, 6 * tile - 1}}) {
    CAPTURE(offsets);
    test::segments::bounds list;
    for (std::size_t i = 1; i < offsets.size(); ++i) list.emplace_back(offsets[i - 1], offsets[i]);
    const auto on_device = to_device(offsets);
    check_sort(source, tandem::by_offsets(on_device.begin(), on_device.end()), list, test::by_tens{});
  }
}

TEMPLATE_TEST_CASE("segmented_sort_by_key moves values of any width with their keys", "[primitive]", double,
                   test::wide<512>) {
  const ints source = test::random_items(20'001, -50, 50);
  const test::segments segments(source.size(), 9'000);
  ints order(source.size());
  std::iota(order.begin(), order.end(), 0);
  auto keys = to_device(source);
  auto values = to_device(std::vector<TestType>(order.begin(), order.end()));
  tandem::segmented_sort_by_key(keys.begin(), keys.end(), segments.by_bounds(), values.begin(), tandem::greater<int>{});
  CHECK(test::same_items(to_host(keys), sorted(segments.scattered, source, std::greater<>{})));
  order = sorted(segments.scattered, order, [&](int a, int b) { return source[a] > source[b]; });
  CHECK(test::same_items(to_host(values), std::vector<TestType>(order.begin(), order.end())));
}

TEST_CASE("segmented_sort takes keys without a default constructor", "[primitive]") {
  const test::segments segments(9'001, 700);
  check_sort(test::random_items<test::tiny>(9'001), segments.by_offsets(), segments.all, tandem::less<>{});
}

TEST_CASE("segmented_sort treats both zeros as equal, and loses no key to NaN", "[primitive]") {
  auto source = test::random_items<float>(20'001, -2, 2);
  for (std::size_t i = 0; i < source.size(); i += 2) source[i] = -source[i];
  const test::segments segments(source.size(), 9'000);
  const auto sort = [&] {
    auto keys = to_device(source);
    tandem::segmented_sort(keys.begin(), keys.end(), segments.by_offsets());
    return to_host(keys);
  };
  CHECK(test::same_bits(sort(), sorted(segments.all, source, std::less<>{})));

  std::iota(source.rbegin(), source.rend(), 0.0F);
  for (std::size_t i = 0; i < source.size(); i += 7) source[i] = std::numeric_limits<float>::quiet_NaN();
  const auto as_sets = [&](std::vector<float> keys) {
    std::replace_if(
        keys.begin(), keys.end(), [](float key) { return std::isnan(key); }, -1.0F);
    return sorted(segments.all, keys, std::less<>{});
  };
  CHECK(test::same_items(as_sets(sort()), as_sets(source)));
}

TEST_CASE("segmented_sort shows the comparator real items only", "[primitive]") {
  for (const std::size_t size : {2, 130, 9'001}) {
    test::watched_range range(size);
    const test::segments segments(size, 6'000);
    tandem::segmented_sort(range.begin(), range.end(), segments.by_offsets(), range.watch(tandem::greater<int>{}));
    CHECK(range.saw_only_real_items());
    CHECK(*range.begin() == segments.filled.front().second);
  }
}
