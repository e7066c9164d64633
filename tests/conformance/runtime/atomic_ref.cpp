#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/utility/atomic_ref.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace {

constexpr int threads = 40'000;

template <class T>
std::vector<T> after(const std::vector<T>& start, int count, void (*run)(T*, int)) {
  tandem::device_vector<T> cells(start.begin(), start.end());
  run(cells.data().get(), count);
  std::vector<T> end(start.size());
  tandem::copy(cells.begin(), cells.end(), end.begin());
  return end;
}

template <class Step, class T>
void on_device(T* cells, int count) {
  tandem::for_each_n(tandem::device, tandem::counting_iterator<int>(0), count, Step{cells});
}

enum cell { sum, difference, least, greatest, counted, last_index, earlier_indices, tickets };

template <class T>
struct contend {
  T* cells;
  TANDEM_HOST_DEVICE void operator()(int index) const {
    using atomic = tandem::atomic_ref<T>;
    const auto ticket = static_cast<int>(atomic(cells[sum]).fetch_add(1));
    cells[tickets + ticket] = static_cast<T>(ticket);
    atomic(cells[difference]).fetch_sub(2);
    const T spread = static_cast<T>(index * 7 % threads) - (std::is_signed_v<T> ? 100 : 0);
    atomic(cells[least]).fetch_min(spread);
    atomic(cells[greatest]).fetch_max(spread);
    for (T seen = atomic(cells[counted]).load(); !atomic(cells[counted]).compare_exchange_weak(seen, seen + 3);) {
    }
    atomic{cells[earlier_indices]} += atomic(cells[last_index]).exchange(static_cast<T>(index % 4));
  }
};

/// Notes what each operation on the first cell returns.
template <class T>
struct in_turn {
  T* cells;
  TANDEM_HOST_DEVICE void operator()(int /*index*/) const {
    const tandem::atomic_ref item(cells[0]);
    T* out = cells + 1;
    *out++ = item = 12;
    *out++ = item++;
    *out++ = ++item;
    *out++ = item--;
    *out++ = --item;
    *out++ = item -= 2;
    *out++ = item &= 6;
    *out++ = item |= 9;
    *out++ = item ^= 1;
    T expected = 0;
    *out++ = item.compare_exchange_strong(expected, 5) ? 1 : 0;
    *out++ = expected;
    item.store(std::is_signed_v<T> ? ~(T{1} << (8 * sizeof(T) - 1)) : ~T{0});
    *out = item += 1;
  }
};

struct extremes {
  double* cells;
  TANDEM_HOST_DEVICE void operator()(int index) const {
    const double value = cells[2 + index];
    tandem::atomic_ref(cells[0]).fetch_min(value);
    tandem::atomic_ref(cells[1]).fetch_max(value);
  }
};

}  // namespace

TEMPLATE_TEST_CASE("atomic_ref loses no update", "[primitive]", int, unsigned, long, unsigned long, float, double) {
  using T = TestType;
  std::vector<T> start(tickets + threads);
  start[difference] = 2 * threads + 1;
  start[least] = start[greatest] = 50;
  const std::vector<T> end = after(start, threads, on_device<contend<T>, T>);
  const T offset = std::is_signed_v<T> ? 100 : 0;
  CHECK(end[sum] == threads);
  CHECK(end[difference] == 1);
  CHECK(end[least] == 0 - offset);
  CHECK(end[greatest] == threads - 1 - offset);
  CHECK(end[counted] == 3 * threads);
  CHECK(end[earlier_indices] + end[last_index] == 6 * (threads / 4.0));
  std::vector<T> each_once(threads);
  std::iota(each_once.begin(), each_once.end(), T{0});
  CHECK(std::equal(each_once.begin(), each_once.end(), end.begin() + tickets));
}

TEMPLATE_TEST_CASE("atomic_ref's operators return what the standard's do, and wrap", "[primitive]", long, unsigned) {
  using T = TestType;
  const T lowest = std::numeric_limits<T>::lowest();
  const std::vector<T> expected{lowest, 12, 12, 14, 14, 12, 10, 2, 11, 10, 0, 10, lowest};
  std::vector<T> on_host(expected.size());
  CHECK(after(on_host, 1, on_device<in_turn<T>, T>) == expected);
  in_turn<T>{on_host.data()}(0);
  CHECK(on_host == expected);
}

TEST_CASE("fetch_min and fetch_max pass over NaN and tell the zeros apart, in any order") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const double zero : {0.0, -0.0}) {
    const std::vector<double> end = after({nan, nan, zero, nan, -zero, nan, zero}, 5, on_device<extremes, double>);
    CHECK(end[0] == 0);
    CHECK(std::signbit(end[0]));
    CHECK(end[1] == 0);
    CHECK_FALSE(std::signbit(end[1]));
  }
}
