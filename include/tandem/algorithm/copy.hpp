// Copies within a system, and between the host and the GPU.
#pragma once

#include <tandem/algorithm/destroy.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/constructing_iterator.hpp>
#include <tandem/iterator/in_place.hpp>

#if TANDEM_HAS_GPU
#include <tandem/backends/gpu/runtime/transfer.hpp>
#endif

#include <cstring>
#include <memory>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Whether a copy under `Policy` reaches the items of `Iterator` from the GPU. A policy overrules what an iterator
/// says of itself, as it must for plain pointers, unless the iterator plainly belongs to a container of the other side.
template <class Policy, class Iterator>
constexpr bool is_on_gpu() {
  constexpr bool says_gpu = is_gpu_system<iterator_system_t<Iterator>>;
  constexpr bool is_container = is_contiguous_iterator_v<Iterator> && !std::is_pointer_v<Iterator>;
  if constexpr (is_gpu_system<Policy>) {
    return says_gpu || (is_random_access<Iterator> && !is_container);
  } else if constexpr (is_kind_of<Policy, host_execution_policy>) {
    return says_gpu && is_container && is_wrapped_reference<iterator_reference_t<Iterator>>;
  } else {
    return says_gpu && is_cross_system<Policy>;
  }
}

/// Whether a copy looks at addresses, to be right if its two ranges overlap.
template <class Input, class Output>
inline constexpr bool may_overlap = is_contiguous_iterator_v<Input>&& is_contiguous_iterator_v<Output>&&
    std::is_same_v<iterator_value_t<Input>, iterator_value_t<Output>>;

/// Assigns each item in the calling thread, from the back if the output begins inside the input.
TANDEM_ANY_SPACE
template <class Input, class Output>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output copy_in_order(Input first, Input last, Output out) {
  if constexpr (may_overlap<Input, Output>) {
    const index_t count = last - first;
    if (count > 0 && detail::begins_within(out, first, count)) {
      for (index_t i = count; i-- > 0;) sequential::assign_at(out + i, detail::item(first + i));
      return out + count;
    }
  }
  const Output start = out;
  TANDEM_TRY {
    for (; first != last; ++out, void(++first)) sequential::assign_at(out, detail::item(first));
  }
  TANDEM_CATCH_ALL {
    sequential::abandon(start, out);
    TANDEM_RETHROW;
  }
  return out;
}

template <class Input, class Output>
TANDEM_PER_BUILD Output copy_on_host(Input first, Input last, Output out) {
  if constexpr (is_indirectly_trivially_relocatable_to_v<Input, Output> &&
                std::is_trivially_copyable_v<iterator_value_t<Input>>) {
    if (first == last) return out;
    std::memmove(static_cast<void*>(tandem::unwrap_contiguous_iterator(out)), tandem::unwrap_contiguous_iterator(first),
                 (last - first) * sizeof(iterator_value_t<Input>));
    return out + (last - first);
  } else {
    return detail::copy_in_order(first, last, out);
  }
}

/// Whether a copy to or from the host's memory at `address` ends with a wait. One that cannot needs pinned memory.
template <class Policy>
TANDEM_PER_BUILD bool waits_for_host([[maybe_unused]] Policy& policy, [[maybe_unused]] const void* address) {
#if TANDEM_HAS_GPU
  const bool is_enqueued = current_order != nullptr && current_order->is_enqueued;
  if (is_enqueued || (!detail::is_blocking(policy) && device::is_capturing(detail::stream_of(policy)))) {
    if (device::allocation_at(address)) return false;
    detail::throw_system_error(std::make_error_code(std::errc::invalid_argument),
                               "cannot copy pageable memory without waiting; in a graph or in "
                               "tandem::enqueue, use pinned memory, with items that need no conversion");
  }
#endif
  return true;
}

/// Enqueues a copy of the bytes of `count` contiguous items, and returns the end of the output. The runtime's copy
/// is wrong for ranges that overlap, so those go through scratch.
template <bool FromHost, bool ToHost, class Policy, class Input, class Output>
TANDEM_PER_BUILD Output relocate(Policy& policy, Input first, index_t count, Output out) {
  if (count == 0) return out;
  using item = iterator_value_t<Input>;
  const native_stream stream = detail::stream_of(policy);
  const item* source = tandem::unwrap_contiguous_iterator(first);
  item* target = tandem::unwrap_contiguous_iterator(out);
  const bool then_wait = (FromHost && detail::waits_for_host(policy, source)) ||
                         (ToHost && detail::waits_for_host(policy, target)) ||
                         (!FromHost && !ToHost && detail::is_blocking(policy));
  const bool overlap = detail::ranges_overlap(first, out, count);
#if TANDEM_HAS_GPU
  if (FromHost != ToHost && then_wait && !overlap) {
    device::transfer(target, source, count * sizeof(item), stream, FromHost);
    return out + count;
  }
#endif
  const scratch_buffer<item, Policy> stage(policy, overlap ? count : 0);
  if (overlap) device::copy_bytes(stage.data(), source, count * sizeof(item), stream);
  const auto copy = then_wait ? device::copy_and_wait : device::copy_bytes;
  copy(target, overlap ? stage.data() : source, count * sizeof(item), stream);
  return out + count;
}

