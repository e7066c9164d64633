// A pass of our own: CUB's compares padding, and rocPRIM's races in place and is wrong across launches.
#pragma once

#include <tandem/backends/gpu/compact.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// `Values` and `ValuesOut` may be `nothing`.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Overlap, class Count>
struct unique_pass {
  using tile = compaction_tile<gpu::item_bytes<Keys>() + gpu::item_bytes<Values>()>;
  using chain = counting_chain;

  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Equal equal;
  Count count;

  __device__ void prepare(index_t) {}

  __device__ void process(const tile& here, const chain& earlier) {
    tile_items<tile, Keys> own_keys(here, keys);
    if constexpr (is_given<Values>) {
      tile_items<tile, Values> own_values(here, values);
      keep_heads(here, earlier, own_keys,
                 [&](int k, index_t rank) { detail::item(values_out + rank) = own_values[k]; });
    } else {
      keep_heads(here, earlier, own_keys, [](int, index_t) {});
    }
  }

  // In place, the key before the tile is safe to read: until this tile publishes, only that key itself can land there.
  template <class EmitValue>
  __device__ void keep_heads(const tile& here, const chain& earlier, tile_items<tile, Keys>& own_keys,
                             EmitValue emit_value) {
    const auto heads = own_keys.find_heads(here, keys, equal, begins_run<Keys, Equal>{keys, equal, here.start()});
    gpu::compact(here, earlier, heads, Overlap{}, count, [&](int k, bool is_head, index_t rank) {
      if (!is_head) return;
      detail::item(keys_out + rank) = own_keys[k];
      emit_value(k, rank);
    });
  }
};

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Overlap, class Count>
void enqueue_unique(call& call, Keys keys, index_t size, Values values, KeysOut keys_out, ValuesOut values_out,
                    Equal equal, Overlap, Count count) {
  using pass = unique_pass<Keys, Values, KeysOut, ValuesOut, Equal, Overlap, Count>;
  gpu::run_tiles(call, pass{keys, values, keys_out, values_out, equal, count}, size);
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Overlap>
pair<KeysOut, ValuesOut> unique(call& call, Keys keys, Keys last, Values values, KeysOut keys_out, ValuesOut values_out,
                                Equal equal, Overlap overlap) {
  if (keys == last) return {keys_out, values_out};
  const auto runs = call.fetch<index_t>([&](index_t* count) {
    gpu::enqueue_unique(call, gpu::unwrap(keys), last - keys, gpu::unwrap(values), gpu::unwrap(keys_out),
                        gpu::unwrap(values_out), equal, overlap, count);
  });
  if constexpr (is_given<Values>) values_out += runs;
  return {keys_out + runs, values_out};
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
