// A random permutation that takes no memory: any one position can be computed alone.
#pragma once

#include <tandem/random/draw.hpp>

#include <stdexcept>

TANDEM_NAMESPACE_BEGIN
namespace detail {

[[noreturn]] inline void throw_negative_permutation() {
  throw std::invalid_argument("tandem::shuffle_iterator: the number of items is negative");
}

/// Permutes the indices below `size`, in integer arithmetic, so alike on every backend. Not for cryptography.
///
/// The indices fill a near-square grid, and a Feistel network rotates each row, then each column, by a keyed hash of
/// its number. An index that lands in the unfilled end of the last row goes round again. That is rare, whereas padding
/// to a power of two would repeat up to half the indices, and keep every wavefront waiting for its unluckiest lane.
template <class Index>
class random_bijection {
  static_assert(std::is_integral_v<Index>, "tandem::shuffle_iterator: the index type must be an integer");

 public:
  using index_type = Index;

  random_bijection() = default;

  /// Takes its key from four draws of `engine`.
  TANDEM_ANY_SPACE
  template <class Engine>
  TANDEM_HOST_DEVICE random_bijection(Index size, Engine&& engine) : size_(static_cast<std::uint64_t>(size)) {
    if constexpr (std::is_signed_v<Index>) {
      if (size < 0) TANDEM_HOST_OR_KERNEL(detail::throw_negative_permutation(), TANDEM_TRAP());
    }
    // A grid below 8 by 8 mixes too slowly.
    const std::uint64_t last = size_ < 64 ? 63 : size_ - 1;
    while (last >> column_bits_ >> column_bits_ != 0) ++column_bits_;
    last_row_ = static_cast<std::uint32_t>(last >> column_bits_);
    for (int i = 0; i < 2; ++i) {
      key_ = absorb(key_ + key_step_, engine());
      key_step_ = absorb(key_step_ + key_, engine());
    }
  }

  TANDEM_HOST_DEVICE Index size() const { return static_cast<Index>(size_); }

  /// Where `index` goes. One that is out of range stays where it is.
  TANDEM_HOST_DEVICE Index operator()(Index index) const {
    auto cell = static_cast<std::uint64_t>(index);
    if (cell >= size_) return index;
    do cell = permute_grid(cell);
    while (cell >= size_);
    return static_cast<Index>(cell);
  }

 private:
  TANDEM_HOST_DEVICE static std::uint64_t absorb(std::uint64_t state, std::uint64_t draw) {
    return detail::mix_bits(state + draw + 0x9e37'79b9'7f4a'7c15);
  }

  /// A number from 0 to `last`, from the high bits of a keyed hash of `word`. Moves `key` on.
  TANDEM_HOST_DEVICE std::uint32_t rotation(std::uint32_t word, std::uint32_t last, std::uint64_t& key) const {
    key += key_step_;
    word = (word ^ static_cast<std::uint32_t>(key >> 32)) * 0x85eb'ca6bU;
    word = ((word ^ word >> 15) + static_cast<std::uint32_t>(key)) * 0xc2b2'ae35U;
    word = (word ^ word >> 16) * 0x9e37'79b1U;
    return static_cast<std::uint32_t>((std::uint64_t{word} * last + word) >> 32);
  }

  TANDEM_HOST_DEVICE std::uint64_t permute_grid(std::uint64_t cell) const {
    const std::uint32_t last_column = ~0U >> (32 - column_bits_);
    auto column = static_cast<std::uint32_t>(cell) & last_column;
    auto row = static_cast<std::uint32_t>(cell >> column_bits_);
    std::uint64_t key = key_;
    // Two cells stay in line through a round with a chance of one in the side's length, so a small grid needs more.
    for (int rounds = column_bits_ > 8 ? 4 : 8; rounds != 0; --rounds) {
      column = (column + rotation(row, last_column, key)) & last_column;
      const std::uint32_t steps = rotation(column, last_row_, key);
      row = row >= steps ? row - steps : row - steps + last_row_ + 1;
    }
    return std::uint64_t{row} << column_bits_ | column;
  }

  std::uint64_t size_ = 0;
  std::uint64_t key_ = 0;
  std::uint64_t key_step_ = 0;
  std::uint32_t last_row_ = 0;
  int column_bits_ = 3;
};

}  // namespace detail
TANDEM_NAMESPACE_END