/// Keeps `bool` from the packed std::vector.
template <class T>
struct boxed {
  T value;
};

/// Copies contiguous items to the GPU as they are, and assigns them there.
template <class Policy, class Input, class Output>
TANDEM_PER_BUILD Output upload_and_assign(Policy& policy, Input first, index_t count, Output out) {
  const scratch_buffer<iterator_value_t<Input>, Policy> bytes(policy, count);
  const auto* start = detail::relocate<true, false>(policy, first, count, bytes.data()) - count;
  const Output end = primitive::transform(policy, start, start + count, out, pass_through{}, always{});
  if (count > 0 && !detail::is_blocking(policy) &&
      detail::waits_for_host(policy, tandem::unwrap_contiguous_iterator(first)))
    device::wait(detail::stream_of(policy));
  return end;
}

/// Converts items on the host, through a buffer that stays in its cache. Fresh pages would cost more than the copy.
template <class Policy, class Input, class Output>
TANDEM_PER_BUILD Output upload_in_pieces(Policy& policy, Input first, index_t count, Output out) {
  using target = iterator_value_t<Output>;
  const index_t room = detail::clamp<index_t>(count, 0, (1 << 20) / sizeof(target) + 1);
  const std::unique_ptr<slot<target>[]> piece(new slot<target>[static_cast<std::size_t>(room)]);
  for (index_t done = 0; done < count; done += room) {
    const index_t size = std::min(room, count - done);
    for (index_t i = 0; i < size; ++i, void(++first)) piece.get()[i].set(static_cast<target>(detail::item(first)));
    detail::relocate<true, false>(policy, &piece[0].get(), size, out + done);
  }
  return out + count;
}

/// Whether kernels know T as the host does, which rules out `long double`.
template <class T>
inline constexpr bool is_plain_number = std::is_arithmetic_v<T> && sizeof(T) <= 8;

/// The host converts fewer numbers than this in the time of a launch and its wait.
inline constexpr index_t least_converted_on_gpu = 1 << 15;

/// Copies from the host to the GPU.
template <class Policy, class Input, class Output>
TANDEM_PER_BUILD Output upload(Policy& policy, Input first, Input last, Output out) {
  using source = iterator_value_t<Input>;
  using target = iterator_value_t<Output>;
  // The host converts what it can, since a type's conversions may be the host's alone.
  constexpr bool converts =
      is_indirectly_trivially_relocatable_to_v<Output, Output> && std::is_constructible_v<target, item_t<Input>>;
  if constexpr (is_indirectly_trivially_relocatable_to_v<Input, Output>) {
    return detail::relocate<true, false>(policy, first, last - first, out);
  } else if constexpr (converts || !is_contiguous_iterator_v<Input>) {
    if constexpr (TANDEM_CAN_LAUNCH && is_contiguous_iterator_v<Input> && is_plain_number<source> &&
                  is_plain_number<target>) {
      try {
        if (last - first >= least_converted_on_gpu) return detail::upload_and_assign(policy, first, last - first, out);
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the host needs no scratch on the GPU.
      }
    }
    using staged = std::conditional_t<converts, target, source>;
    if constexpr (converts && is_random_access<Input> && std::is_trivially_destructible_v<target>) {
      return detail::upload_in_pieces(policy, first, last - first, out);
    } else {
      std::vector<boxed<staged>> items;
      if constexpr (is_random_access<Input>) items.reserve(last - first);
      for (; first != last; ++first) items.push_back({static_cast<staged>(detail::item(first))});
      const auto* start = reinterpret_cast<const staged*>(items.data());
      return detail::upload(policy, start, start + items.size(), out);
    }
  } else {
    return detail::upload_and_assign(policy, first, last - first, out);
  }
}

/// Copies a range of the GPU to scratch, and returns what `deliver(first, last)` makes of the copies.
template <class Policy, class Input, class Deliver>
TANDEM_PER_BUILD auto by_way_of_scratch(Policy& policy, Input first, Input last, Deliver deliver) {
  using source = iterator_value_t<Input>;
  const index_t count = last - first;
  const scratch_buffer<source, Policy> room(policy, count);
  primitive::transform(policy, first, last, detail::constructing<source>(room.data()), pass_through{}, always{});
  const auto destroy = [&](source* items) { detail::destroy_n_quietly(policy, items, count); };
  const std::unique_ptr<source, decltype(destroy)> copies(room.data(), destroy);
  return deliver(room.data(), room.data() + count);
}

/// Copies from the GPU to the host.
template <class Policy, class Input, class Output>
TANDEM_PER_BUILD Output download(Policy& policy, Input first, Input last, Output out) {
  using source = iterator_value_t<Input>;
  const index_t count = last - first;
  if constexpr (is_indirectly_trivially_relocatable_to_v<Input, Output>) {
    return detail::relocate<false, true>(policy, first, count, out);
  } else if constexpr (is_contiguous_iterator_v<Input>) {
    const std::unique_ptr<slot<source>[]> bytes(new slot<source>[count]);
    const source* end = detail::relocate<false, true>(policy, first, count, reinterpret_cast<source*>(bytes.get()));
    return detail::copy_in_order(end - count, end, out);
  } else {
    return detail::by_way_of_scratch(
        policy, first, last, [&](source* begin, source* end) { return detail::download(policy, begin, end, out); });
  }
}

