// What one block does in a merge sort: it sorts a piece of a range, or merges two, in shared memory.
#pragma once

#include <tandem/backends/gpu/blocks/head_bits.hpp>
#include <tandem/backends/gpu/blocks/two_ranges.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The whole block calls each member. The comparator sees real items only, and whatever it answers, none is lost.
template <class T, class Compare>
class block_sort {
 public:
  static constexpr int threads = gpu::sort_shape(sizeof(T)).threads;
  static constexpr int items = gpu::sort_shape(sizeof(T)).items;  // Each thread's are neighbours.
  static constexpr int capacity = threads * items;
  static constexpr int resident = sizeof(T) <= 4 ? tuning::resident_in_sort : 0;

  struct storage {
    slot<T> slots[capacity + items + 1];  // More than fit, because a merge reads ahead.
    struct {
      short begin, end;
    } crossings[threads];
    std::uint32_t has_head[threads / 32];
    int reach;
    short left[threads];    // Where each thread begins in its merge's left half.
    bool is_torn[threads];  // For the merge whose middle lies among each thread's items.
  };

  __device__ block_sort(storage& shared, Compare& comp) : shared_(shared), comp_(comp) {}

  /// Takes `size` items: `lefts` from `left` on, and the rest from `right` on.
  template <class Left, class Right>
  __device__ void load(const Left& left, int lefts, const Right& right, int size) {
    two_ranges<T, threads, items> loaded(left, lefts, right, size);
    __syncthreads();
    loaded.stage(shared_.slots);
    __syncthreads();
    size_ = size;
  }

  template <class Iterator>
  __device__ void store(const Iterator& out) const {
    for (int i = thread_id(); i < size_; i += threads) detail::item(out + i) = shared_.slots[i].get();
  }

  /// Sorts each run of the items, which are one run if `heads` has no words.
  __device__ void sort(head_bits heads) {
    const bool has_runs = heads.words != nullptr;
    const int count = detail::clamp(size_ - mine(), 0, items);
    const std::uint32_t own_heads = has_runs && count > 0 ? heads.at(mine(), count) : 0;
    if (count > 0) sort_own(count, ((1U << count) - 1) & ~own_heads);
    const int reach = has_runs ? find_crossings(heads, own_heads) : size_;
    __syncthreads();
    // Of two sorted neighbouring groups of threads, only the run that crosses between them has to be merged.
    for (int group = 1; group * items < size_; group *= 2) {
      // Once the crossing runs keep to the nearer half of each group, one round merges them all.
      const bool is_last = group > 1 && 2 * reach <= group * items;
      const int border = is_last ? (thread_id() + group / 2) & -group : (thread_id() & -(2 * group)) + group;
      const int middle = border * items;
      int begin = middle - group * items;
      int end = tandem::min(middle + group * items, size_);
      if (has_runs && middle < end) {
        begin = tandem::max<int>(begin, shared_.crossings[border].begin);
        end = tandem::min<int>(end, shared_.crossings[border].end);
      }
      merge(begin, middle, end);
      if (is_last) break;
    }
  }

