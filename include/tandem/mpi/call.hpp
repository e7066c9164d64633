// One rank's side of a call: its local policy, its scratch, and the few values that it shares with the others.
//
// A user's function may be device code, so even one value is combined or compared under the local policy.
#pragma once

#include <tandem/algorithm/copy.hpp>
#include <tandem/algorithm/for_each.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/mpi/policy.hpp>

#include <optional>
#include <vector>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T, class Op>
struct fold_in_order {
  T* items;
  index_t size;
  mutable Op op;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE T operator()(index_t) const {
    T total = items[0];
    for (index_t i = 1; i < size; ++i) total = static_cast<T>(op(total, items[i]));
    return total;
  }
};

}  // namespace detail

namespace detail::distributed {

/// Only construction counts, so that tuples and pairs pass on every backend.
template <class T>
void require_plain_bytes() {
  static_assert(std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
                "tandem::mpi: keys, values and totals go between ranks as bytes, so they must be trivially copyable");
}

template <class Policy>
class call : public collective {
 public:
  static constexpr bool is_on_gpu = is_gpu_system<Policy>;
  Policy local;

  call(MPI_Comm comm, const char* algorithm, const Policy& policy) : collective(comm, algorithm), local(policy) {}
  call(const call&) = delete;
  call& operator=(const call&) = delete;

  /// Also waits for the work, whose failure belongs to this attempt.
  template <class Work>
  void attempt(Work work) {
    collective::attempt([&] {
      if constexpr (has_streams<Policy>) device::refuse_capture(detail::stream_of(local));
      work();
      if constexpr (is_on_gpu) device::wait(detail::stream_of(local));
    });
  }

  /// Collective. Throws unless `work`, and every attempt before it, succeeds on every rank.
  template <class Work>
  void together(Work work) {
    attempt(work);
    agree();
  }

  /// Collective. What `work` returns on each rank: a T, or nothing.
  template <class T, class Work>
  std::vector<std::optional<T>> gather(Work work) {
    std::vector<std::optional<T>> all;
    together([&] {
      all.resize(ranks());
      if (const std::optional<T> own = work()) all[rank()].emplace(*own);
    });
    check(MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, all.data(), sizeof(all[0]), MPI_BYTE, comm()));
    return all;
  }

  // The rest may throw, and so belongs in an attempt.

  template <class Iterator>
  index_t size_of(Iterator first, Iterator& last) {
    const index_t size = detail::checked_size(first, last);
#ifdef TANDEM_CHECKED
    tandem::for_each(local, first, last, always{});  // The steps that read the range first may be no public calls.
#endif
    return size;
  }

  /// Room in the local policy's memory, until the call ends.
  template <class T>
  T* scratch(index_t count) {
    const auto buffer = std::make_shared<scratch_buffer<T, Policy>>(local, count);
    owned_.push_back(buffer);
    return buffer->data();
  }

  /// The same, straight from the runtime.
  template <class T>
  T* allocate(index_t count, memory_kind kind) {
    const std::shared_ptr<void> block(device::allocate(detail::bytes_of<T>(count), kind, alignof(T)),
                                      [kind](void* start) { device::deallocate(start, kind); });
    owned_.push_back(block);
    return static_cast<T*>(block.get());
  }

  /// Between the host's memory and the local policy's, either way.
  void copy_bytes(void* to, const void* from, std::size_t bytes) {
    if constexpr (is_on_gpu) {
      device::copy_and_wait(to, from, bytes, detail::stream_of(local));
    } else if (bytes != 0) {
      std::memcpy(to, from, bytes);
    }
  }

  template <class T>
  T* upload(const T* items, index_t count) {
    T* const copies = scratch<T>(count);
    copy_bytes(copies, items, count * sizeof(T));
    return copies;
  }

  /// The item at `iterator`, as the local policy sees it, converted to T.
  template <class T, class Iterator>
  T read(Iterator iterator) {
    if constexpr (is_on_gpu) {
      T* const room = scratch<T>(1);
      primitive::transform(local, iterator, iterator + 1, detail::constructing<T>(room), convert_to<T>{}, always{});
      slot<T> value;
      copy_bytes(&value, room, sizeof(T));
      return value.get();
    } else {
      return detail::item_as<T>(iterator);
    }
  }

  /// Combines the first `count` of `parts` from left to right, in one thread, so that every rank gets the same bits.
  template <class T, class Op>
  std::optional<T> fold(const std::vector<std::optional<T>>& parts, index_t count, Op op) {
    std::vector<boxed<T>> present;
    for (index_t i = 0; i < count; ++i) {
      if (const std::optional<T>& part = parts[i]) present.push_back({*part});
    }
    if (present.empty()) return std::nullopt;
    if (present.size() == 1) return present[0].value;
    const auto size = static_cast<index_t>(present.size());
    const fold_in_order<T, Op> total{upload(&present[0].value, size), size, op};
    return read<T>(detail::transformed<T>(index_iterator(0), total));
  }

  /// What `reduce(first, last, init)` makes of a range. Without an `init`, the first item stands in.
  template <class T, class Input, class Reduce>
  std::optional<T> total(Input first, index_t size, const std::optional<T>& init, Reduce reduce) {
    if (init) return reduce(first, first + size, *init);
    if (size == 0) return std::nullopt;
    return reduce(first + 1, first + size, read<T>(first));
  }

 private:
  std::vector<std::shared_ptr<void>> owned_;
};

/// Begins a call over ranges of these iterators. Those that are `nothing` do not count.
template <class... Iterators, class Local>
auto begin_call(across_policy<Local>& policy, const char* algorithm) {
  static_assert((... && (is_random_access<Iterators> || !is_given<Iterators>)),
                "tandem::mpi: a call across ranks needs random-access iterators");
  if (policy.algorithm != nullptr) algorithm = policy.algorithm;
  if constexpr (std::is_same_v<Local, no_policy>) {
    using system =
        selected_system_t<iterator_system_t<std::conditional_t<is_given<Iterators>, Iterators, index_iterator>>...>;
    static_assert(!is_cross_system<system>,
                  "tandem::mpi: host and device iterators cannot be mixed; copy one range to the other side, or pass "
                  "`across` a local policy that reaches them all");
    return call<system>(policy.comm, algorithm, {});
  } else {
    return call<Local>(policy.comm, algorithm, policy.local);
  }
}

/// Collective. Whether `test` holds for the tuple of the last item of the earlier ranks and the first of this one.
template <class Policy, class Input, class Test>
bool holds_at_seam(call<Policy>& call, Input first, index_t size, Test test) {
  using T = iterator_value_t<Input>;
  distributed::require_plain_bytes<T>();
  const auto lasts = call.template gather<T>(
      [&] { return size > 0 ? std::optional<T>(call.template read<T>(first + (size - 1))) : std::nullopt; });
  bool holds = false;
  call.attempt([&] {
    for (int earlier = call.rank() - 1; earlier >= 0 && size > 0; --earlier) {
      if (const std::optional<T>& previous = lasts[earlier]) {
        const auto both = detail::zip(call.upload(tandem::addressof(*previous), 1), first);
        holds = call.template read<bool>(detail::transformed<bool>(both, test));
        return;
      }
    }
  });
  return holds;
}

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
