// What one block does in a merge sort: it sorts a piece of a range, or merges two, in shared memory.
#pragma once

#include <tandem/backends/gpu/blocks/head_bits.hpp>
#include <tandem/backends/gpu/blocks/two_ranges.hpp>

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
  /// Whether a merge of chunks only notes where each output is, rather than putting wide items in order first.
  static constexpr bool moves_once = sizeof(T) >= 16;

  struct storage {
    slot<T> slots[capacity + items + 1];  // More than fit, because a merge reads ahead.
    struct {
      short begin, end;
    } crossings[threads];
    std::uint32_t has_head[threads / 32];
    int reach;
    short left[threads];                       // Where each thread begins in its merge's left half.
    short sources[moves_once ? capacity : 1];  // Of each output.
    bool is_torn[threads];                     // For the merge whose middle lies among each thread's items.
  };

  __device__ block_sort(storage& shared, Compare& comp) : shared_(shared), comp_(comp) {}

  /// Takes `size` items: `lefts` from `left` on, and the rest from `right` on.
  template <class Left, class Right>
  __device__ void load(const Left& left, int lefts, const Right& right, int size) {
    using share = two_ranges<T, threads, items>;
    // Only plain reads are cheap enough for the questions about the end to matter.
    const bool is_known_full = std::is_pointer_v<Left> && std::is_pointer_v<Right> && fills_rows(size);
    share loaded = is_known_full ? share(left, lefts, right, size, items - 1) : share(left, lefts, right, size);
    __syncthreads();
    loaded.stage(shared_.slots);
    __syncthreads();
    size_ = size;
  }

  template <class Iterator>
  __device__ void store(const Iterator& out) const {
    const Iterator own = out + thread_id();
    const auto store_one = [&](int k) {
      detail::item(own + k * threads) = shared_.slots[k * threads + thread_id()].get();
    };
    const int full_rows = fills_rows(size_) ? items - 1 : 0;
    if (full_rows != 0) {
      TANDEM_UNROLL
      for (int k = 0; k < items - 1; ++k) store_one(k);
    }
    TANDEM_NO_UNROLL
    for (int k = full_rows; k * threads < size_ - thread_id(); ++k) store_one(k);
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

  /// Merges the first `middle` items with the others, for `store_merged`.
  __device__ void merge_loaded(int middle) {
    if constexpr (moves_once) {
      const int count = detail::clamp(size_ - mine(), 0, items);
      int left = find_start(0, middle, size_, mine(), count);
      if (count > 0) {
        const int left_end = mine() + count < size_ ? shared_.left[thread_id() + 1] : middle;
        int right = middle + mine() - left;
        const int right_end = right + count - (left_end - left);
        if (left_end < left || right_end < right) shared_.is_torn[0] = true;
        for (int k = 0; k < count && left <= left_end && right <= right_end; ++k) {
          shared_.sources[mine() + k] =
              static_cast<short>(takes_right(left, left_end, right, right_end) ? right++ : left++);
        }
      }
      __syncthreads();
    } else {
      merge(0, middle, size_);
    }
  }

  template <class Iterator>
  __device__ void store_merged(const Iterator& out) const {
    if constexpr (moves_once) {
      const bool is_torn = shared_.is_torn[0];
      for (int i = thread_id(); i < size_; i += threads) {
        detail::item(out + i) = shared_.slots[is_torn ? i : shared_.sources[i]].get();
      }
    } else {
      store(out);
    }
  }

 private:
  static constexpr int width = sizeof(slot<T>);

  __device__ static int mine() { return thread_id() * items; }

  /// Nearly every chunk fills all rows but the last.
  __device__ static bool fills_rows(int size) { return size >= (items - 1) * threads; }

  /// The innermost loops count in bytes, which spares each of their reads an instruction.
  __device__ slot<T>& slot_at(int byte) const {
    return *reinterpret_cast<slot<T>*>(reinterpret_cast<char*>(shared_.slots) + byte);
  }

  /// Where a thread's `count` outputs from `first` on begin in the left half. All threads learn each other's.
  __device__ int find_start(int begin, int middle, int end, int first, int count) {
    int left = begin;
    if (count > 0) {
      // A cut that lies at byte `at` of the left half lies at `both - at` of the right.
      const int both = (middle + first) * width;
      const int least = tandem::max(begin, first - (end - middle));
      int found = least * width;
      for (int places = tandem::min(first, middle) - least + 1; places > 1; places -= places >> 1) {
        const int at = found + (places >> 1) * width;
        found = static_cast<bool>(comp_(slot_at(both - at).get(), slot_at(at - width).get())) ? found : at;
      }
      left = static_cast<int>(static_cast<unsigned>(found) / width);
    }
    shared_.left[thread_id()] = static_cast<short>(left);
    shared_.is_torn[thread_id()] = false;
    __syncthreads();
    return left;
  }

  /// Reads nothing beyond the items.
  __device__ bool takes_right(int left, int left_end, int right, int right_end) {
    return right < right_end &&
           (left >= left_end || static_cast<bool>(comp_(shared_.slots[right].get(), shared_.slots[left].get())));
  }

  /// Merges the sorted items from `begin` up to `middle` with those from there up to `end`. Each thread takes the items
  /// between its cut and the next. Cuts cross only if the comparator is no order, and the items then stay as they are.
  __device__ void merge(int begin, int middle, int end) {
    const int first = tandem::max(begin, mine());
    const int count = middle < end ? tandem::min(end, mine() + items) - first : 0;
    const int left = find_start(begin, middle, end, first, count);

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

    const int kept = count > 0 && !shared_.is_torn[middle / items] ? count : 0;
    // With one use of each, the compiler would put off choosing the merged items, and keep every comparison for that.
    if (kept == items) {
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) gpu::copy_slot(shared_.slots[first + k], merged[k]);
    } else if (kept > 0) {
      TANDEM_UNROLL
      for (int k = 0; k < items - 1; ++k) {
        if (k < kept) gpu::copy_slot(shared_.slots[first + k], merged[k]);
      }
    }
    __syncthreads();
  }

  __device__ void merge_own(int left, int lefts, int right, int rights, slot<T> (&merged)[items]) {
    if constexpr (!std::is_trivially_copy_constructible_v<T>) {
      // A copy constructor must not meet what lies beyond the items, so nothing is read ahead.
      const int left_end = left + lefts;
      const int right_end = right + rights;
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k >= lefts + rights) break;
        gpu::copy_slot(merged[k], shared_.slots[takes_right(left, left_end, right, right_end) ? right++ : left++]);
      }
    } else {
      const int left_end = (left + lefts) * width;
      const int right_end = (right + rights) * width;
      const int both = (left + right) * width;
      int in_left = left * width;
      slot<T> a = shared_.slots[left];
      slot<T> b = shared_.slots[right];
      // Steps beyond the last item cost less than asking at each.
      TANDEM_UNROLL
      for (int k = 0; k < items; ++k) {
        const int in_right = both + k * width - in_left;
        // In this form the conditions fold into the comparisons, with no branch.
        bool is_less = false;
        if ((int{in_left < left_end} & int{in_right < right_end}) != 0)
          is_less = static_cast<bool>(comp_(b.get(), a.get()));
        const bool is_right = (int{is_less} | int{in_left >= left_end}) != 0;
        const slot<T> next = slot_at((is_right ? in_right : in_left) + width);
        merged[k] = is_right ? b : a;
        a = is_right ? a : next;
        b = is_right ? next : b;
        in_left += is_right ? 0 : width;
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
