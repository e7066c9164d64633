#pragma once

#include <tandem/algorithm/search_guides.hpp>
#include <tandem/backends/primitives/reduce.hpp>
#include <tandem/backends/primitives/transform.hpp>
#include <tandem/entry/declare.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/transform_iterator.hpp>

#include <optional>

TANDEM_NAMESPACE_BEGIN
namespace detail {

enum class sought { lower_bound, upper_bound, presence, both_bounds };

struct bounds {
  index_t lower;
  index_t upper;
};

/// Answers one question about where a value belongs in a sorted range.
template <sought Question, class Iterator, class Compare>
struct searcher {
  using answer = std::conditional_t<Question == sought::presence, bool,
                                    std::conditional_t<Question == sought::both_bounds, bounds, index_t>>;
  using for_hints = searcher<Question == sought::upper_bound ? Question : sought::lower_bound, Iterator, Compare>;
  searched_range<Iterator> range;
  mutable Compare comp;
  template <template <class> class Map>
  using with_parts = searcher<Question, Map<Iterator>, Map<Compare>>;

  /// A guide adds its `likely_answers`.
  TANDEM_ANY_SPACE
  template <class Value, class... Likely>
  TANDEM_HOST_DEVICE answer operator()(Value&& value, Likely... likely) const {
    using T = std::remove_reference_t<Value>;
    if constexpr (Question == sought::upper_bound) {
      return range.count(is_not_after<T, Compare>{value, comp}, likely...);
    } else {
      const index_t lower = range.count(is_before<T, Compare>{value, comp}, likely...);
      if constexpr (Question == sought::lower_bound) {
        return lower;
      } else {
        const index_t rest = Question == sought::presence && lower < range.size ? 1 : range.size - lower;
        const index_t matches =
            detail::bisect(tandem::next(range.first, lower), rest, is_not_after<T, Compare>{value, comp});
        if constexpr (Question == sought::presence) {
          return matches != 0;
        } else {
          return {lower, lower + matches};
        }
      }
    }
  }
};

TANDEM_ANY_SPACE
template <sought Question, class Iterator, class Compare>
TANDEM_HOST_DEVICE searcher<Question, try_unwrap_contiguous_iterator_t<Iterator>, Compare> make_searcher(Iterator first,
                                                                                                         Iterator last,
                                                                                                         Compare comp) {
  return {{tandem::try_unwrap_contiguous_iterator(first), tandem::distance(first, last)}, comp};
}

/// The same in a range whose length only the device knows.
template <class Searcher>
struct counted_searcher {
  using answer = typename Searcher::answer;
  Searcher search;
  device_size size;
  template <template <class> class Map>
  using with_parts = counted_searcher<Map<Searcher>>;

