#pragma once

#include <tandem/backends/openmp/probe.hpp>
#include <tandem/backends/sequential/transform.hpp>
#include <tandem/iterator/deferred_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

template <class Policy, class Input, class Function, if_indexable<Input> = 0>
Input for_each(call<Policy>& call, Input first, Input last, Function function) {
  const auto work = [&call, &first, function](index_t begin, index_t end) mutable {
    sequential::for_each<Policy, Input, Function&>(call, first + begin, first + end, function);
  };
  openmp::share_out(last - first, work, [](index_t, index_t) {});
  return first + (last - first);
}

/// Transforms whole groups, and returns how many items they held. Even at -O2, compilers vectorise a loop of fixed
/// length that cannot write what it reads. So numbers wait in a local array, as they do in a GPU's registers.
template <class Input, class Output, class Op>
index_t transform_groups(Input first, index_t size, Output out, Op& op, always) {
  using T = iterator_value_t<Output>;
  constexpr index_t group = tandem::max<index_t>(4, 16 / sizeof(T));
  index_t done = 0;
  for (; done + group <= size; done += group) {
    T results[group];
    TANDEM_UNROLL_BY_4
    for (index_t k = 0; k < group; ++k) {
      Input position = first + (done + k);
      auto&& item = detail::item(position);
      results[k] = op(item);
    }
    TANDEM_UNROLL_BY_4
    for (index_t k = 0; k < group; ++k) detail::item(out + (done + k)) = results[k];
  }
  return done;
}

/// The same under a predicate, whose answers a CPU may guess wrong half the time. So it lists a group's kept items
/// first, unless the group before kept nearly all.
template <class Input, class Output, class Op, class Predicate>
index_t transform_groups(Input first, index_t size, Output out, Op& op, Predicate& keep) {
  constexpr index_t group = 256;
  index_t done = 0;
  for (index_t count = 0; done + group <= size; done += group) {
    if (std::exchange(count, 0) > group - group / 16) {
      TANDEM_UNROLL_BY_4
      for (index_t k = 0; k < group; ++k) {
        Input position = first + (done + k);
        auto&& item = detail::item(position);
        if (keep(item)) {
          detail::item(out + (done + k)) = op(item);
          ++count;
        }
      }
      continue;
    }
    std::uint16_t kept[group];
    TANDEM_UNROLL_BY_4
    for (index_t k = 0; k < group; ++k) {
      Input position = first + (done + k);
      auto&& item = detail::item(position);
      kept[count] = static_cast<std::uint16_t>(k);
      count += keep(item) ? 1 : 0;
    }
    for (index_t k = 0; k < count; ++k) {
      Input position = first + (done + kept[k]);
      auto&& item = detail::item(position);
      detail::item(out + (done + kept[k])) = op(item);
    }
  }
  return done;
}

template <class Policy, class Input, class Output, class Op, class Predicate>
void transform_chunk(call<Policy>& call, Input first, index_t size, Output out, Op& op, Predicate& keep) {
  index_t done = 0;
  if constexpr (is_contiguous_iterator_v<Output> && std::is_arithmetic_v<iterator_value_t<Output>> &&
                (std::is_same_v<Predicate, always> || is_harmless_to_read<Input>)) {
    done = openmp::transform_groups(first, size, out, op, keep);
  }
  sequential::transform<Policy, Input, Output, Op&, Predicate&>(call, first + done, first + size, out + done, op, keep);
}

template <class Policy, class Input, class Output, class Op, class Predicate, if_indexable<Input, Output> = 0>
Output transform(call<Policy>& call, Input first, Input last, Output out, Op op, Predicate keep) {
  const auto work = [&call, first, out, op, keep](index_t begin, index_t end) mutable {
    openmp::transform_chunk(call, first + begin, end - begin, out + begin, op, keep);
  };
  openmp::share_out(last - first, work,
                    [&](index_t begin, index_t end) { sequential::abandon(out + begin, out + end); });
  return out + (last - first);
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