template <class Policy, class Input, class Output>
TANDEM_PER_BUILD auto copy_from_host(Policy& policy, Input first, Input last, Output out) {
  constexpr bool from_gpu = detail::is_on_gpu<Policy, Input>();
  constexpr bool to_gpu = detail::is_on_gpu<Policy, Output>();
  static_assert(!is_counted<Policy> || !is_gpu_system<Policy> || (from_gpu && to_gpu),
                "tandem::enqueue::copy: up_to cannot end a copy between host and device");
  if constexpr (!is_gpu_system<Policy> && (from_gpu || to_gpu)) {
    constexpr bool waits = !std::is_same_v<Policy, crossing_without_wait>;
    auto gpu =
        std::conditional_t<waits, decltype(tandem::device), decltype(device_nosync)>{}.on(detail::stream_of(policy));
    if constexpr (!to_gpu) {
      return detail::download(gpu, first, last, out);
    } else if constexpr (!from_gpu) {
      return detail::upload(gpu, first, last, out);
    } else {
      return detail::copy_from_host(gpu, first, last, out);
    }
  } else if constexpr (from_gpu && !to_gpu) {
    return detail::download(policy, first, last, out);
  } else if constexpr (to_gpu && !from_gpu) {
    return detail::upload(policy, first, last, out);
  } else if constexpr (is_sequential_system<Policy> || !is_random_access<Input, Output>) {
    return detail::copy_on_host(first, last, out);
  } else if constexpr (is_gpu_system<Policy> && !is_counted<Policy> &&
                       is_indirectly_trivially_relocatable_to_v<Input, Output>) {
    return detail::relocate<!from_gpu, !to_gpu>(policy, first, last - first, out);
  } else {
    const auto assign_all = [&](auto begin, auto end) {
      return primitive::transform(policy, begin, end, out, pass_through{}, always{});
    };
    if constexpr (may_overlap<Input, Output> && !is_gpu_system<Policy>) {
      if (detail::ranges_overlap(first, out, last - first)) {
        // As one step of a primitive, so that a graph records it.
        const auto size = detail::length_of(policy, last - first);
        primitive::for_each(detail::whole(policy), index_iterator(0), index_iterator(1),
                            [=](index_t) { detail::copy_on_host(first, first + static_cast<index_t>(size), out); });
        return out + (last - first);
      }
    } else if constexpr (may_overlap<Input, Output> && std::is_copy_constructible_v<iterator_value_t<Input>>) {
      if (detail::ranges_overlap(first, out, last - first))
        return detail::by_way_of_scratch(policy, first, last, assign_all);
    }
    return assign_all(first, last);
  }
}

struct TANDEM_PER_BUILD copy_forms {
  TANDEM_ANY_SPACE
  template <class Policy, class Input, class Output>
  TANDEM_HOST_DEVICE static Output in_kernel(Policy&, Input& first, Input& last, Output& out) {
    return detail::copy_in_order(first, last, out);
  }
  template <class... Args>
  static auto on_host(Args&... args) {
    return detail::copy_from_host(args...);
  }
};

/// Ends after a number of items, and never steps past the last, which would consume an item of a stream.
template <class Iterator>
class counted_iterator : public iterator_adaptor<counted_iterator<Iterator>, Iterator, use_default, use_default,
                                                 single_pass_traversal_tag> {
  friend class tandem::iterator_core_access;

 public:
  TANDEM_HOST_DEVICE counted_iterator(Iterator base, index_t left)
      : counted_iterator::iterator_adaptor(base), left_(left) {}

 private:
  TANDEM_HOST_DEVICE void increment() {
    if (--left_ > 0) ++this->base_reference();
  }
  TANDEM_HOST_DEVICE bool equal(const counted_iterator& other) const { return left_ == other.left_; }

  index_t left_;
};

}  // namespace detail

namespace detail::generic {

/// Assigns each item to the output, and returns its end. Contiguous ranges of one type may overlap. One range may be on
/// the host and the other on the device; such a copy returns with its work done, unless it is captured or
/// enqueued, and then needs pinned memory.
TANDEM_ALGORITHM(copy, (Input, first, input), (Input, last), (Output, result, copied))->Output {
  return detail::host_or_kernel<copy_forms>(detail::derived_cast(policy), first, last, result);
}

/// As `copy`, for `count` items. A negative count is none.
TANDEM_ALGORITHM(copy_n, (Input, first, input), (Size, count, count), (Output, result, copied))->Output {
  const auto size = static_cast<index_t>(count);
  if (size <= 0) return result;
  if constexpr (is_random_access<Input>) {
    return generic::copy(policy, first, tandem::next(first, size), result);
  } else {
    return generic::copy(policy, counted_iterator<Input>(first, size), counted_iterator<Input>(first, 0), result);
  }
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
