// Turns any form of segments into one bit for each item. The kernels that follow then share out items, not segments, so
// that their speed does not depend on the lengths.
#pragma once

#include <tandem/backends/common/segment_forms.hpp>
#include <tandem/backends/gpu/blocks/segment_scan.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A word whose lowest `count` bits are set, for any count.
__device__ inline std::uint32_t low_bits(index_t count) {
  return count <= 0 ? 0 : count >= 32 ? ~0U : (1U << count) - 1;
}

/// The marks of `size` items and of their end. A run is a segment that has items, or a gap between two such.
struct segment_marks {
  /// What is learnt of listed segments as they are marked.
  struct summary {
    index_t begin;       // Of adjacent segments, where the first begins
    index_t end;         // and where the last ends.
    unsigned is_uneven;  // Nonzero unless run i is segment i.
  };

  index_t size;
  std::uint32_t* heads;              // Set where a run begins, and at `size`.
  summary* listed = nullptr;         // Null for flags.
  std::uint32_t* covered = nullptr;  // Set for the items of segments. Null unless gaps may lie anywhere.

  TANDEM_HOST_DEVICE index_t tiles() const { return size / warp_tile_size + 1; }
  TANDEM_HOST_DEVICE index_t words() const { return tiles() * warp_lanes; }

  /// An offset or bound, kept within the items whatever it says.
  __device__ index_t within(index_t bound) const {
    return static_cast<index_t>(tandem::min<std::uint64_t>(bound, size));
  }
  template <class Iterator>
  __device__ index_t bound_at(const Iterator& bound) const {
    return within(detail::item_as<index_t>(bound));
  }

  /// Whether all items from `begin` up to `end` are sure to be in segments.
  __device__ bool covers(index_t begin, index_t end) const {
    return listed == nullptr || (listed->begin <= begin && end <= listed->end);
  }

  /// Which of a word's items lie in no segment.
  __device__ std::uint32_t gaps_in(index_t word) const {
    if (covers(32 * word, 32 * word + 32)) return 0;
    if (covered != nullptr) return ~covered[word];
    return ~gpu::low_bits(listed->end - 32 * word) | gpu::low_bits(listed->begin - 32 * word);
  }
};

/// Each call writes one word.
template <class Flags>
struct mark_flags {
  Flags flags;
  segment_marks marks;

  __device__ void operator()(index_t word) const {
    const index_t left = marks.size - 32 * word;
    std::uint32_t bits = word == 0 ? 1 : 0;
    if (left >= 32) {
      gpu::visit_neighbours<bool, 32>(flags + 32 * word, [&](int i, bool flag) { bits |= flag ? 1U << i : 0; });
    } else {
      for (int i = 0; i <= left; ++i) bits |= i == left || detail::item_as<bool>(flags + (32 * word + i)) ? 1U << i : 0;
    }
    marks.heads[word] = bits;
  }
};

template <class Flags>
segment_marks mark_segments(call& call, index_t size, flagged_segments<Flags> segments) {
  segment_marks marks{size, nullptr};
  marks.heads = call.scratch<std::uint32_t>(marks.words());
  gpu::for_each_index(call, marks.words(), mark_flags<unwrapped_t<Flags>>{gpu::unwrap(segments.flags), marks});
  return marks;
}

template <class Begins, class Ends, bool AreAdjacent>
auto unwrap_bounds(listed_segments<Begins, Ends, AreAdjacent> segments) {
  using plain = listed_segments<unwrapped_t<Begins>, unwrapped_t<Ends>, AreAdjacent>;
  return plain{gpu::unwrap(segments.begins), gpu::unwrap(segments.ends), segments.count};
}

__device__ inline void set_bit(std::uint32_t* words, index_t position) {
  atomicOr(words + (position >> 5), 1U << (position & 31));
}

/// Each call marks a batch of adjacent segments, whose bits mostly share a word, and so one atomic operation. Empty
/// ones set no bit, or they would all contend for one word.
template <class Segments>
struct mark_adjacent {
  static constexpr int batch = 8;
  Segments segments;
  segment_marks marks;

