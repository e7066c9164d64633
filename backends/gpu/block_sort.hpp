// What one block does in a merge sort: it sorts a piece of a range, or merges two, in shared memory.
#pragma once

#include <tandem/backends/gpu/wavefront.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>

#include <algorithm>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Marks of where runs begin, counted from the bit `origin` of `words`.
struct head_bits {
  const std::uint32_t* words;
  int origin;

  __device__ static head_bits from(const std::uint32_t* words, index_t position) {
    return {words + (position >> 5), static_cast<int>(position & 31)};
  }

  /// The `count` marks from i on, fewer than 32.
  __device__ std::uint32_t at(int i, int count) const {
    const std::uint64_t both = words[(origin + i) >> 5] | std::uint64_t{words[(origin + i + count - 1) >> 5]} << 32;
    return static_cast<std::uint32_t>(both >> ((origin + i) & 31)) & ((1U << count) - 1);
  }

  /// The first head from i on, or `ceiling` if that is less.
  __device__ int next(int i, int ceiling) const {
    for (; i < ceiling; i += 32 - ((origin + i) & 31)) {
      const std::uint32_t bits = words[(origin + i) >> 5] >> ((origin + i) & 31);
      if (bits != 0) return tandem::min(i + gpu::first_of(bits), ceiling);
    }
    return ceiling;
  }

  /// The last head up to i, or `floor` if that is greater.
  __device__ int previous(int i, int floor) const {
    for (; i > floor; i -= ((origin + i) & 31) + 1) {
      const std::uint32_t bits = words[(origin + i) >> 5] << (31 - ((origin + i) & 31));
      if (bits != 0) return tandem::max(i - static_cast<int>(__clz(static_cast<int>(bits))), floor);
    }
    return floor;
  }
};

/// Each thread holds a stretch of neighbours. Their count is odd, to avoid bank conflicts.
template <class T>
struct sort_shape {
  static constexpr int items = (detail::clamp<int>(160 / sizeof(T), 3, 17) - 1) | 1;
  static constexpr int threads = sizeof(T) <= 48 ? 256 : 128;
  static constexpr int capacity = threads * items;
};

/// The whole block calls each member. The comparator sees real items only.
template <class T, class Compare>
class block_sort {
  static constexpr int items = sort_shape<T>::items;
  static constexpr int threads = sort_shape<T>::threads;

 public:
  /// One more than fit, because a merge reads ahead.
  using storage = slot<T>[sort_shape<T>::capacity + 1];

  __device__ block_sort(storage& shared, Compare& comp) : shared_(shared), comp_(comp) {}

  /// Takes `size` items: `lefts` from `first[left]` on, and the rest from `first[right]` on.
  template <class Iterator>
  __device__ void load(const Iterator& first, index_t left, int lefts, index_t right, int size) {
    TANDEM_UNROLL
    for (int k = 0, i = thread_id(); k < items; ++k, i += threads) {
      if (i < size) own_[k].set(detail::item_as<T>(first + ((i < lefts ? left : right - lefts) + i)));
    }
    __syncthreads();
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) shared_[k * threads + thread_id()] = own_[k];
    __syncthreads();
    size_ = size;
  }

  template <class Iterator>
  __device__ void store(const Iterator& out) const {
    TANDEM_UNROLL
    for (int k = 0, i = thread_id(); k < items; ++k, i += threads) {
      if (i < size_) detail::item(out + i) = shared_[i].get();
    }
  }

  /// Sorts each run of the items, which are one run if `heads` has no words.
  __device__ void sort(head_bits heads) {
    const bool has_runs = heads.words != nullptr;
    const int count = detail::clamp(size_ - mine(), 0, items);
    if (count > 0) sort_own(((1U << count) - 1) & ~(has_runs ? heads.at(mine(), count) : 0));
    __syncthreads();
    // Of two sorted neighbouring groups, only the run that spans both has to be merged.
    for (int group = 1; group * items < size_; group *= 2) {
      int begin = (thread_id() & -(2 * group)) * items;
      const int middle = begin + group * items;
      int end = tandem::min(middle + group * items, size_);
      if (has_runs && middle < end) {
        begin = heads.previous(middle, begin);
        end = heads.next(middle, end);
      }
      merge(begin, middle, end);
    }
  }

  /// Merges the sorted items from `begin` up to `middle` with those from there up to `end`.
  __device__ void merge(int begin, int middle, int end) {
    const int from = tandem::max(begin - mine(), 0);
    const int to = middle < end ? detail::clamp(end - mine(), 0, items) : 0;
    const std::uint32_t merged = from < to ? (1U << to) - (1U << from) : 0;
    if (merged != 0) {
      T* const all = &shared_[0].get();
      const cut<int> start =
          sorted_pair<T*, T*, Compare&, int>{all + begin, middle - begin, all + middle, end - middle, comp_}.merge_cut(
              mine() + from - begin);
      int left = begin + start.left;
      int right = middle + start.right;
      slot<T> a = shared_[left];
      slot<T> b = shared_[right];
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        if ((merged >> k & 1) == 0) continue;
        if (right < end && (left == middle || static_cast<bool>(comp_(b.get(), a.get())))) {
          own_[k] = b;
          b = shared_[++right];
        } else {
          own_[k] = a;
          a = shared_[++left];
        }
      }
    }
    __syncthreads();
    if (merged != 0) {
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        if ((merged >> k & 1) != 0) shared_[mine() + k] = own_[k];
      }
    }
    __syncthreads();
  }

 private:
  __device__ static int mine() { return thread_id() * items; }

  /// An odd-even transposition sort of this thread's stretch. Bit k tells that item k is in the run of the one before.
  __device__ void sort_own(std::uint32_t joined) {
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) own_[k] = shared_[mine() + k];
    TANDEM_NO_UNROLL
    for (int round = 0; round < items; round += 2) {
      TANDEM_UNROLL
      for (int i = 0; i < items - 1; ++i) {
        const int k = i < items / 2 ? 2 * i + 1 : 2 * (i - items / 2) + 2;
        if ((joined >> k & 1) != 0 && static_cast<bool>(comp_(own_[k].get(), own_[k - 1].get()))) {
          const slot<T> lesser = own_[k];
          own_[k] = own_[k - 1];
          own_[k - 1] = lesser;
        }
      }
    }
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) shared_[mine() + k] = own_[k];
  }

  storage& shared_;
  Compare& comp_;
  int size_ = 0;
  slot<T> own_[items] = {};
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
