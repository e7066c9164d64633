// What an `enqueue` call does before its body: it finds a policy that never waits, and reads the counts of `up_to`.
#pragma once

#include <tandem/backends/primitives/transform.hpp>
#include <tandem/signature/roles.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Presents a policy's own scratch as an allocator.
template <class Policy>
struct TANDEM_PER_BUILD scratch_of {
  using value_type = char;
  Policy* policy;

  char* allocate(std::size_t bytes) const { return tandem::get_temporary_buffer<char>(*policy, bytes).first.get(); }
  void deallocate(char* block, std::size_t bytes) const {
    tandem::return_temporary_buffer(*policy, pointer<char, Policy>(block), bytes);
  }
};

/// A policy with the stream, the scratch and the order of `policy`, which never waits for its stream.
template <class Policy>
TANDEM_PER_BUILD decltype(auto) without_waiting(Policy& policy) {
  if constexpr (is_cross_system<Policy>) {
    return crossing_without_wait{};
  } else if constexpr (!has_streams<Policy>) {
    return policy;
  } else {
    using nosync = std::conditional_t<is_reproducible<Policy>, decltype(reproducible_nosync), decltype(device_nosync)>;
    if constexpr (has_own_scratch<Policy>) {
      return nosync{}(scratch_of<Policy>{&policy}).on(detail::stream_of(policy));
    } else {
      return nosync{}.on(detail::stream_of(policy));
    }
  }
}

/// How many of a range's items a count leaves out.
struct shortfall {
  index_t capacity;
  template <class Count>
  TANDEM_HOST_DEVICE index_t operator()(const Count& count) const {
    if (!(count > 0)) return capacity;
    return static_cast<std::uint64_t>(count) < static_cast<std::uint64_t>(capacity) ? capacity - count : 0;
  }
};

/// A range that `up_to` ends. `last` is the call's own copy of its end.
template <class Iterator, class Count>
struct counted_range {
  const Iterator& first;
  Iterator& last;
  Count count;

  void drop(index_t missing) const { last = first + (last - first - missing); }

  /// Where the work is done at once, so is the reading.
  void cut_now() const { drop(shortfall{last - first}(detail::value_at(count))); }

  /// The number is copied, because the call may overwrite the count with its answer.
  template <class Policy>
  TANDEM_PER_BUILD const index_t* cut_later(Policy& policy, index_t* missing) const {
    primitive::transform(policy, count, count + 1, missing, shortfall{last - first}, always{});
#ifdef TANDEM_CHECKED
    // The checks read the items, and must not read past the count.
    if (!device::is_capturing(detail::stream_of(policy))) {
      index_t known = 0;
      device::copy_and_wait(&known, missing, sizeof(known), detail::stream_of(policy));
      drop(known);
      return nullptr;
    }
#endif
    return missing;
  }
};

/// The range that `last` ends, if it has a count, and else `nothing`.
template <class First, class Last>
auto counted_range_of([[maybe_unused]] First& first, [[maybe_unused]] Last& last) {
  if constexpr (has_count<First>) {
    auto& [offsets, count] = first;
    return counted_range<decltype(offsets.first), decltype(first.count)>{offsets.first, offsets.last, count};
  } else if constexpr (has_count<Last>) {
    return counted_range<First, decltype(last.count)>{first, last.whole, last.count};
  } else {
    return nothing{};
  }
}

/// Calls `body` with `policy`, or one like it, under which the two ranges have their counts. Either may be `nothing`.
template <class Policy, class First, class Second, class Body>
TANDEM_PER_BUILD void with_counts(Policy& policy, [[maybe_unused]] First first, [[maybe_unused]] Second second,
                                  Body body) {
  if constexpr (has_streams<Policy> && (is_given<First> || is_given<Second>)) {
    const scratch_buffer<index_t, Policy> missing(policy, 2);
    counted<Policy> cut(policy);
    if constexpr (is_given<First>) cut.missing = first.cut_later(policy, missing.data());
    if constexpr (is_given<Second>) cut.missing_from_second = second.cut_later(policy, missing.data() + 1);
    body(cut);
  } else {
    if constexpr (is_given<First>) first.cut_now();
    if constexpr (is_given<Second>) second.cut_now();
    body(policy);
  }
}

/// An argument without its count.
template <class T>
auto& at_capacity(T& argument) {
  if constexpr (has_count<T>) {
    return argument.whole;
  } else {
    return argument;
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