  __device__ void operator()(index_t number) const {
    const auto count = static_cast<int>(tandem::min<index_t>(segments.count - number * batch, batch));
    const auto begins = segments.begins + number * batch;
    index_t bounds[batch + 1];
    bounds[batch] = marks.bound_at(begins + count);
    if (count == batch) {
      gpu::visit_neighbours<index_t, batch>(begins, [&](int k, index_t bound) { bounds[k] = marks.within(bound); });
    } else {
      TANDEM_UNROLL
      for (int k = 0; k < batch; ++k) bounds[k] = marks.bound_at(begins + tandem::min(k, count));
    }

    bool is_uneven = false;
    std::uint32_t bits = 0;
    TANDEM_UNROLL
    for (int k = 0; k < batch; ++k) {
      const bool has_items = bounds[k] < bounds[k + 1];
      is_uneven |= k < count && !has_items;
      bits |= has_items ? 1U << (bounds[k] & 31) : 0;
      if (k + 1 < batch && (bounds[k] ^ bounds[k + 1]) >> 5 == 0) continue;
      if (bits != 0) atomicOr(marks.heads + (bounds[k] >> 5), bits);
      bits = 0;
    }
    if (number == 0) {
      const index_t end = marks.bound_at(segments.ends + (segments.count - 1));
      marks.listed->begin = bounds[0];
      marks.listed->end = end;
      is_uneven |= bounds[0] != 0 || end != marks.size;
      gpu::set_bit(marks.heads, 0);
      gpu::set_bit(marks.heads, end);
      gpu::set_bit(marks.heads, marks.size);
    }
    if (is_uneven && marks.listed->is_uneven == 0) atomicOr(&marks.listed->is_uneven, 1U);
  }
};

/// Each call marks a batch of segments, and flips `covered` at both ends of each. Bits in one word go together.
template <class Segments>
struct mark_apart {
  static constexpr int batch = 8;
  Segments segments;
  segment_marks marks;

  __device__ void operator()(index_t number) const {
    if (number == 0) {
      marks.listed->is_uneven = 1;
      gpu::set_bit(marks.heads, 0);
      gpu::set_bit(marks.heads, marks.size);
    }
    index_t bounds[batch][2] = {};
    if (const index_t first = number * batch; first + batch <= segments.count) {
      gpu::visit_neighbours<index_t, batch>(segments.begins + first, [&](int k, index_t at) { bounds[k][0] = at; });
      gpu::visit_neighbours<index_t, batch>(segments.ends + first, [&](int k, index_t at) { bounds[k][1] = at; });
    } else {
      TANDEM_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k >= segments.count) continue;
        bounds[k][0] = detail::item_as<index_t>(segments.begins + (first + k));
        bounds[k][1] = detail::item_as<index_t>(segments.ends + (first + k));
      }
    }

    index_t word = 0;
    std::uint32_t heads = 0;
    std::uint32_t flips = 0;
    const auto write = [&] {
      if (heads != 0) atomicOr(marks.heads + word, heads);
      if (flips != 0) atomicXor(marks.covered + word, flips);
      heads = flips = 0;
    };
    const auto mark = [&](index_t bound) {
      if (bound >> 5 != word) write();
      word = bound >> 5;
      heads |= 1U << (bound & 31);
      flips ^= 1U << (bound & 31);
    };
    TANDEM_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (marks.within(bounds[k][0]) >= marks.within(bounds[k][1])) continue;
      mark(marks.within(bounds[k][0]));
      mark(marks.within(bounds[k][1]));
    }
    write();
  }
};

/// A scan under these two turns bits at both ends of each segment into bits for all its items.
struct parity_in_word {
  TANDEM_HOST_DEVICE std::uint32_t operator()(std::uint32_t bits) const {
    for (int shift = 1; shift < 32; shift *= 2) bits ^= bits << shift;
    return bits;
  }
};
struct carry_parity {
  TANDEM_HOST_DEVICE std::uint32_t operator()(std::uint32_t earlier, std::uint32_t later) const {
    return earlier >> 31 != 0 ? ~later : later;
  }
};

/// There is at least one segment.
template <class Begins, class Ends, bool AreAdjacent>
segment_marks mark_segments(call& call, index_t size, listed_segments<Begins, Ends, AreAdjacent> segments) {
  segment_marks marks{size, nullptr};
  const index_t bytes = sizeof(*marks.listed) + marks.words() * sizeof(*marks.heads) * (AreAdjacent ? 1 : 2);
  char* const block = call.scratch<char>(bytes);
  device::clear_bytes(block, bytes, call.stream());
  marks.heads = reinterpret_cast<std::uint32_t*>(block);
  marks.listed = reinterpret_cast<segment_marks::summary*>(block + bytes) - 1;
  using plain = decltype(gpu::unwrap_bounds(segments));
  if constexpr (AreAdjacent) {
    gpu::for_each_index(call, detail::ceil_div(segments.count, mark_adjacent<plain>::batch),
                        mark_adjacent<plain>{gpu::unwrap_bounds(segments), marks});
  } else {
    marks.covered = marks.heads + marks.words();
    gpu::for_each_index(call, detail::ceil_div(segments.count, mark_apart<plain>::batch),
                        mark_apart<plain>{gpu::unwrap_bounds(segments), marks});
    gpu::enqueue_scan_of_runs(call, one_run{}, detail::transformed<std::uint32_t>(marks.covered, parity_in_word{}),
                              marks.words(), marks.covered, inclusive<std::uint32_t>{}, carry_parity{});
  }
  return marks;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
