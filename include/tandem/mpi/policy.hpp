#pragma once

#include <tandem/entry/enter.hpp>
#include <tandem/mpi/collective.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

/// `Local` is `no_policy` if the iterators choose.
template <class Local>
struct across_policy : execution_policy<across_policy<Local>> {
  MPI_Comm comm;
  Local local;
  const char* algorithm = nullptr;  // That which the user called, if it is written on another.
};

constexpr bool is_served(std::string_view algorithm) {
  // clang-format off
  constexpr std::string_view served[] = {
      "sort", "stable_sort", "sort_by_key", "stable_sort_by_key", "inclusive_scan", "exclusive_scan",
      "reduce", "transform_reduce", "inner_product", "count", "count_if", "all_of", "any_of", "none_of", "is_sorted",
      "histogram", "histogram_even", "exact_sum", "reduce_by_key", "unique", "unique_by_key"};
  // clang-format on
  for (const std::string_view name : served) {
    if (name == algorithm) return true;
  }
  return false;
}

}  // namespace detail::distributed

namespace detail {

template <class Local, class Form>
inline constexpr bool serves<distributed::across_policy<Local>, Form> = distributed::is_served(Form::name);

template <class Local>
inline constexpr bool is_users_policy<distributed::across_policy<Local>> =
    is_users_policy<Local> && !std::is_same_v<Local, no_policy>;

// A bad argument must be an exception on every rank.
template <class Local>
inline constexpr bool checks_itself<distributed::across_policy<Local>> = true;

}  // namespace detail

namespace mpi {

/// The policy under which the ranges of all ranks of `comm`, in rank order, are one range. Every rank must make the
/// call. Each works under a copy of `local`, or without it where its iterators point, and returns with its work done.
template <class Local = detail::no_policy>
detail::distributed::across_policy<Local> across(MPI_Comm comm,
                                                 const detail::execution_policy_base<Local>& local = Local{}) {
  return {{}, comm, detail::derived_cast(local)};
}

}  // namespace mpi
TANDEM_NAMESPACE_END

/// For an algorithm whose generic body calls one that is served: makes errors name it, and not that one.
#define TANDEM_MPI_BY_GENERIC_BODY(name)                     \
  template <class Local, class... Args>                      \
  auto name(across_policy<Local>& policy, Args... args) {    \
    across_policy<Local> named = policy;                     \
    if (named.algorithm == nullptr) named.algorithm = #name; \
    return generic::name(named, args...);                    \
  }
