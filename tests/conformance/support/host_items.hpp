// Items that only the CPU can handle, and that notice when they are mistreated.
#pragma once

#include "printing.hpp"

#include <tandem/execution/policy.hpp>

#include <catch2/catch_test_macros.hpp>

#include <atomic>
#include <stdexcept>
#include <vector>

namespace test {

/// Enough items for several threads.
inline constexpr int threaded_size = 10'000;

/// Calls `check(policy, size)` for one thread and for many.
template <class Check>
void on_one_thread_and_many(Check check) {
  {
    INFO("one thread");
    check(tandem::host, 200);
  }
  INFO("many threads");
  check(tandem::omp::par, threaded_size);
}

struct planned_failure : std::runtime_error {
  planned_failure() : std::runtime_error("planned") {}
};

/// Once set to n, lets n uses pass and fails all that follow.
class fuse {
 public:
  void set(long uses) { left_ = uses; }
  void clear() { left_ = never; }
  void use() {
    if (left_-- <= 0) throw planned_failure();
  }

 private:
  static constexpr long never = 1L << 60;
  std::atomic<long> left_{never};
};

/// Can be copied but not moved, and has no default constructor. Its copies burn `copies`, and the class keeps count
/// of its objects, of their weights, and of assignments of an object to itself.
struct tracked {
  static inline fuse copies;
  static inline std::atomic<long> alive{0};
  static inline std::atomic<long> total_weight{0};
  static inline std::atomic<long> peak_weight{0};
  static inline std::atomic<long> self_assignments{0};

  int id;
  int weight;

  tracked(int number, int heft = 1) : id(number), weight(heft) { arrive(); }
  tracked(const tracked& other) : id(other.id), weight(other.weight) {
    copies.use();
    arrive();
  }
  tracked& operator=(const tracked& other) {
    if (this == &other) ++self_assignments;
    copies.use();
    weigh(other.weight - weight);
    id = other.id;
    weight = other.weight;
    return *this;
  }
  ~tracked() {
    --alive;
    weigh(-weight);
  }

  bool operator<(const tracked& other) const { return id < other.id; }
  bool operator==(const tracked& other) const { return id == other.id; }

 private:
  void arrive() const {
    ++alive;
    weigh(weight);
  }
  static void weigh(long change) {
    const long total = total_weight += change;
    for (long peak = peak_weight; total > peak;) peak_weight.compare_exchange_weak(peak, total);
  }
};

template <class T>
std::vector<int> ids(const T* first, std::size_t count) {
  std::vector<int> all(count);
  for (std::size_t i = 0; i < count; ++i) all[i] = first[i].id;
  return all;
}

inline std::vector<int> ids(const std::vector<tracked>& items) { return test::ids(items.data(), items.size()); }

}  // namespace test
