// Calls on runs of equal keys. A run that spans ranks belongs to the first of them.
//
// Each rank finds its runs in scratch, and copies them out once no rank can run out of memory any more.
#pragma once

#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/mpi/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

/// Collective. How many of this rank's runs began on an earlier rank: 0 or 1.
template <class Policy, class Keys, class Equal>
index_t runs_begun_earlier(call<Policy>& call, Keys keys, index_t size, Equal equal) {
  return distributed::holds_at_seam(call, keys, size, on_elements<Equal, 0, 1>{equal}) ? 1 : 0;
}

/// `values` may be `nothing`. Returns the number of runs that stay on this rank.
template <class Local, class Keys, class Values, class Equal>
index_t keep_first_of_runs(across_policy<Local>& policy, const char* algorithm, Keys keys, Keys last, Values values,
                           Equal equal) {
  using Key = iterator_value_t<Keys>;
  using Value = iterator_value_t<std::conditional_t<is_given<Values>, Values, Keys>>;
  distributed::require_plain_bytes<Value>();
  auto call = distributed::begin_call<Keys, Values>(policy, algorithm);
  index_t size = 0;
  index_t runs = 0;
  Key* run_keys = nullptr;
  [[maybe_unused]] Value* run_values = nullptr;
  call.attempt([&] {
    size = call.size_of(keys, last);
    run_keys = call.template scratch<Key>(size);
    if constexpr (is_given<Values>) {
      run_values = call.template scratch<Value>(size);
      runs = tandem::unique_by_key_copy(call.local, keys, last, values, run_keys, run_values, equal).first - run_keys;
    } else {
      runs = tandem::unique_copy(call.local, keys, last, run_keys, equal) - run_keys;
    }
  });
  const index_t skipped = distributed::runs_begun_earlier(call, keys, size, equal);
  call.agree();
  call.together([&] {
    tandem::copy(call.local, run_keys + skipped, run_keys + runs, keys);
    if constexpr (is_given<Values>) tandem::copy(call.local, run_values + skipped, run_values + runs, values);
  });
  return runs - skipped;
}

template <class Local, class Iterator, class Equal = equal_to<>>
Iterator unique(across_policy<Local>& policy, Iterator first, Iterator last, Equal equal = {}) {
  return first + distributed::keep_first_of_runs(policy, "unique", first, last, nothing{}, equal);
}

template <class Local, class Keys, class Values, class Equal = equal_to<>>
pair<Keys, Values> unique_by_key(across_policy<Local>& policy, Keys keys, Keys last, Values values, Equal equal = {}) {
  const index_t runs = distributed::keep_first_of_runs(policy, "unique_by_key", keys, last, values, equal);
  return {keys + runs, values + runs};
}

/// What the earlier ranks need to know of a rank's first run.
template <class T>
struct first_run {
  T total;
  bool began_earlier;
  bool is_only_run;
};

template <class Local, class Keys, class Values, class KeysOut, class ValuesOut, class Equal = equal_to<>,
          class Op = plus<>>
pair<KeysOut, ValuesOut> reduce_by_key(across_policy<Local>& policy, Keys keys, Keys last, Values values,
                                       KeysOut keys_result, ValuesOut values_result, Equal equal = {}, Op op = {}) {
  using Key = iterator_value_t<Keys>;
  using T = iterator_value_t<Values>;
  distributed::require_plain_bytes<T>();
  auto call = distributed::begin_call<Keys, Values, KeysOut, ValuesOut>(policy, "reduce_by_key");
  index_t size = 0;
  index_t runs = 0;
  Key* run_keys = nullptr;
  T* totals = nullptr;
  call.attempt([&] {
    size = call.size_of(keys, last);
    run_keys = call.template scratch<Key>(size);
    totals = call.template scratch<T>(size);
    runs = tandem::reduce_by_key(call.local, keys, last, values, run_keys, totals, equal, op).first - run_keys;
  });
  const index_t skipped = distributed::runs_begun_earlier(call, keys, size, equal);
  const auto firsts = call.template gather<first_run<T>>([&]() -> std::optional<first_run<T>> {
    if (runs == 0) return std::nullopt;
    return first_run<T>{call.template read<T>(totals), skipped != 0, runs == 1};
  });

  // The last run takes in its parts on later ranks.
  call.together([&] {
    if (runs == skipped) return;
    std::vector<std::optional<T>> parts(1, call.template read<T>(totals + (runs - 1)));
    for (int later = call.rank() + 1; later < call.ranks(); ++later) {
      const std::optional<first_run<T>>& run = firsts[later];
      if (!run) continue;
      if (run->began_earlier) parts.emplace_back(run->total);
      if (!run->began_earlier || !run->is_only_run) break;
    }
    if (const auto total = call.fold(parts, parts.size(), op)) {
      call.copy_bytes(totals + (runs - 1), tandem::addressof(*total), sizeof(T));
    }
  });
  call.together([&] {
    tandem::copy(call.local, run_keys + skipped, run_keys + runs, keys_result);
    tandem::copy(call.local, totals + skipped, totals + runs, values_result);
  });
  return {keys_result + (runs - skipped), values_result + (runs - skipped)};
}

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
