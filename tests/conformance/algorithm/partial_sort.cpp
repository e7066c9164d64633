// Selection, against a stable sort of everything.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/partial_sort.hpp>
#include <tandem/enqueue.hpp>

#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>
#include <memory>
#include <string>

#include "../support/graph.hpp"
#include "../support/probes.hpp"

namespace {

using Catch::Matchers::ContainsSubstring;
using test::to_device;
using test::to_host;

/// Sizes and counts on both sides of each change of method, with and without items after the last full group.
const std::vector<std::pair<int, int>> cases{{0, 0},       {1, 1},         {65, 0},         {65, 7},
                                             {4'095, 3},   {4'096, 1},     {4'096, 64},     {4'096, 65},
                                             {9'001, 140}, {9'001, 4'500}, {9'001, 4'501},  {9'001, 9'001},
                                             {20'011, 2},  {20'011, 70},   {20'011, 20'010}};

template <class T>
std::vector<T> front(const std::vector<T>& items, std::size_t count) {
  return {items.begin(), items.begin() + count};
}

/// In an order that tells any two items apart.
template <class T>
std::vector<T> by_bytes(std::vector<T> items) {
  std::sort(items.begin(), items.end(), [](const T& a, const T& b) {
    return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(T)) < 0;
  });
  return items;
}

/// `order` is what `comp` means to a sort.
template <class T, class Compare, class Order>
void check_selection(const std::vector<T>& source, int count, Compare comp, Order order) {
  CAPTURE(source.size(), count);
  std::vector<int> places(source.size());
  std::iota(places.begin(), places.end(), 0);
  auto values = to_device(places);
  std::stable_sort(places.begin(), places.end(), [&](int a, int b) { return order(source[a], source[b]); });
  std::vector<T> least;
  for (int i = 0; i < count; ++i) least.push_back(source[places[i]]);

  auto items = to_device(source);
  auto out = to_device(front(source, count));
  tandem::device_vector<int> values_out(count);
  const auto ends = tandem::partial_sort_copy_by_key(items.begin(), items.end(), values.begin(), out.begin(), out.end(),
                                                     values_out.begin(), comp);
  CHECK(ends == tandem::make_pair(out.end(), values_out.end()));
  CHECK(test::same_bits(to_host(out), least));
  CHECK(test::same_items(to_host(values_out), front(places, count)));

  out = to_device(front(source, count));
  CHECK(tandem::partial_sort_copy(items.begin(), items.end(), out.begin(), out.end(), comp) == out.end());
  CHECK(test::same_bits(to_host(out), least));

  tandem::partial_sort(items.begin(), items.begin() + count, items.end(), comp);
  CHECK(test::same_bits(front(to_host(items), count), least));
  CHECK(test::same_bits(by_bytes(to_host(items)), by_bytes(source)));

  if (count == 0) return;
  items = to_device(source);
  tandem::nth_element(items.begin(), items.begin() + (count - 1), items.end(), comp);
  const auto found = to_host(items);
  CHECK(test::same_bits<T>({found[count - 1]}, {least.back()}));
  CHECK(test::same_bits(by_bytes(front(found, count)), by_bytes(least)));
  CHECK(test::same_bits(by_bytes(found), by_bytes(source)));
}

struct is_no_order {
  TANDEM_HOST_DEVICE bool operator()(int a, int b) const { return (a * 7 + b * 3) % 5 < 2; }
};

/// One comparator, and so one set of kernels, for both kinds.
struct by_tens_or_worse {
  bool is_order;
  TANDEM_HOST_DEVICE bool operator()(int a, int b) const {
    return is_order ? test::by_tens{}(a, b) : is_no_order{}(a, b);
  }
};

template <class T, class Order>
auto with_nan_last(Order order) {
  return [order](T a, T b) { return !std::isnan(a) && (std::isnan(b) || order(a, b)); };
}

/// Mostly zeros and NaNs, all of which tie, with bits that tell them apart.
template <class T>
std::vector<T> zeros_and_nan(int size) {
  auto items = test::random_items<T>(size, -100'000, 100'000);
  for (int i = 0; i < size; ++i) {
    if (i % 5 == 1) items[i] = std::copysign(std::numeric_limits<T>::quiet_NaN(), items[i]);
    if (i % 5 > 2) items[i] *= 0;
  }
  return items;
}

/// Its base makes argument-dependent lookup search the library's namespace.
struct descending : tandem::use_default {
  bool operator()(int a, int b) const { return a > b; }
};

/// Refuses all but the first `*allowed` requests.
struct rationed {
  using value_type = char;
  int* allowed;
  char* allocate(std::size_t bytes) const {
    if ((*allowed)-- <= 0) throw std::bad_alloc();
    return tandem::device_allocator<char>().allocate(bytes).get();
  }
  void deallocate(char* block, std::size_t bytes) const {
    tandem::device_allocator<char>().deallocate(tandem::device_ptr<char>(block), bytes);
  }
};

struct find_median {
  int* items;
  TANDEM_HOST_DEVICE void operator()(int size) const {
    tandem::nth_element(tandem::seq, items, items + size / 2, items + size);
  }
};

}  // namespace

