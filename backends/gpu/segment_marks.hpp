// Turns any form of segments into one bit for each item. The kernels that follow then share out items, not segments, so
// that their speed does not depend on the lengths.
#pragma once

#include <tandem/backends/gpu/segment_scan.hpp>
#include <tandem/backends/gpu/transform.hpp>
#include <tandem/backends/primitives/segment_forms.hpp>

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

  /// An even count, so that words may be taken in pairs.
  TANDEM_HOST_DEVICE index_t words() const { return size / 64 * 2 + 2; }

  /// Whether all items from `begin` up to `end` are sure to be in segments.
  __device__ bool covers(index_t begin, index_t end) const {
    return listed == nullptr || (listed->begin <= begin && end <= listed->end);
  }

  /// Which of a word's items are in segments, unless `covers` says that all are.
  __device__ std::uint32_t covered_in(index_t word) const {
    if (covered != nullptr) return covered[word];
    return gpu::low_bits(listed->end - 32 * word) & ~gpu::low_bits(listed->begin - 32 * word);
  }
};

/// Each call writes one word.
template <class Flags>
struct mark_flags {
  static constexpr int width = gpu::pack_width<Flags>();
  Flags flags;
  segment_marks marks;

  __device__ void operator()(index_t word) const {
    const index_t left = marks.size - 32 * word;
    std::uint32_t bits = word == 0 ? 1 : 0;
    if (left >= 32) {
      TANDEM_UNROLL
      for (int i = 0; i < 32; i += width) {
        const Flags first = flags + (32 * word + i);
        pack<Flags, width> loaded;
        loaded.load(first);
        TANDEM_UNROLL
        for (int k = 0; k < width; ++k) bits |= static_cast<bool>(loaded.at(first, k)) ? 1U << (i + k) : 0;
      }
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
  gpu::for_each_index(call, marks.words(),
                      mark_flags<decltype(gpu::unwrap(segments.flags))>{gpu::unwrap(segments.flags), marks});
  return marks;
}

/// Each call marks a batch of neighbouring segments, whose bits mostly share a word, and so one atomic operation.
template <class Begins, class Ends, bool AreAdjacent>
struct mark_listed {
  static constexpr int batch = 8;
  listed_segments<Begins, Ends, AreAdjacent> segments;
  segment_marks marks;

  __device__ void operator()(index_t number) const {
    const index_t first = number * batch;
    const auto count = static_cast<int>(tandem::min<index_t>(segments.count - first, batch));
    index_t begins[batch] = {};
    index_t ends[batch] = {};
    TANDEM_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (k >= count) continue;
      begins[k] = AreAdjacent && k > 0 ? ends[k - 1] : bound_at(segments.begins + (first + k));
      ends[k] = bound_at(segments.ends + (first + k));
    }

    pending_word heads{marks.heads};
    bool is_uneven = !AreAdjacent;
    if (number == 0) {
      heads.set(marks.size);
      heads.set(0);
      if constexpr (AreAdjacent) {
        const index_t end = bound_at(segments.ends + (segments.count - 1));
        marks.listed->begin = begins[0];
        marks.listed->end = end;
        heads.set(end);
        is_uneven = begins[0] != 0 || end != marks.size;
      }
    }
    TANDEM_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (k < count && begins[k] >= ends[k]) is_uneven = true;
      if (begins[k] >= ends[k]) continue;
      heads.set(begins[k]);
      if constexpr (!AreAdjacent) {
        heads.set(ends[k]);
        atomicXor(marks.covered + begins[k] / 32, 1U << begins[k] % 32);
        atomicXor(marks.covered + ends[k] / 32, 1U << ends[k] % 32);
      }
    }
    heads.flush();
    if (is_uneven && marks.listed->is_uneven == 0) atomicOr(&marks.listed->is_uneven, 1U);
  }

 private:
  struct pending_word {
    std::uint32_t* words;
    index_t word = 0;
    std::uint32_t bits = 0;

    __device__ void set(index_t position) {
      if (position >> 5 != word) flush();
      word = position >> 5;
      bits |= 1U << (position & 31);
    }
    __device__ void flush() {
      if (bits != 0) atomicOr(words + word, bits);
      bits = 0;
    }
  };

  template <class Iterator>
  __device__ index_t bound_at(const Iterator& bound) const {
    return detail::clamp<index_t>(detail::item_as<index_t>(bound), 0, marks.size);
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
  marks.listed = reinterpret_cast<segment_marks::summary*>(block);
  marks.heads = reinterpret_cast<std::uint32_t*>(marks.listed + 1);
  if (!AreAdjacent) marks.covered = marks.heads + marks.words();

  using marker = mark_listed<decltype(gpu::unwrap(segments.begins)), decltype(gpu::unwrap(segments.ends)), AreAdjacent>;
  gpu::for_each_index(call, detail::ceil_div(segments.count, marker::batch),
                      marker{{gpu::unwrap(segments.begins), gpu::unwrap(segments.ends), segments.count}, marks});
  if constexpr (!AreAdjacent) {
    gpu::enqueue_scan_of_runs(call, one_run{}, detail::transformed<std::uint32_t>(marks.covered, parity_in_word{}),
                              marks.words(), marks.covered, inclusive<std::uint32_t>{}, carry_parity{});
  }
  return marks;
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
