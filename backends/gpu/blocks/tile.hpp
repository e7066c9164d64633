// The frame of the single-pass kernels: each block takes a tile, and each of its wavefronts a part of that.
#pragma once

#include <tandem/backends/gpu/blocks/look_back.hpp>
#include <tandem/backends/gpu/blocks/pack.hpp>
#include <tandem/backends/gpu/runtime/call.hpp>
#include <tandem/iterator/deferred_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// One block's items. A lane loads every 32nd or 64th item of its wavefront's part, so accesses are consecutive. It
/// holds `Items` of them at once, in each of `Rounds` rounds.
template <int Threads, int Items, int Rounds = 1>
struct tile {
  static_assert(Items <= 32, "a thread keeps a bit for each of its items in one word");
  static constexpr int threads = Threads;
  static constexpr int items_per_thread = Items;
  static constexpr int rounds = Rounds;
  static constexpr int capacity = Threads * Items * Rounds;

  index_t number;
  int size;
  bool is_last;
  int round = 0;

  __device__ index_t start() const { return number * capacity; }

  __device__ static int wavefront_capacity() { return Items * Rounds * wavefront_size(); }

  /// Where this wavefront's items, and this thread's item k, lie in the tile.
  __device__ static int wavefront_start() { return wavefront_id() * wavefront_capacity(); }
  __device__ int offset_of(int k) const {
    return wavefront_start() + (round * Items + k) * wavefront_size() + lane_id();
  }

  /// Whether this thread has an item k.
  __device__ bool has(int k) const { return k * wavefront_size() < size - offset_of(0); }

  /// How many wavefronts have items.
  __device__ int wavefronts() const { return (size + wavefront_capacity() - 1) / wavefront_capacity(); }
};

template <class Iterator>
using optional_value_t = iterator_value_t<std::conditional_t<is_given<Iterator>, Iterator, nothing*>>;

/// The size of an optional range's items.
template <class Iterator>
inline constexpr std::size_t item_bytes = is_given<Iterator> ? sizeof(optional_value_t<Iterator>) : 0;

/// Whether items may be loaded as T before it is known that they are needed, which keeps the memory bus busier.
template <class Iterator, class T = optional_value_t<Iterator>>
inline constexpr bool can_read_ahead = is_harmless_to_read<Iterator> &&
                                       (std::is_same_v<optional_value_t<Iterator>, T> ||
                                        (std::is_arithmetic_v<optional_value_t<Iterator>> && std::is_arithmetic_v<T>));

/// A thread's copies of its items of one range, which may be `nothing`.
template <class Tile, class Iterator, class T = optional_value_t<Iterator>>
struct tile_items {
  slot<T> items[Tile::items_per_thread] = {};

  tile_items() = default;
  __device__ tile_items(const Tile& tile, const Iterator& first) { load(tile, first, ~0U); }

  /// Loads item k if bit k of `wanted` is set.
  __device__ void load([[maybe_unused]] const Tile& tile, [[maybe_unused]] const Iterator& first,
                       [[maybe_unused]] std::uint32_t wanted) {
    if constexpr (is_given<Iterator>) {
      const auto mine = gpu::borrow(first, tile.start() + tile.offset_of(0));
      TANDEM_UNROLL
      for (int k = 0; k < Tile::items_per_thread; ++k) {
        if (tile.has(k) && (wanted >> k & 1) != 0) items[k].set(detail::item_as<T>(mine + k * wavefront_size()));
      }
    }
  }

  __device__ T& operator[](int k) { return items[k].get(); }

  /// Bit k tells that item k begins a run of `equal` keys. `begins_tile()` answers for the tile's first item.
  template <class Equal, class BeginsTile>
  __device__ std::uint32_t find_heads(const Tile& tile, const Iterator& first, Equal& equal, BeginsTile begins_tile) {
    const bool is_first = tile.offset_of(0) == 0;
    slot<T> before_lane_0{};
    if (lane_id() == 0 && !is_first && tile.has(0)) {
      before_lane_0.set(detail::item_as<T>(first + (tile.start() + tile.offset_of(0) - 1)));
    }
    std::uint32_t heads = is_first && begins_tile() ? 1 : 0;
    TANDEM_UNROLL
    for (int k = 0; k < Tile::items_per_thread; ++k) {
      // Lane 0 receives the last lane's item, which is the one before its own next.
      const slot<T> received = gpu::shuffle(items[k], lane_id() - 1);
      slot<T> previous = lane_id() == 0 ? before_lane_0 : received;
      before_lane_0 = received;
      if (tile.has(k) && (k > 0 || !is_first) && !equal(previous.get(), items[k].get())) heads |= 1U << k;
    }
    return heads;
  }
};

