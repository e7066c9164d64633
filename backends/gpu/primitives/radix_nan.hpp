// Puts NaN last in a radix sort, and keeps NaNs in their order. The vendors order them by their bits, at both ends.
//
// So the NaNs are set aside, in order, and one that sorts last stands in for them all until they are put back.
#pragma once

#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/tabulate_output_iterator.hpp>

#include TANDEM_VENDOR_HEADER(sort.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The bits of infinity in a floating type that the vendor sorts by radix, or else zero.
template <class Key>
inline constexpr std::uint64_t infinity_bits = vendor::half_infinity<Key>;
template <>
inline constexpr std::uint64_t infinity_bits<float> = std::uint64_t{0xff} << 23;
template <>
inline constexpr std::uint64_t infinity_bits<double> = std::uint64_t{0x7ff} << 52;

template <class Key>
inline constexpr bool is_radix_float = infinity_bits<Key> != 0;

/// By its bits, which spares a 16-bit float its arithmetic.
template <class Word, Word Infinity>
struct is_nan {
  static constexpr Word sign = Word{1} << (8 * sizeof(Word) - 1);
  TANDEM_HOST_DEVICE bool operator()(Word key) const { return static_cast<Word>(key & ~sign) > Infinity; }
};

template <class Word>
struct set_nan_aside {
  Word* keys;
  Word* aside;
  Word stand_in;

  __device__ void operator()(index_t rank, index_t position) const {
    aside[rank] = keys[position];
    keys[position] = stand_in;
  }
};

/// The NaNs of a range of keys.
template <class Float, class Word = unsigned_of_size<sizeof(Float)>>
struct nans_aside {
  static constexpr auto infinity = static_cast<Word>(infinity_bits<Float>);
  using test = is_nan<Word, infinity>;
  static constexpr index_t threads = tuning::resident_blocks * warp_lanes;
  Word* aside = nullptr;  // Null if there are known to be none.
  index_t* count = nullptr;
  Word* end = nullptr;

  /// `most` bounds their number.
  void take(call& call, Float* floats, index_t size, index_t most, bool is_descending) {
    auto* keys = reinterpret_cast<Word*>(floats);
    if (most == 0) return;
    aside = call.scratch<Word>(most);
    count = call.scratch<index_t>(1);
    const auto stand_in = static_cast<Word>(infinity | infinity >> 1 | (is_descending ? test::sign : 0));  // Quiet.
    using output = tabulate_output_iterator<set_nan_aside<Word>>;
    using pass = partition_pass<index_iterator, Word*, output, nothing, test, index_t*>;
    gpu::run_tiles(call, pass{index_iterator(0), keys, output({keys, aside, stand_in}), {}, {}, count, nullptr}, size);
  }

  void put_back(call& call, Float* sorted, index_t size) {
    end = reinterpret_cast<Word*>(sorted) + size;
    if (aside != nullptr) gpu::for_each_index(call, std::min(size, threads), *this);
  }

  __device__ void operator()(index_t i) const {
    for (const index_t nans = *count; i < nans; i += threads) end[i - nans] = aside[i];
  }
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
