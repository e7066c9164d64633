#pragma once

#include <tandem/algorithm/stored_type.hpp>
#include <tandem/backends/primitives/transform.hpp>
#include <tandem/container/temporary_array.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/deferred_iterator.hpp>
#include <tandem/iterator/in_place.hpp>
#include <tandem/iterator/zip_iterator.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Input, class Output, class Op, bool MayBeFirst = true>
struct difference_from_previous {
  Input first;
  Op op;
  template <template <class> class Map>
  using with_parts = difference_from_previous<Map<Input>, Output, Map<Op>, MayBeFirst>;

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE auto operator()(iterator_value_t<Input> item, index_t position) {
    using result = stored_t<Output, decltype(item), decltype(op(item, item))>;
    if (MayBeFirst && position == 0) return static_cast<result>(item);
    iterator_value_t<Input> previous = detail::value_at(first + (position - 1));
    return static_cast<result>(op(item, previous));
  }
};

template <class Input, class Output, class Op>
inline constexpr bool ignores_addresses<difference_from_previous<Input, Output, Op>> = true;
template <class Input, class Output, class Op>
inline constexpr bool reads_no_other_items<on_elements<difference_from_previous<Input, Output, Op>, 0, 1>> = true;

struct TANDEM_PER_BUILD adjacent_difference_forms {
  TANDEM_ANY_SPACE
  template <class Policy, class Input, class Output, class Op>
  TANDEM_HOST_DEVICE static Output in_kernel(Policy&, Input first, Input last, Output result, Op op) {
    if (first == last) return result;
    iterator_value_t<Input> previous = detail::value_at(first);
    detail::item(result) = previous;
    for (++first, void(++result); first != last; ++first, void(++result)) {
      iterator_value_t<Input> item = detail::value_at(first);
      detail::item(result) = op(item, previous);
      previous = std::move(item);
    }
    return result;
  }

  template <class Policy, class Input, class Output, class Op>
  static auto on_host(execution_policy<Policy>& policy, Input first, Input last, Output result, Op op) {
    const index_t size = last - first;
    if (size == 0 || are_apart(first, result, size)) return out_of_place(policy, first, size, result, op);
    temporary_array<iterator_value_t<Input>, Policy> items(policy, first, last);
    return out_of_place(policy, items.begin(), size, result, op);
  }

 private:
  /// Whether addresses prove that writing the output leaves the input as it is.
  template <class Input, class Output>
  static bool are_apart([[maybe_unused]] Input first, [[maybe_unused]] Output result, [[maybe_unused]] index_t size) {
    if constexpr (is_contiguous_iterator_v<Input> && is_contiguous_iterator_v<Output>) {
      return !detail::ranges_overlap(first, result, size);
    } else {
      return is_harmless_to_read<Input> && std::is_same_v<iterator_system_t<Input>, any_system_tag>;
    }
  }

  template <class Policy, class Input, class Output, class Op>
  static Output out_of_place(execution_policy<Policy>& policy, Input first, index_t size, Output result, Op op) {
    const auto items = tandem::try_unwrap_contiguous_iterator(first);
    const auto numbered = detail::zip(items, index_iterator(0));
    using difference = difference_from_previous<try_unwrap_contiguous_iterator_t<Input>, Output, Op>;
    // A second step costs a CPU nothing, and without the test for the first item its compiler vectorises the others.
    constexpr bool is_split = !is_gpu_system<Policy> && !is_counted<Policy>;
    const index_t front = is_split && size > 0 ? 1 : size;
    primitive::transform(policy, numbered, numbered + front, result, on_elements<difference, 0, 1>{{items, op}},
                         always{});
    if constexpr (is_split) {
      using later = difference_from_previous<try_unwrap_contiguous_iterator_t<Input>, Output, Op, false>;
      primitive::transform(policy, numbered + front, numbered + size, result + front,
                           on_elements<later, 0, 1>{{items, op}}, always{});
    }
    return result + size;
  }
};

}  // namespace detail

namespace detail::generic {

/// Copies the first item, then sets `result[i] = op(first[i], first[i - 1])`. `result` may be `first`.
TANDEM_ALGORITHM(adjacent_difference, (Input, first, input), (Input, last), (Output, result, output),
                 (Op, op, function(Input, Input), minus<iterator_value_t<Input>>, {}))
    ->Output {
  return detail::loop_or_parallel<adjacent_difference_forms>(policy, first, last, result, op);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