  TANDEM_ANY_SPACE
  template <class Value>
  TANDEM_HOST_DEVICE answer operator()(Value&& value) const {
    Searcher cut = search;
    cut.range.size = static_cast<index_t>(size);
    return cut(value);
  }
};

TANDEM_ANY_SPACE
template <class Policy, class Searcher>
TANDEM_HOST_DEVICE auto under([[maybe_unused]] const execution_policy<Policy>& policy, Searcher search) {
  if constexpr (is_counted<Policy>) {
    return counted_searcher<Searcher>{search, detail::length_of(policy, search.range.size)};
  } else {
    return search;
  }
}

struct write_found {
  TANDEM_ANY_SPACE
  template <class Sink, class Answer>
  TANDEM_HOST_DEVICE void operator()(Sink sink, Answer found) const {
    if constexpr (std::is_same_v<Answer, bounds>) {
      detail::item(sink) = found.lower;
      detail::item(sink + 1) = found.upper;
    } else {
      detail::item(sink) = found;
    }
  }
};

/// The operator of a reduction over one answer, which drops the empty answer that it starts from, on either side.
struct only_answer {
  template <class T>
  TANDEM_HOST_DEVICE T operator()(T a, T b) const {
    return a != T{} ? a : b;
  }
  TANDEM_HOST_DEVICE bounds operator()(bounds a, bounds b) const { return a.upper != 0 ? a : b; }
};

/// Searches for one value where the range is: on a GPU, in one thread of one kernel.
TANDEM_ANY_SPACE
template <class Policy, class Searcher, class T>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE typename Searcher::answer search_one(
    [[maybe_unused]] execution_policy<Policy>& policy, Searcher search, T& value) {
  using answer = typename Searcher::answer;
  if constexpr (has_sink<Policy>) {
    auto asking = detail::answering(policy, write_found{});
    const constant_iterator<T> one(value);
    primitive::transform(detail::whole(*asking.policy), one, one + 1, asking.sink,
                         detail::under(*asking.policy, search), always{});
    return {};
  } else if constexpr (is_gpu_system<Policy>) {
    const auto found = detail::transformed<answer>(constant_iterator<T>(value), search);
    return primitive::reduce(policy, found, found + 1, answer{}, only_answer{});
  } else {
    if constexpr (has_streams<Policy>) TANDEM_HOST_OR_KERNEL(device::refuse_capture(detail::stream_of(policy)), void());
    return search(value);
  }
}

/// Room for `count` items in `buffer`, or null if memory is short: plain bisection needs no scratch.
template <class T, class Policy>
TANDEM_PER_BUILD T* try_to_borrow(std::optional<scratch_buffer<T, Policy>>& buffer, execution_policy<Policy>& policy,
                                  index_t count) {
  try {
    return buffer.emplace(policy, count).data();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

struct TANDEM_PER_BUILD search_each_forms {
  TANDEM_ANY_SPACE
  template <class Policy, class Searcher, class Values, class Output>
  TANDEM_HOST_DEVICE static Output in_kernel(Policy&, Searcher search, Values first, Values last, Output result) {
    for (; first != last; ++first, void(++result)) {
      auto&& value = detail::item(first);
      detail::item(result) = search(value);
    }
    return result;
  }

  template <class Policy, class Searcher, class Values, class Output>
  static auto on_host(execution_policy<Policy>& policy, Searcher search, Values first, Values last, Output result) {
    using range_type = decltype(search.range);
    [[maybe_unused]] std::optional<scratch_buffer<std::remove_pointer_t<decltype(search.range.samples)>, Policy>>
        samples;
    [[maybe_unused]] auto&& meanwhile = detail::without_wait(policy);
    if constexpr (range_type::can_be_indexed && !is_counted<Policy>) {
      if (range_type indexed = search.range; indexed.deserves_index(last - first)) {
        const index_t size = indexed.plan_index();
        indexed.samples = detail::try_to_borrow(samples, policy, size);
        if (indexed.samples != nullptr) {
          primitive::transform(meanwhile, index_iterator(0), index_iterator(size), indexed.samples, indexed, always{});
          search.range = indexed;
        }
      }
    }
    using guide = guide_t<Searcher, Values>;
    if constexpr (is_given<guide> && !is_counted<Policy>) {
      guide guided(search, first, last - first);
      std::optional<scratch_buffer<index_t, Policy>> hints;
      if (guided.hint_count > 0) guided.hints = detail::try_to_borrow(hints, policy, guided.hint_count);
      if (guided.hints != nullptr) {
        const index_iterator zero(0);
        primitive::transform(meanwhile, zero, zero + guided.hint_count, guided.hints, find_hint<guide>{guided},
                             always{});
        const auto each = guide::inputs(first);
        return primitive::transform(policy, each, each + (last - first), result, guided, always{});
      }
    }
    auto&& over_values = detail::over_second(policy);
    return primitive::transform(over_values, first, last, result, detail::under(policy, search), always{});
  }
};

TANDEM_ANY_SPACE
template <class Policy, class Searcher, class Values, class Output>
TANDEM_PER_BUILD TANDEM_HOST_DEVICE Output search_each(execution_policy<Policy>& policy, Searcher search, Values first,
                                                       Values last, Output result) {
  if constexpr (is_random_access<Values>) detail::checked_size(first, last);
  return detail::loop_or_parallel<search_each_forms>(policy, search, first, last, result);
}

}  // namespace detail

namespace detail::generic {

/// The first item of a sorted range that is not before `value`, or `last`.
TANDEM_ALGORITHM(lower_bound, (Forward, first, input), (Forward, last), TANDEM_ANSWER, (T, value, sought),
                 (Compare, comp, comparator(Forward, T*), less<>, {}))
    ->Forward {
  return tandem::next(first,
                      detail::search_one(policy, detail::make_searcher<sought::lower_bound>(first, last, comp), value));
}

/// The first item of a sorted range that is after `value`, or `last`.
TANDEM_ALGORITHM(upper_bound, (Forward, first, input), (Forward, last), TANDEM_ANSWER, (T, value, sought_past),
                 (Compare, comp, comparator(Forward, T*), less<>, {}))
    ->Forward {
  return tandem::next(first,
                      detail::search_one(policy, detail::make_searcher<sought::upper_bound>(first, last, comp), value));
}

/// Whether a sorted range has an item equivalent to `value`.
TANDEM_ALGORITHM(binary_search, (Forward, first, input), (Forward, last), TANDEM_ANSWER, (T, value, sought),
                 (Compare, comp, comparator(Forward, T*), less<>, {}))
    ->bool {
  return detail::search_one(policy, detail::make_searcher<sought::presence>(first, last, comp), value);
}

/// The lower and the upper bound of `value`.
TANDEM_ALGORITHM(equal_range, (Forward, first, input), (Forward, last), TANDEM_ANSWER, (T, value, sought),
                 (Compare, comp, comparator(Forward, T*), less<>, {}))
    ->pair<Forward, Forward> {
  const bounds found = detail::search_one(policy, detail::make_searcher<sought::both_bounds>(first, last, comp), value);
  return {tandem::next(first, found.lower), tandem::next(first, found.upper)};
}

/// Writes the position of each value's lower bound.
TANDEM_ALGORITHM(lower_bound, (Forward, first, sorted), (Forward, last), (Values, values, second),
                 (Values, values_last), (Output, result, output_of_second),
                 (Compare, comp, comparator(Forward, Values), less<>, {}))
    ->Output {
  return detail::search_each(policy, detail::make_searcher<sought::lower_bound>(first, last, comp), values, values_last,
                             result);
}

/// Writes the position of each value's upper bound.
TANDEM_ALGORITHM(upper_bound, (Forward, first, sorted), (Forward, last), (Values, values, second),
                 (Values, values_last), (Output, result, output_of_second),
                 (Compare, comp, comparator(Forward, Values), less<>, {}))
    ->Output {
  return detail::search_each(policy, detail::make_searcher<sought::upper_bound>(first, last, comp), values, values_last,
                             result);
}

/// Writes for each value whether the range has an item equivalent to it.
TANDEM_ALGORITHM(binary_search, (Forward, first, sorted), (Forward, last), (Values, values, second),
                 (Values, values_last), (Output, result, output_of_second),
                 (Compare, comp, comparator(Forward, Values), less<>, {}))
    ->Output {
  return detail::search_each(policy, detail::make_searcher<sought::presence>(first, last, comp), values, values_last,
                             result);
}

}  // namespace detail::generic
TANDEM_NAMESPACE_END
