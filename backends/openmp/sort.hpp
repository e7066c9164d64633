#pragma once

#include <tandem/backends/openmp/merge.hpp>
#include <tandem/backends/sequential/sort.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

using sequential::item_order_t;

/// Keeps what `comp` throws in `failure`, and answers false from then on, so that a merge still places every item.
template <class Compare>
struct defers_failure {
  Compare comp;
  std::exception_ptr* failure;
  bool has_failed = false;

  template <class A, class B>
  bool operator()(A& a, B& b) {
    try {
      return !has_failed && static_cast<bool>(comp(a, b));
    } catch (...) {
#pragma omp critical(tandem_failure)
      *failure = std::current_exception();
      has_failed = true;
      return false;
    }
  }
};

/// Each thread sorts a chunk; then all of them share each round of merges. `spare` is raw memory for all items.
template <class Policy, class Iterator, class T, class Compare>
void sort_items(call<Policy>& call, const chunks& parts, Iterator items, T* spare, const Compare& order) {
  parts.run([&](int, index_t begin, index_t end) {
    sequential::sort_items<Policy>(items + begin, end - begin, spare + begin, order);
  });
  if (parts.is_single()) return;
  const sequential::live_items<T> alive(spare, parts.size(), items);
  std::exception_ptr failure;
  const defers_failure<Compare> patient{order, &failure};
  const auto moved = std::make_move_iterator(spare);
  for (int width = 1; width < parts.count(); width *= 2) {
    parts.run(
        [&](int, index_t begin, index_t end) { sequential::move_items(items + begin, end - begin, spare + begin); });
    openmp::merge_chunks(call, parts, moved, moved, items, patient, [&](int chunk) {
      const index_t middle = parts.begin(chunk + width);
      return spans{parts.begin(chunk), middle, middle, parts.begin(chunk + 2 * width)};
    });
    if (failure) std::rethrow_exception(failure);
  }
}

template <class Policy, class Keys, class Values, class Compare, if_indexable<Keys, Values> = 0>
Keys sort(call<Policy>& call, Keys keys, Keys last, Values values, Compare comp) {
  const chunks parts(last - keys);
  if (parts.is_single()) return sequential::sort(call, keys, last, values, comp);
  const auto items = sequential::items_to_sort(keys, values);
  const scratch_buffer<iterator_value_t<std::decay_t<decltype(items)>>, Policy> spare(call.policy, parts.size());
  openmp::sort_items(call, parts, items, spare.data(), item_order_t<Values, Compare>{comp});
  return last;
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
