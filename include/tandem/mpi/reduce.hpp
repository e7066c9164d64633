// Reductions and tests. Every rank gets the same answer.
#pragma once

#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/exact_sum.hpp>
#include <tandem/algorithm/is_sorted.hpp>
#include <tandem/algorithm/logical.hpp>
#include <tandem/mpi/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

template <class Local, class Input, class T = iterator_value_t<Input>, class Op = plus<T>>
T reduce(across_policy<Local>& policy, Input first, Input last, T init = T(0), Op op = {}) {
  distributed::require_plain_bytes<T>();
  auto call = distributed::begin_call<Input>(policy, "reduce");
  const auto totals = call.template gather<T>([&] {
    return call.total(first, call.size_of(first, last), call.rank() == 0 ? std::optional<T>(init) : std::nullopt,
                      [&](Input begin, Input end, T from) { return tandem::reduce(call.local, begin, end, from, op); });
  });
  call.together([&] { init = call.fold(totals, call.ranks(), op).value_or(init); });
  return init;
}

TANDEM_MPI_BY_GENERIC_BODY(transform_reduce)
TANDEM_MPI_BY_GENERIC_BODY(inner_product)
TANDEM_MPI_BY_GENERIC_BODY(count_if)
TANDEM_MPI_BY_GENERIC_BODY(count)

template <class Local, class Input, class T = iterator_value_t<Input>,
          require<std::is_same_v<T, float> || std::is_same_v<T, double>> = 0>
T exact_sum(across_policy<Local>& policy, Input first, Input last) {
  auto call = distributed::begin_call<Input>(policy, "exact_sum");
  std::int64_t words[exact_total<T>::width + 1] = {};
  call.attempt([&] {
    const index_t size = call.size_of(first, last);
    const exact_total<T> own = detail::exact_total_of<T>(call.local, first, first + size);
    std::copy_n(own.words, own.width, words);
  });
  call.combine(words, exact_total<T>::width, MPI_INT64_T, MPI_SUM);
  return exact_total<T>::rounded(words);
}

/// Whether `pred` is `Answer` for an item of any rank.
template <bool Answer, class Local, class Input, class Predicate>
bool is_ever(across_policy<Local>& policy, const char* algorithm, Input first, Input last, Predicate pred) {
  auto call = distributed::begin_call<Input>(policy, algorithm);
  bool is_found = false;
  call.attempt([&] {
    if constexpr (Answer) {
      is_found = tandem::any_of(call.local, first, last, pred);
    } else {
      is_found = !tandem::all_of(call.local, first, last, pred);
    }
  });
  return call.agree(is_found) != 0;
}

template <class Local, class Input, class Predicate>
bool all_of(across_policy<Local>& policy, Input first, Input last, Predicate pred) {
  return !distributed::is_ever<false>(policy, "all_of", first, last, pred);
}

template <class Local, class Input, class Predicate>
bool any_of(across_policy<Local>& policy, Input first, Input last, Predicate pred) {
  return distributed::is_ever<true>(policy, "any_of", first, last, pred);
}

template <class Local, class Input, class Predicate>
bool none_of(across_policy<Local>& policy, Input first, Input last, Predicate pred) {
  return !distributed::is_ever<true>(policy, "none_of", first, last, pred);
}

template <class Local, class Input, class Compare = less<>>
bool is_sorted(across_policy<Local>& policy, Input first, Input last, Compare comp = {}) {
  auto call = distributed::begin_call<Input>(policy, "is_sorted");
  index_t size = 0;
  bool is_in_order = true;
  call.attempt([&] {
    size = call.size_of(first, last);
    is_in_order = tandem::is_sorted(call.local, first, last, comp);
  });
  const bool falls = distributed::holds_at_seam(call, first, size, on_elements<Compare, 1, 0>{comp});
  return call.agree(falls || !is_in_order) == 0;
}

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
