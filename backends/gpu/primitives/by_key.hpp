// The scans and the reduction over runs that keys or offsets mark.
#pragma once

#include <tandem/backends/gpu/blocks/segment_scan.hpp>
#include <tandem/backends/gpu/blocks/vendor_call.hpp>
#include <tandem/backends/gpu/primitives/pairwise_runs.hpp>
#include <tandem/iterator/in_place.hpp>

#if __has_include(TANDEM_VENDOR_HEADER(by_key.hpp))
#include TANDEM_VENDOR_HEADER(by_key.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// Runs of equal keys. The output may overwrite the keys, so each tile's first is compared ahead of the scan.
template <class Keys, class Equal>
struct runs_of_keys : one_run {
  template <class T>
  using tile = typename scan_tile<T, item_bytes<Keys>, tuning::block_threads>::type;

  Keys keys;
  Equal equal;
  bool* begins_tile;

  __device__ void prepare(index_t tile, index_t start) {
    begins_tile[tile] = begins_run<Keys, Equal>{keys, equal, start}();
  }

  template <class Tile>
  __device__ void mark_heads(const Tile& tile, std::uint32_t* words) {
    const auto is_first_a_head = [&] { return tile.number == 0 || begins_tile[tile.number]; };
    gpu::stage_bits(tile, tile_items<Tile, Keys>(tile, keys).find_heads(tile, keys, equal, is_first_a_head), words);
  }
};

template <class Keys, class Equal, class... Rest>
inline constexpr bool prepares_tiles<scan_pass<runs_of_keys<Keys, Equal>, Rest...>> = true;

template <class Key, class Equal, class Value, class Output, class Kind, class Op>
inline constexpr int resident_threads<scan_pass<runs_of_keys<Key*, Equal>, Value*, Output*, Kind, Op>> =
    sizeof(Key) <= 4 && sizeof(typename Kind::value_type) <= 4 ? tuning::resident_in_scan_by_key : 0;

template <class Keys, class Size, class Values, class Output, class Kind, class Equal, class Op>
void own_scan_by_key(call& call, Keys keys, Size size, Values values, Output out, Kind& kind, Equal& equal, Op& op) {
  using runs = runs_of_keys<Keys, Equal>;
  using tile = typename runs::template tile<typename Kind::value_type>;
  bool* begins_tile = call.scratch<bool>(detail::ceil_div(gpu::capacity_of(size), tile::capacity));
  gpu::enqueue_scan_of_runs(call, runs{{}, keys, equal, begins_tile}, values, size, out, kind, op);
}

/// Declines to write over the keys, which neighbouring tiles read.
template <class Keys, class Values, class Output, class Kind, class Op, class T = typename Kind::value_type>
bool vendor_scan_by_key(call& call, Keys keys, index_t size, Values values, Output out, Kind kind, Op op) {
  if (detail::writes_over(out, keys)) return false;
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    return vendor::scan_by_key(storage, bytes, gpu::vendor_input<iterator_value_t<Keys>>(keys),
                               gpu::vendor_input<T>(values), size, gpu::vendor_output<T>(out), kind, op, call.stream());
  });
  return true;
}

template <class Keys, class Last, class Values, class Output, class Kind, class Equal, class Op>
Output scan_by_key(call& call, Keys keys, Last last, Values values, Output out, Kind kind, Equal equal, Op op) {
  const auto size = gpu::size_of(keys, last);
  if (gpu::capacity_of(size) == 0) return out;
  constexpr index_t most = vendor::most_by_key<iterator_value_t<Keys>, Equal, Kind, Op>;
  const auto plain_keys = gpu::unwrap(keys);
  const auto plain_values = gpu::unwrap(values);
  const auto plain_out = gpu::unwrap(out);
  gpu::vendors_or_ours<most_if_plain<most, Keys, Values, Output>>(
      call, size,
      [&](auto& on) { return gpu::vendor_scan_by_key(on, plain_keys, size, plain_values, plain_out, kind, op); },
      [&](auto& on) { gpu::own_scan_by_key(on, plain_keys, size, plain_values, plain_out, kind, equal, op); });
  return out + gpu::capacity_of(size);
}

/// Each head writes its own key, and the total of the run before it. The outputs may be the inputs: a tile writes only
/// once it and all earlier tiles have read theirs.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op, class Count>
struct reduce_by_key_pass {
  using T = iterator_value_t<Values>;
  using tile = typename scan_tile<T, item_bytes<Keys>>::reducing_type;
  using chain = look_back<T, true>;
  using storage = typename staged_scan<tile, T>::storage;

  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Equal equal;
  Op op;
  Count count;