TEST_CASE("Selection under a comparator gives a tie to the earlier item") {
  for (const auto& [size, count] : cases) {
    check_selection(test::random_items(size, 0, 3'000), count, by_tens_or_worse{true}, test::by_tens{});
  }
  std::vector<int> ordered(9'001);
  std::iota(ordered.begin(), ordered.end(), 0);
  for (const int turn : {0, 1, 30}) {
    std::rotate(ordered.rbegin(), ordered.rbegin() + turn, ordered.rend());
    check_selection(ordered, 100, by_tens_or_worse{true}, test::by_tens{});
  }
  std::sort(ordered.rbegin(), ordered.rend());
  check_selection(ordered, 100, by_tens_or_worse{true}, test::by_tens{});
}

TEST_CASE("Selection of floats puts NaN last, and takes both zeros as equal", "[primitive]") {
  for (const auto& [size, count] : {std::pair{65, 60}, {4'099, 64}, {4'099, 65}, {4'099, 1'500}, {4'099, 4'000}}) {
    check_selection(zeros_and_nan<float>(size), count, tandem::greater<float>{},
                    with_nan_last<float>(std::greater<>{}));
  }
  check_selection(std::vector<float>(4'099, std::nanf("")), 5, tandem::greater<float>{}, std::greater<>{});
}

TEST_CASE("nth_element finds each digit of numbers of any width") {
  const auto check = [](auto items) {
    auto sorted = items;
    std::sort(sorted.begin(), sorted.end());
    for (const std::size_t nth : {std::size_t{0}, std::size_t{100}, items.size() / 2, items.size() - 1}) {
      tandem::nth_element(tandem::omp::par, items.begin(), items.begin() + nth, items.end());
      CHECK(items[nth] == sorted[nth]);
      CHECK(test::same_items(by_bytes(front(items, nth)), by_bytes(front(sorted, nth))));
    }
  };
  std::vector<std::int64_t> wide(20'011);
  std::mt19937_64 engine(1);
  for (auto& item : wide) item = static_cast<std::int64_t>(engine()) >> engine() % 64;
  check(wide);
  check(std::vector<std::uint8_t>(wide.begin(), wide.end()));
}

TEST_CASE("A comparator that is no order loses no item in a partial sort") {
  const auto source = test::random_items(9'001, 0, 1'000'000);
  auto items = to_device(source);
  tandem::partial_sort(items.begin(), items.begin() + 100, items.end(), by_tens_or_worse{false});
  CHECK(test::same_items(by_bytes(to_host(items)), by_bytes(source)));
}

TEST_CASE("Selection takes items that own memory, and those that cannot be copied") {
  std::vector<std::string> words;
  for (const int number : test::random_items(5'000)) words.push_back(std::to_string(number) + std::string(20, '.'));
  auto sorted = words;
  std::sort(sorted.begin(), sorted.end());
  tandem::partial_sort(words.begin(), words.begin() + 9, words.end());
  CHECK(front(words, 9) == front(sorted, 9));

  std::unique_ptr<int> owners[]{std::make_unique<int>(3), std::make_unique<int>(1), std::make_unique<int>(2)};
  tandem::nth_element(owners, owners + 1, owners + 3, [](const auto& a, const auto& b) { return *a < *b; });
  CHECK(*owners[1] == 2);
}

TEST_CASE("Selection refuses a position outside the range, and changes nothing") {
  const std::vector<float> source{5, 3, 4, 1};
  auto items = to_device(source);
  const auto first = items.begin() + 1, last = items.end() - 1;
  const tandem::greater<float> comp;
  CHECK_THROWS_AS(tandem::nth_element(first, first - 1, last, comp), std::invalid_argument);
  CHECK_THROWS_WITH(tandem::nth_element(first, last + 1, last, comp),
                    "tandem::nth_element: `nth` lies outside the range");
  CHECK_THROWS_WITH(tandem::partial_sort(first, last + 1, last, comp), ContainsSubstring("`middle` lies outside"));
  CHECK_THROWS_WITH(tandem::partial_sort_copy(first, last, last + 1, last, comp), ContainsSubstring("ends before"));
  auto values = to_device<int>({1, 2});
  CHECK_THROWS_WITH(tandem::partial_sort_copy_by_key(first, last, values.begin(), last, last + 1, values.begin(), comp),
                    ContainsSubstring("in place"));
  tandem::nth_element(first, last, last, comp);
  CHECK(to_host(items) == source);

  tandem::device_vector<float> roomy(3, 9);
  CHECK(tandem::partial_sort_copy(first, last, roomy.begin(), roomy.end(), comp) == roomy.begin() + 2);
  CHECK(to_host(roomy) == std::vector<float>{4, 3, 9});
}

TEST_CASE("A partial sort that runs out of scratch changes no item") {
  const auto source = test::random_items<float>(4'099);
  for (const int count : {5, 200}) {
    auto items = to_device(source);
    int requests = 0;
    for (bool is_done = false; !is_done; ++requests) {
      int allowed = requests;
      try {
        tandem::partial_sort(tandem::device(rationed{&allowed}), items.begin(), items.begin() + count, items.end(),
                             tandem::greater<float>{});
        is_done = true;
      } catch (const std::bad_alloc&) {
        REQUIRE(test::same_items(to_host(items), source));
      }
    }
    CHECK(requests > 3);
    CHECK(items[0] == *std::max_element(source.begin(), source.end()));
  }
}

TEST_CASE("An unqualified call finds only the standard's selection") {
  std::vector<int> items{1, 3, 2};
  nth_element(items.begin(), items.begin(), items.end(), descending{});
  CHECK(items[0] == 3);
}

TEST_CASE("Selection runs in a kernel, and can be captured") {
  auto few = to_device<int>({5, 1, 4, 2, 3});
  tandem::for_each_n(tandem::device, tandem::make_counting_iterator(5), 1, find_median{test::raw(few)});
  CHECK(few[2] == 3);

  tandem::device_vector<float> items(9'001);
  tandem::device_vector<float> top(3);
  const auto replay = test::record([&](tandem::native_stream stream) {
    const tandem::greater<float> comp;
    tandem::enqueue::partial_sort_copy(tandem::device.on(stream), items.begin(), items.end(), top.begin(), top.end(),
                                       comp);
    tandem::nth_element(tandem::device_nosync.on(stream), items.begin(), items.begin() + 4'500, items.end(), comp);
  });
  for (const unsigned seed : {1, 2}) {
    auto source = test::random_items<float>(items.size(), -100'000, 100'000, seed);
    tandem::copy(source.begin(), source.end(), items.begin());
    replay();
    std::sort(source.rbegin(), source.rend());
    CHECK(to_host(top) == front(source, 3));
    CHECK(items[4'500] == source[4'500]);
  }
}
