// The set operations, which neither vendor has, in one pass. Tiles and threads take equal parts of the walk along
// both ranges.
#pragma once

#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/blocks/positions.hpp>
#include <tandem/backends/gpu/blocks/two_ranges.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/backends/sequential/sorted_pair.hpp>
#include <tandem/iterator/in_place.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// A tile's items of two ranges in shared memory. It may have one more than its capacity, to keep a pair together.
template <class Tile, class L, class R>
struct staged_pair {
  static constexpr int rows = Tile::items_per_thread + 1;
  static constexpr bool is_one_type = std::is_same_v<L, R>;
  slot<L> lefts[rows * Tile::threads];
  slot<R> rights[is_one_type ? 1 : rows * Tile::threads];

  /// The whole block calls it.
  template <class Left, class Right, class Compare>
  __device__ sorted_pair<L*, R*, Compare, int> hold(const sorted_pair<Left, Right, Compare, int>& both) {
    R* right = &rights->get();
    if constexpr (is_one_type) {
      two_ranges<L, Tile::threads, rows>(both.left, both.left_size, both.right, both.left_size + both.right_size)
          .stage(lefts);
      right = &lefts[both.left_size].get();
    } else {
      two_ranges<L, Tile::threads, rows>(both.left, both.left_size, both.left, both.left_size).stage(lefts);
      two_ranges<R, Tile::threads, rows>(both.right, both.right_size, both.right, both.right_size).stage(rights);
    }
    __syncthreads();
    return {&lefts->get(), both.left_size, right, both.right_size, both.comp};
  }
};

/// Items are copied as bytes, and all that are kept have the left's type.
template <class Left, class Right, class Output, class Compare, class Keeps, class Count>
struct set_pass {
  using L = iterator_value_t<Left>;
  using R = iterator_value_t<Right>;
  static constexpr shape block = gpu::set_shape(2 * sizeof(L) + (std::is_same_v<L, R> ? 0 : sizeof(R)));
  static constexpr int steps = block.items;
  using tile = gpu::tile<block.threads, steps>;
  using chain = counting_chain;
  struct storage {
    staged_pair<tile, L, R> stage;
    cut<int> starts[tile::threads + 1];
    slot<L> strips[tile::capacity];
  };

  sorted_pair<Left, Right, Compare> whole;
  Output out;
  Count count;
  cut<>* cuts;  // Where each tile begins.

  __device__ void prepare(index_t number) { cuts[number] = whole.set_cut(number * tile::capacity); }

  __device__ void process(const tile& here, const chain& earlier, storage& shared) {
    auto& [stage, starts, strips] = shared;
    const cut<> begin = here.number == 0 ? cut<>{0, 0} : cuts[here.number];
    const cut<> end = here.is_last ? cut<>{whole.left_size, whole.right_size} : cuts[here.number + 1];
    // Ranges that are not sorted could give cuts that cross.
    auto lefts = static_cast<int>(detail::clamp<index_t>(end.left - begin.left, 0, tile::capacity + 1));
    auto rights = static_cast<int>(detail::clamp<index_t>(end.right - begin.right, 0, tile::capacity + 1 - lefts));
    // Items that can neither be matched nor be kept need not be read.
    if (rights == 0 && !Keeps::left_only) lefts = 0;
    if (lefts == 0 && !Keeps::right_only) rights = 0;
    auto both = stage.hold(sorted_pair<Left, Right, Compare, int>{whole.left + begin.left, lefts,
                                                                  whole.right + begin.right, rights, whole.comp});
    // 1 if the tile begins with a pair whose first item would be the previous tile's last.
    const auto extra = static_cast<int>(here.start() - begin.left - begin.right);
    const cut<int> start = both.set_cut(tandem::min(thread_id() * steps + extra, lefts + rights));
    starts[thread_id()] = start;
    if (thread_id() == 0) starts[tile::threads] = {lefts, rights};
    __syncthreads();
    slot<L>* const strip = strips + thread_id() * steps;
    const int kept = lefts + rights > 0 ? walk(both, start, starts[thread_id() + 1], strip) : 0;

    // Each wavefront packs what it keeps, so that its writes are consecutive.
    slot<L>* const packed = stage.lefts + tile::wavefront_start();
    const int through = gpu::scan_lanes(kept, wavefront_size(), plus<int>{});
    __syncthreads();
    if (kept > 0) {
      slot<L> items[steps];
      TANDEM_UNROLL
      for (int k = 0; k < steps; ++k) items[k] = strip[k];
      TANDEM_UNROLL
      for (int k = 0; k < steps; ++k) {
        if (k < kept) packed[through - kept + k] = items[k];
      }
    }
    const int own = gpu::shuffle(through, wavefront_size() - 1);
    // Cuts that cross could also give more items than the output is known to hold.
    const index_t before = gpu::count_kept(here, earlier, own, count, most_kept());
    if (own == 0) return;
    gpu::write_out(packed, 1, static_cast<int>(detail::clamp<index_t>(most_kept() - before, 0, own)), out + before);
  }

