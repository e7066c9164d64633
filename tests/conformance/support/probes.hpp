// Means to watch what an algorithm does, and the awkward inputs and outputs that it must accept.
#pragma once

#include "data.hpp"
#include "types.hpp"

#include <catch2/catch_template_test_macros.hpp>

#include <iterator>
#include <list>
#include <numeric>
#include <sstream>

namespace test {

/// `edge_sizes`, and a size at which kernels take their largest tiles.
inline std::vector<std::size_t> edge_and_large_sizes() {
  std::vector<std::size_t> sizes = edge_sizes;
  sizes.push_back(1'200'000);
  return sizes;
}

template <class T>
T* raw(tandem::device_vector<T>& items) {
  return tandem::raw_pointer_cast(items.data());
}

/// Reads numbers from a stream, once.
using reader = std::istream_iterator<int>;

/// As `wide`, in one byte. Sums wrap.
struct tiny {
  unsigned char byte;

  TANDEM_HOST_DEVICE explicit tiny(int number) : byte(static_cast<unsigned char>(number)) {}
  TANDEM_HOST_DEVICE int value() const { return byte; }
  TANDEM_HOST_DEVICE tiny operator+(tiny other) const { return tiny(byte + other.byte); }
  TANDEM_HOST_DEVICE bool operator<(tiny other) const { return byte < other.byte; }
  TANDEM_HOST_DEVICE bool operator==(tiny other) const { return byte == other.byte; }
};

struct has_odd_value {
  template <class T>
  TANDEM_HOST_DEVICE bool operator()(const T& item) const {
    return item.value() % 2 != 0;
  }
};

struct same_tens {
  TANDEM_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

/// A device output whose value type is void, and which cannot be read.
template <class T>
struct void_output {
  struct reference {
    T* place;
    TANDEM_HOST_DEVICE const reference& operator=(
        const T& value) const {  // NOLINT(misc-unconventional-assign-operator)
      *place = value;
      return *this;
    }
  };
  using iterator_category = tandem::random_access_device_iterator_tag;
  using value_type = void;
  using pointer = void;
  using difference_type = std::ptrdiff_t;

  T* place;

  TANDEM_HOST_DEVICE reference operator*() const { return {place}; }
  TANDEM_HOST_DEVICE reference operator[](difference_type steps) const { return {place + steps}; }
  TANDEM_HOST_DEVICE void_output operator+(difference_type steps) const { return {place + steps}; }
  TANDEM_HOST_DEVICE void_output& operator+=(difference_type steps) { return *this = *this + steps; }
  TANDEM_HOST_DEVICE void_output& operator++() { return *this += 1; }
  TANDEM_HOST_DEVICE difference_type operator-(void_output other) const { return place - other.place; }
  TANDEM_HOST_DEVICE bool operator==(void_output other) const { return place == other.place; }
  TANDEM_HOST_DEVICE bool operator!=(void_output other) const { return place != other.place; }
};

template <class T>
void_output<T> write_only(tandem::device_vector<T>& items) {
  return {test::raw(items)};
}

/// Wraps a predicate over the items of a `watched_range`, and notes what it is shown.
template <class Predicate>
struct watcher {
  Predicate pred;
  int size;
  int* sightings;  // Of each item, after those of anything else.

  TANDEM_HOST_DEVICE bool operator()(int item) const {
    ++sightings[is_real(item) ? item : 0];
    return pred(item);
  }
  TANDEM_HOST_DEVICE bool operator()(int a, int b) const {
    if (!is_real(a) || !is_real(b)) sightings[0] = 1;
    return pred(a, b);
  }
  TANDEM_HOST_DEVICE bool is_real(int item) const { return item >= 1 && item <= size; }
};

/// The numbers from 1 to `size` on the device, between two numbers that no predicate should see.
class watched_range {
 public:
  explicit watched_range(std::size_t size) : size_(static_cast<int>(size)), sightings_(size + 1, 0) {
    std::vector<int> items(size + 2);
    std::iota(items.begin(), items.end(), 0);
    items_ = test::to_device(items);
  }

  auto begin() { return items_.begin() + 1; }
  auto end() { return items_.end() - 1; }

  template <class Predicate>
  watcher<Predicate> watch(Predicate pred) {
    return {pred, size_, test::raw(sightings_)};
  }

  verdict saw_only_real_items() const { return {sightings_[0] == 0 ? "" : "saw an item from outside the range"}; }
  verdict saw_each_item_once() const {
    return test::same_items(test::to_host(sightings_.begin() + 1, sightings_.end()), std::vector<int>(size_, 1));
  }

 private:
  int size_;
  tandem::device_vector<int> items_;
  tandem::device_vector<int> sightings_;
};

}  // namespace test
