// A short range is shared among the threads if its function is costly.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/algorithm/uninitialized.hpp>

#include <atomic>
#include <chrono>
#include <set>
#include <thread>

#include "support/probes.hpp"

namespace {

#ifdef _OPENMP
constexpr int threads = 3;
void use_threads() { omp_set_num_threads(threads); }
#else
constexpr int threads = 1;
void use_threads() {}
#endif

void dawdle() { std::this_thread::sleep_for(std::chrono::microseconds(100)); }

/// Notes who made each call.
struct witness {
  explicit witness(std::size_t size) : callers(size), calls(size) { use_threads(); }

  float operator()(int i) {
    dawdle();
    callers[i] = std::this_thread::get_id();
    ++calls[i];
    return 1.0F / static_cast<float>(i + 1);
  }

  void check() const {
    CHECK(std::set(callers.begin(), callers.end()).size() == threads);
    CHECK(test::same_items(calls, std::vector<int>(calls.size(), 1)));
  }

  std::vector<std::thread::id> callers;
  std::vector<int> calls;
};

struct slow_to_make {
  static inline std::atomic<int> alive{0};
  static inline int refused = 0;

  slow_to_make(int number) {
    dawdle();
    if (number == refused) throw std::range_error("refused");
    ++alive;
  }
  slow_to_make(const slow_to_make&) = delete;
  ~slow_to_make() { --alive; }
};

const tandem::counting_iterator<int> zero(0);

}  // namespace

TEST_CASE("for_each shares out a costly function, and calls it once for each item") {
  witness seen(40);
  tandem::for_each(tandem::device, zero, zero + 40, std::ref(seen));
  seen.check();
}

TEST_CASE("transform and transform_reduce do so too, and the total has the bits of one thread's") {
  witness transformed(300);
  tandem::device_vector<float> out(300);
  tandem::transform(zero, zero + 300, out.begin(), [&](int i) { return transformed(i); });
  transformed.check();
  const std::vector<float> terms = test::to_host(out);
  for (int i = 0; i < 300; ++i) REQUIRE(terms[i] == 1.0F / static_cast<float>(i + 1));

  witness reduced(300);
  const auto term = [&](int i) { return reduced(i); };
  CHECK(tandem::transform_reduce(tandem::device, zero, zero + 300, term, 0.0F, tandem::plus<>{}) ==
        std::accumulate(terms.begin(), terms.end(), 0.0F));
  reduced.check();
}

TEST_CASE("no item stays alive if one of them throws, before the threads begin or in any of them") {
  use_threads();
  std::allocator<slow_to_make> allocator;
  slow_to_make* room = allocator.allocate(30);
  for (const int refused : {0, 1, 2, 15, 29}) {
    slow_to_make::refused = refused;
    CHECK_THROWS_AS(tandem::uninitialized_copy(tandem::device, zero, zero + 30, room), std::range_error);
    CHECK(slow_to_make::alive == 0);
  }
  allocator.deallocate(room, 30);
}