  /// Merges the sorted items from `begin` up to `middle` with those from there up to `end`. Each thread takes the items
  /// between its cut and the next. Cuts cross only if the comparator is no order, and the items then stay as they are.
  __device__ void merge(int begin, int middle, int end) {
    const int first = tandem::max(begin, mine());
    const int count = middle < end ? tandem::min(end, mine() + items) - first : 0;
    int left = begin;
    if (count > 0) {
      T* const all = &shared_.slots[0].get();
      using halves = sorted_pair<T*, T*, Compare&, int>;
      left += halves{all + begin, middle - begin, all + middle, end - middle, comp_}.merge_cut(first - begin).left;
    }
    shared_.left[thread_id()] = static_cast<short>(left);
    shared_.is_torn[thread_id()] = false;
    __syncthreads();

    slot<T> merged[items] = {};
    if (count > 0) {
      const int lefts = (first + count < end ? shared_.left[thread_id() + 1] : middle) - left;
      if (lefts >= 0 && lefts <= count) {
        merge_own(left, lefts, middle + first - left, count - lefts, merged);
      } else {
        shared_.is_torn[middle / items] = true;
      }
    }
    __syncthreads();

    if (count > 0 && !shared_.is_torn[middle / items]) {
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k < count) gpu::copy_slot(shared_.slots[first + k], merged[k]);
      }
    }
    __syncthreads();
  }

 private:
  __device__ static int mine() { return thread_id() * items; }

  __device__ void merge_own(int left, int lefts, int right_begin, int rights, slot<T> (&merged)[items]) {
    const int left_end = left + lefts;
    const int right_end = right_begin + rights;
    const int both_begins = left + right_begin;
    if constexpr (!std::is_trivially_copy_constructible_v<T>) {
      // A copy constructor must not meet what lies beyond the items, so nothing is read ahead.
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k >= lefts + rights) break;
        const int right = both_begins + k - left;
        const bool takes_right =
            right < right_end &&
            (left >= left_end || static_cast<bool>(comp_(shared_.slots[right].get(), shared_.slots[left].get())));
        gpu::copy_slot(merged[k], shared_.slots[takes_right ? right : left++]);
      }
    } else {
      slot<T> a = shared_.slots[left];
      slot<T> b = shared_.slots[right_begin];
      // Steps beyond the last item cost less than asking at each.
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        const int right = both_begins + k - left;
        const bool takes_right = right < right_end && (left >= left_end || static_cast<bool>(comp_(b.get(), a.get())));
        const slot<T> next = shared_.slots[(takes_right ? right : left) + 1];
        merged[k] = takes_right ? b : a;
        a = takes_right ? a : next;
        b = takes_right ? next : b;
        left += takes_right ? 0 : 1;
      }
    }
  }

  /// Notes the run that crosses into each thread's items, and returns how far any of them reaches to one side.
  __device__ int find_crossings(head_bits heads, std::uint32_t own_heads) {
    const lane_mask lanes = ballot(own_heads != 0);
    if (thread_id() % 32 == 0) shared_.has_head[thread_id() / 32] = static_cast<std::uint32_t>(lanes >> lane_id());
    if (thread_id() == 0) shared_.reach = 0;
    __syncthreads();
    int begin = mine();
    int end = mine();
    if (thread_id() > 0 && mine() < size_ && (own_heads & 1) == 0) {
      const head_bits of_threads{shared_.has_head, 0};
      begin = heads.previous((of_threads.previous(thread_id() - 1, 0) + 1) * items - 1, 0);
      end = heads.next(of_threads.next(thread_id(), threads) * items, size_);
    }
    shared_.crossings[thread_id()] = {static_cast<short>(begin), static_cast<short>(end)};
    atomicMax(&shared_.reach, tandem::max(mine() - begin, end - mine()));
    __syncthreads();
    return shared_.reach;
  }

  /// An odd-even transposition sort of this thread's items. Bit k tells that item k is in the run of the one before.
  __device__ void sort_own(int count, std::uint32_t joined) {
    slot<T> own[items];
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) gpu::copy_slot(own[k], shared_.slots[mine() + k], k < count);
    TANDEM_NO_UNROLL
    for (int round = 0; round < items; round += 2) {
      TANDEM_UNROLL
      for (int i = 0; i < items - 1; ++i) {
        const int k = i < items / 2 ? 2 * i + 1 : 2 * (i - items / 2) + 2;
        if ((joined >> k & 1) != 0 && static_cast<bool>(comp_(own[k].get(), own[k - 1].get()))) {
          slot<T> lesser;
          gpu::copy_slot(lesser, own[k]);
          gpu::copy_slot(own[k], own[k - 1]);
          gpu::copy_slot(own[k - 1], lesser);
        }
      }
    }
    TANDEM_UNROLL
    for (int k = 0; k < items; ++k) gpu::copy_slot(shared_.slots[mine() + k], own[k], k < count);
  }

  storage& shared_;
  Compare& comp_;
  int size_ = 0;
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
