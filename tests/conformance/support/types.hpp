// Items and operators that show up a careless algorithm.
#pragma once

#include <tandem/config.hpp>

#include <cstddef>
#include <cstdint>

namespace test {

/// The map x -> scale * x + shift, modulo 2^32. Composing them is associative and does not commute.
struct affine {
  std::uint32_t scale = 1;
  std::uint32_t shift = 0;

  affine() = default;
  TANDEM_HOST_DEVICE explicit affine(int seed) : scale(2U * seed + 1U), shift(seed * 7U + 3U) {}
  TANDEM_HOST_DEVICE bool operator==(const affine& other) const { return scale == other.scale && shift == other.shift; }
};

struct compose {
  TANDEM_HOST_DEVICE affine operator()(affine first, const affine& then) const {
    first.scale *= then.scale;
    first.shift = first.shift * then.scale + then.shift;
    return first;
  }
};

/// A number that fills `Bytes` bytes, all of which must survive, and has no default constructor.
template <std::size_t Bytes>
struct wide {
  int words[Bytes / sizeof(int)];

  TANDEM_HOST_DEVICE explicit wide(int value) : words() {
    for (int& word : words) word = value++;
  }
  TANDEM_HOST_DEVICE int value() const { return words[0]; }
  TANDEM_HOST_DEVICE wide operator+(const wide& other) const { return wide(value() + other.value()); }
  TANDEM_HOST_DEVICE bool operator<(const wide& other) const { return value() < other.value(); }
  TANDEM_HOST_DEVICE bool operator==(const wide& other) const {
    for (std::size_t i = 0; i < Bytes / sizeof(int); ++i) {
      if (words[i] != other.words[i]) return false;
    }
    return true;
  }
};

struct is_odd {
  TANDEM_HOST_DEVICE bool operator()(int value) const { return value % 2 != 0; }
};

/// Orders by tens, so that stability shows.
struct by_tens {
  TANDEM_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

}  // namespace test