  __device__ void process(const tile& here, const chain& earlier, storage& shared) {
    tile_items<tile, Keys> own_keys(here, keys);
    tile_items<tile, Values> own_values(here, values);
    const auto heads = own_keys.find_heads(here, keys, equal, begins_run<Keys, Equal>{keys, equal, here.start()});
    gpu::stage_bits(here, heads, shared.heads);
    staged_scan<tile, T> staged(here, shared, own_values);
    const carry<T> through =
        staged.scan(earlier, inclusive<T>{}, op, [](bool, const slot<T>& before, const slot<T>&) { return before; });

    const index_t before = staged.heads_before_wavefront();
    const KeysOut keys_here = keys_out + before;
    const ValuesOut values_here = values_out + before;
    gpu::for_each_rank<tile::items_per_thread>(heads, [&](int k, bool is_head, int rank) {
      if (is_head) detail::item(keys_here + rank) = own_keys[k];
      if (is_head && (k > 0 || thread_id() > 0 || here.number > 0)) detail::item(values_here + (rank - 1)) = staged[k];
    });
    if (staged.scans_last_item()) {
      detail::item(values_out + (through.heads - 1)) = through.total.get();
      detail::item(count) = through.heads;
    }
  }
};

template <class Key, class Values, class... Rest>
inline constexpr int resident_threads<reduce_by_key_pass<Key*, Values, Rest...>> =
    sizeof(Key) <= 4 && sizeof(iterator_value_t<Values>) <= 4 && is_harmless_to_read<Values>
        ? tuning::resident_in_reduce_by_key
        : 0;

/// Declines if an output turns out to lie on an input.
template <class Keys, class Values, class... Rest>
bool vendor_reduce_by_key(call& call, const reduce_by_key_pass<Keys, Values, Rest...>& pass, index_t size) {
  using Key = iterator_value_t<Keys>;
  using T = iterator_value_t<Values>;
  if (detail::writes_over(pass.keys_out, pass.keys, pass.values) ||
      detail::writes_over(pass.values_out, pass.keys, pass.values)) {
    return false;
  }
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    return vendor::reduce_by_key(storage, bytes, gpu::vendor_input<Key>(pass.keys), gpu::vendor_input<T>(pass.values),
                                 size, gpu::vendor_output<Key>(pass.keys_out), gpu::vendor_output<T>(pass.values_out),
                                 gpu::vendor_output<index_t>(pass.count), pass.op, call.stream());
  });
  return true;
}

template <class Keys, class Last, class Values, class KeysOut, class ValuesOut, class Count, class Equal, class Op>
Count reduce_by_key_into(call& call, Keys keys, Last last, Values values, KeysOut keys_out, ValuesOut values_out,
                         Count count, Equal equal, Op op) {
  const auto size = gpu::size_of(keys, last);
  if (gpu::capacity_of(size) == 0) return gpu::put(call, count, index_t{0});
  using pass = reduce_by_key_pass<unwrapped_t<Keys>, unwrapped_t<Values>, unwrapped_t<KeysOut>, unwrapped_t<ValuesOut>,
                                  Equal, Op, unwrapped_t<Count>>;
  pass work{gpu::unwrap(keys), gpu::unwrap(values), gpu::unwrap(keys_out), gpu::unwrap(values_out), equal, op,
            gpu::unwrap(count)};
  constexpr index_t most = vendor::most_by_key<iterator_value_t<Keys>, Equal, inclusive<typename pass::T>, Op>;
  gpu::vendors_or_ours<most_if_plain<most, Keys, Values, KeysOut, ValuesOut>>(
      call, size, [&](auto& on) { return gpu::vendor_reduce_by_key(on, work, size); },
      [&](auto& on) { gpu::run_tiles(on, work, size); });
  return count + 1;
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
pair<KeysOut, ValuesOut> reduce_by_key(call& call, Keys keys, Keys last, Values values, KeysOut keys_out,
                                       ValuesOut values_out, Equal equal, Op op) {
  if (keys == last) return {keys_out, values_out};
  const auto runs = call.fetch<index_t>([&](index_t* count) {
    gpu::reduce_by_key_into(call, keys, last, values, keys_out, values_out, count, equal, op);
  });
  return {keys_out + runs, values_out + runs};
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