  __device__ index_t most_kept() const {
    return Keeps::left_only ? whole.left_size + (Keeps::right_only ? whole.right_size : 0)
                            : tandem::min(whole.left_size, whole.right_size);
  }

  /// Takes the steps from one cut to the next. Returns how many items it has kept in `strip`.
  __device__ static int walk(sorted_pair<L*, R*, Compare, int>& both, cut<int> at, cut<int> end, slot<L>* strip) {
    const auto* const lefts = reinterpret_cast<const slot<L>*>(both.left);
    const auto* const rights = reinterpret_cast<const slot<R>*>(both.right);
    slot<L> a = lefts[at.left];
    slot<R> b = rights[at.right];
    int kept = 0;
    TANDEM_UNROLL
    for (int k = 0; k < steps; ++k) {
      const bool has_left = at.left < end.left;
      const bool has_right = at.right < end.right;
      const bool takes_left = has_left && !(has_right && static_cast<bool>(both.comp(b.get(), a.get())));
      const bool takes_right = has_right && !(has_left && static_cast<bool>(both.comp(a.get(), b.get())));
      if (takes_left ? (takes_right ? Keeps::matched : Keeps::left_only) : takes_right && Keeps::right_only) {
        if constexpr (Keeps::right_only) {
          strip[kept++] = takes_left ? a : b;
        } else {
          strip[kept++] = a;
        }
      }
      if (takes_left) a = lefts[++at.left];
      if (takes_right) b = rights[++at.right];
    }
    return kept;
  }
};

/// Compares the items at two positions. A set operation compares only items of different ranges.
template <class Positions, class Compare>
struct by_item_at {
  Positions items;
  mutable Compare comp;

  __device__ bool operator()(index_t a, index_t b) const {
    if (a < items.left_size) return gpu::is_ordered(items.left + a, items.in_right(b), comp);
    return gpu::is_ordered(items.in_right(a), items.left + b, comp);
  }
};

template <class... Params>
inline constexpr bool prepares_tiles<set_pass<Params...>> = true;

template <class Item>
inline constexpr bool holds_deferred = false;
template <class Key, class Value>
inline constexpr bool holds_deferred<tuple<Key, Value>> = is_deferred<Value>;

template <class T>
inline constexpr bool can_be_staged = sizeof(T) <= 32 && std::is_trivially_copy_constructible_v<T>;

template <class Left, class Right, class Output, class Compare, class Keeps, class Count>
void enqueue_combine_sets(call& call, Left left, index_t left_size, Right right, index_t right_size, Output out,
                          Compare comp, [[maybe_unused]] Keeps keeps, Count count) {
  using L = iterator_value_t<Left>;
  using R = iterator_value_t<Right>;
  if constexpr (can_be_staged<L> && can_be_staged<R> && (std::is_same_v<L, R> || !Keeps::right_only)) {
    // A deferred value is read only as it is written.
    if (holds_deferred<L> && left_size > 0) detail::refuse_in_place(out, left);
    using pass = set_pass<Left, Right, Output, Compare, Keeps, Count>;
    const index_t size = left_size + right_size;
    auto* cuts = call.scratch<cut<>>(detail::ceil_div(size, pass::tile::capacity));
    gpu::run_tiles(call, pass{{left, left_size, right, right_size, comp}, out, count, cuts}, size);
  } else {
    if (left_size > 0 && right_size > 0) detail::refuse_in_place(out, left, right);
    const positions<Left, Right> items{left, left_size, right};
    gpu::enqueue_combine_sets(call, index_iterator(0), left_size, index_iterator(left_size), right_size,
                              gpu::copy_by_position<Keeps::right_only>(items, out),
                              by_item_at<positions<Left, Right>, Compare>{items, comp}, keeps, count);
  }
}

template <class Left, class Right, class Output, class Count, class Compare, class Keeps>
Count combine_sets_into(call& call, Left left, Left left_last, Right right, Right right_last, Output out, Count count,
                        Compare comp, Keeps keeps) {
  if (left == left_last && right == right_last) return gpu::put(call, count, index_t{0});
  gpu::enqueue_combine_sets(call, gpu::unwrap(left), left_last - left, gpu::unwrap(right), right_last - right,
                            gpu::unwrap(out), comp, keeps, gpu::unwrap(count));
  return count + 1;
}

template <class Left, class Right, class Output, class Compare, class Keeps>
Output combine_sets(call& call, Left left, Left left_last, Right right, Right right_last, Output out, Compare comp,
                    Keeps keeps) {
  if (left == left_last && right == right_last) return out;
  return out + call.fetch<index_t>([&](index_t* count) {
    gpu::combine_sets_into(call, left, left_last, right, right_last, out, count, comp, keeps);
  });
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
