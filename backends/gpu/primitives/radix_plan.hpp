// Shortens a long radix sort by what its keys allow, where that is worth a wait to learn.
#pragma once

#include <tandem/backends/gpu/primitives/radix_nan.hpp>
#include <tandem/backends/gpu/primitives/reduce.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

struct radix_plan {
  int begin;  // The keys agree in the bits below this one,
  int end;    // and from this one on.
  int split;  // The bits from here on tell nearly all keys apart. Those below are left to `order_ties`.
  index_t most_nans;

  int passes() const { return (end - split + 7) / 8; }

  /// With the bits that are set in `varying`, and as few passes as reach down to the bit `telling`.
  static radix_plan of(std::uint64_t varying, int telling, index_t most_nans) {
    if (varying == 0) return {0, 0, 0, most_nans};
    const int begin = __builtin_ctzll(varying);
    const int end = 64 - __builtin_clzll(varying);
    const int split = end - 8 * std::max((end - telling + 7) / 8, 1);
    return {begin, end, split - begin > 8 ? split : begin, most_nans};  // Ordering the ties costs about one pass.
  }
};

/// What keys show, one by one.
template <class Word>
struct key_census {
  Word in_some;  // Bits that are set.
  Word in_all;
  index_t nans;

  std::uint64_t varying() const { return in_some ^ in_all; }

  template <class Key>
  struct of_key {
    TANDEM_HOST_DEVICE key_census operator()(Word key) const {
      return {key, key, is_radix_float<Key> && is_nan<Word, static_cast<Word>(infinity_bits<Key>)>{}(key) ? 1 : 0};
    }
  };
  struct join {
    TANDEM_HOST_DEVICE key_census operator()(key_census a, key_census b) const {
      return {static_cast<Word>(a.in_some | b.in_some), static_cast<Word>(a.in_all & b.in_all), a.nans + b.nans};
    }
  };
};

/// What pairs of keys show, by the bits in which they differ.
struct pair_census {
  std::uint64_t varying = 0;
  std::uint64_t closest = UINT64_MAX;  // The least difference but zero.
  index_t equal = 0;

  struct join {
    TANDEM_HOST_DEVICE pair_census operator()(pair_census a, pair_census b) const {
      return {a.varying | b.varying, a.closest < b.closest ? a.closest : b.closest, a.equal + b.equal};
    }
  };
};

/// Each of one half of the sample against each of the other.
template <class Word>
struct sampled_pair {
  const Word* sample;
  int half_bits;

  TANDEM_HOST_DEVICE pair_census operator()(index_t i) const {
    const index_t half = index_t{1} << half_bits;
    const std::uint64_t differing = sample[i >> half_bits] ^ sample[half + (i & (half - 1))];
    return differing == 0 ? pair_census{0, UINT64_MAX, 1} : pair_census{differing, differing, 0};
  }
};

/// Positions are drawn independently. Evenly spread ones would never meet in a cluster whose keys are neighbours.
template <class Word>
struct draw_key {
  const Word* keys;
  index_t size;
  Word* sample;

  __device__ void operator()(index_t i) const {
    auto mixed = static_cast<std::uint64_t>(i + 1) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 29) * 0x94d049bb133111eb;
    sample[i] = keys[static_cast<index_t>(__uint128_t{mixed} * static_cast<std::uint64_t>(size) >> 64)];
  }
};

template <class Census, class Input>
Census take_census(call& call, Input each, index_t size, Census of_none) {
  return call.peek<Census>(
      [&](Census* result) { gpu::reduce_into(call, each, each + size, result, of_none, typename Census::join{}); });
}

template <class Word>
const Word* draw_sample(call& call, const Word* keys, index_t size, index_t count) {
  Word* const sample = call.scratch<Word>(count);
  gpu::for_each_index(call, count, draw_key<Word>{keys, size, sample});
  return sample;
}

template <class Key, class Word>
key_census<Word> survey_keys(call& call, const Word* keys, index_t size) {
  using census = key_census<Word>;
  return gpu::take_census(call, detail::transformed<census>(keys, typename census::template of_key<Key>{}), size,
                          census{0, static_cast<Word>(-1), 0});
}

/// With about a pair for every four keys, bits that tell all pairs apart leave only a few keys in each tie.
template <class Word>
pair_census sample_pairs(call& call, const Word* keys, index_t size) {
  const int half_bits = (62 - __builtin_clzll(static_cast<std::uint64_t>(size))) / 2;
  const sampled_pair<Word> pairs{gpu::draw_sample(call, keys, size, index_t{2} << half_bits), half_bits};
  return gpu::take_census(call, detail::transformed<pair_census>(index_iterator(0), pairs), index_t{1} << 2 * half_bits,
                          pair_census{});
}

/// The lowest bit that a sort needs, by the sample. Where keys repeat, one chance tie would be long, so it takes more.
inline int telling_bit(const pair_census& pairs) {
  constexpr index_t equal_by_chance = 8;
  return pairs.varying == 0 ? 0 : 63 - __builtin_clzll(pairs.closest) - (pairs.equal > equal_by_chance ? 8 : 0);
}

template <class Key, class Word = unsigned_of_size<sizeof(Key)>>
radix_plan plan_radix_sort([[maybe_unused]] call& call, [[maybe_unused]] const Key* keys, index_t size) {
  constexpr bool is_float = is_radix_float<Key>;
  constexpr bool takes_bits = !is_float || vendor::sorts_some_bits_of_floats;
  constexpr Word all = static_cast<Word>(-1);
  if constexpr (sizeof(Key) > 1) {
    const auto* const words = reinterpret_cast<const Word*>(keys);
    if (call.waits() && size >= gpu::least_planned(sizeof(Key), is_float)) {
      int telling = 0;
      if constexpr (takes_bits && (sizeof(Key) == 8 || !is_float)) {
        std::uint64_t in_sample = 0;  // The bits that vary there.
        if constexpr (sizeof(Key) == 8) {
          const pair_census pairs = gpu::sample_pairs(call, words, size);
          telling = gpu::telling_bit(pairs);
          in_sample = pairs.varying;
        } else {
          constexpr index_t drawn = 256;
          in_sample = gpu::survey_keys<Key>(call, gpu::draw_sample(call, words, size, drawn), drawn).varying();
        }
        const radix_plan unseen = radix_plan::of(all, telling, size);
        if (!is_float && radix_plan::of(in_sample, telling, size).passes() >= unseen.passes()) return unseen;
      }
      const key_census<Word> seen = gpu::survey_keys<Key>(call, words, size);
      std::uint64_t varying = seen.varying();
      if (is_float && varying != 0) {
        // The vendor inverts negative floats and gives both zeros one sign, and we replace each NaN. With any of those,
        // only low bits that no key has are sure to agree.
        constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(Key) - 1);
        if (seen.in_some >= sign || seen.in_all == 0 || seen.nans > 0) varying = seen.in_some | sign;
        if (!takes_bits) varying = all;
      }
      return radix_plan::of(varying, telling, seen.nans);
    }
  }
  return radix_plan::of(all, 0, size);
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