/// Whether item `i` begins a run of `equal` keys.
template <class Keys, class Equal>
struct begins_run {
  const Keys& keys;
  Equal& equal;
  index_t i;

  __device__ bool operator()() const {
    if (i == 0) return true;
    auto previous = detail::value_at(keys + (i - 1));
    auto key = detail::value_at(keys + i);
    return !equal(previous, key);
  }
};

/// Whether one thread must run `pass.prepare(number)` for each of several tiles, before any is processed.
template <class Pass>
inline constexpr bool prepares_tiles = false;

/// Passes that prepare nothing share this kernel.
struct prepare_kernel : kernel<> {
  template <class Pass, class Size, class State>
  __device__ static void run(nothing&, [[maybe_unused]] Pass& pass, Size size, int capacity, unsigned* next_tile,
                             State* states) {
    const index_t number = index_t{blockIdx.x} * threads + threadIdx.x;
    if (number == 0) *next_tile = 0;
    if (number * capacity >= static_cast<index_t>(size)) return;
    states[number].clear();
    if constexpr (is_given<Pass>) pass.prepare(number);
  }
};

/// A tile mostly waits, for memory and for earlier tiles, so a pass that needs few registers gains by being held to
/// them.
template <class Pass>
inline constexpr int resident_threads = 0;

template <class Pass>
using count_of_t = decltype(Pass::count);

template <class Pass, class Tile = typename Pass::tile, class Chain = typename Pass::chain>
struct tile_kernel : kernel<Tile::threads, nothing, resident_threads<Pass>> {
  struct storage {
    typename Pass::storage pass;
    typename Chain::carry_type carries[2][Tile::threads / warp_lanes];
    unsigned taken;
  };

  template <class Size>
  __device__ static void run(storage& shared, Pass& pass, Size length, unsigned* next_tile, Chain& chain,
                             const used_sheet& used) {
    used.erase();
    const auto size = static_cast<index_t>(length);
    chain.of_wavefront = shared.carries[0];
    chain.into_wavefront = shared.carries[1];
    do {
      // A tile waits for earlier ones, which must therefore be running, and not every GPU starts blocks in order.
      if (thread_id() == 0) shared.taken = gridDim.x > 1 ? atomicAdd(next_tile, 1U) : 0;
      __syncthreads();
      const index_t left = size - index_t{shared.taken} * Tile::capacity;
      if constexpr (is_on_device<Size> && is_valid<count_of_t, Pass>) {
        if (size == 0 && shared.taken == 0 && thread_id() == 0) detail::item(pass.count) = index_t{0};
      }
      if (is_on_device<Size> && left <= 0) return;
      const int count = left < Tile::capacity ? static_cast<int>(left) : Tile::capacity;
      pass.process(Tile{shared.taken, count, left <= Tile::capacity}, chain, shared.pass);
      if constexpr (is_on_device<Size>) __syncthreads();
    } while (is_on_device<Size> && gridDim.x > 1);
  }
};

/// Enqueues `pass.process(tile, chain, shared storage)` for each tile of `size` items. If the device finds no items,
/// `pass.count` gets 0.
template <class Pass, class Size>
void run_tiles(call& call, Pass pass, Size size) {
  using state = typename Pass::chain::state;
  constexpr int capacity = Pass::tile::capacity;
  const index_t tiles = detail::ceil_div(gpu::capacity_of(size), capacity);
  // The counter of tiles takes the room of one more state.
  const auto counter_after = [tiles](state* states) { return reinterpret_cast<unsigned*>(states + tiles); };
  const auto process = [&](state* states, used_sheet used) {
    call.launch<tile_kernel<Pass>>(gpu::grid_for<Size>(tiles), pass, size, tiles > 1 ? counter_after(states) : nullptr,
                                   typename Pass::chain{states}, used);
  };
  if (tiles <= 1) return process(nullptr, {});
  if (!prepares_tiles<Pass> && call.has_sheet_for(detail::bytes_of<state>(tiles + 1))) {
    return call.with_zeros<state>(tiles + 1, process);
  }
  auto* const states = call.scratch<state>(tiles + 1);
  const index_t blocks = detail::ceil_div(tiles, prepare_kernel::threads);
  if constexpr (prepares_tiles<Pass>) {
    call.launch<prepare_kernel>(blocks, pass, size, capacity, counter_after(states), states);
  } else {
    call.launch<prepare_kernel>(blocks, nothing{}, size, capacity, counter_after(states), states);
  }
  process(states, {});
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
