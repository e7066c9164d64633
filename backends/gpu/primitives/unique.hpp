#pragma once

#include <tandem/backends/gpu/blocks/compact.hpp>
#include <tandem/backends/gpu/blocks/vendor_call.hpp>
#include <tandem/backends/gpu/primitives/transform.hpp>
#include <tandem/iterator/in_place.hpp>

#if __has_include(TANDEM_VENDOR_HEADER(unique.hpp))
#include TANDEM_VENDOR_HEADER(unique.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// `Values` and `ValuesOut` may be `nothing`.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Count>
struct unique_pass {
  using stage = compaction_stage<iterator_value_t<Keys>, optional_value_t<Values>, may_gather<Equal, Keys, Values>>;
  using tile = typename stage::tile;
  using chain = counting_chain;
  using storage = typename stage::storage;

  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Equal equal;
  Count count;
  stage* overflow;

  __device__ void process(tile here, const chain& earlier, storage& shared) {
    stage& staged = stage::of(here, shared, overflow);
    const int start = tile::wavefront_start();
    int runs = 0;
    for (; here.round != tile::rounds; ++here.round) {
      tile_items<tile, Keys> own_keys(here, keys);
      tile_items<tile, Values> own_values;
      if constexpr (can_read_ahead<Values>) own_values.load(here, values, ~0U);
      // In place, the key before the tile is safe to read: until this tile publishes, only itself can land there.
      const auto heads = own_keys.find_heads(here, keys, equal, begins_run<Keys, Equal>{keys, equal, here.start()});
      if constexpr (!can_read_ahead<Values>) own_values.load(here, values, heads);
      runs += gpu::for_each_rank<tile::items_per_thread>(heads, [&](int k, bool is_head, int rank) {
        if (!is_head) return;
        staged.items[start + runs + rank] = own_keys.items[k];
        if constexpr (is_given<Values>) staged.values[start + runs + rank] = own_values.items[k];
      });
    }
    const index_t before = gpu::count_kept(here, earlier, runs, count);
    gpu::write_out(staged.items + start, 1, runs, keys_out + before);
    if constexpr (is_given<Values>) gpu::write_out(staged.values + start, 1, runs, values_out + before);
  }
};

/// Declines if an output turns out to lie on an input.
template <class Keys, class Values, class... Rest>
bool vendor_unique(call& call, const unique_pass<Keys, Values, Rest...>& pass, index_t size) {
  using Key = iterator_value_t<Keys>;
  using Value = optional_value_t<Values>;
  if (detail::writes_over(pass.keys_out, pass.keys, pass.values)) return false;
  if (detail::writes_over(pass.values_out, pass.keys, pass.values)) return false;
  call.run_vendor([&](void* storage, std::size_t& bytes) {
    return vendor::unique(storage, bytes, gpu::vendor_input<Key>(pass.keys), gpu::vendor_input<Value>(pass.values),
                          size, gpu::vendor_output<Key>(pass.keys_out), gpu::vendor_output<Value>(pass.values_out),
                          gpu::vendor_output<index_t>(pass.count), call.stream());
  });
  return true;
}

template <class Keys, class Last, class Values, class KeysOut, class ValuesOut, class Count, class Equal, class Overlap>
Count unique_into(call& call, Keys keys, Last last, Values values, KeysOut keys_out, ValuesOut values_out, Count count,
                  Equal equal, Overlap) {
  const auto size = gpu::size_of(keys, last);
  if (gpu::capacity_of(size) == 0) return gpu::put(call, count, index_t{0});
  using pass = unique_pass<unwrapped_t<Keys>, unwrapped_t<Values>, unwrapped_t<KeysOut>, unwrapped_t<ValuesOut>, Equal,
                           unwrapped_t<Count>>;
  pass work{gpu::unwrap(keys),
            gpu::unwrap(values),
            gpu::unwrap(keys_out),
            gpu::unwrap(values_out),
            equal,
            gpu::unwrap(count),
            nullptr};
  constexpr index_t most = vendor::most_made_unique<iterator_value_t<Keys>, Equal, optional_value_t<Values>, Overlap>;
  gpu::vendors_or_ours<most_if_plain<most, Keys, Values, KeysOut, ValuesOut>>(
      call, size, [&](auto& on) { return gpu::vendor_unique(on, work, size); },
      [&](auto& on) {
        work.overflow = pass::stage::overflow(on, gpu::capacity_of(size));
        gpu::run_tiles(on, work, size);
      });
  return count + 1;
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Overlap>
pair<KeysOut, ValuesOut> unique(call& call, Keys keys, Keys last, Values values, KeysOut keys_out, ValuesOut values_out,
                                Equal equal, Overlap overlap) {
  if (keys == last) return {keys_out, values_out};
  const auto runs = call.fetch<index_t>(
      [&](index_t* count) { gpu::unique_into(call, keys, last, values, keys_out, values_out, count, equal, overlap); });
  return {keys_out + runs, detail::advanced(values_out, runs)};
}

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
