// Scans. Each rank totals its items, and then scans them from the total of the earlier ranks.
#pragma once

#include <tandem/algorithm/scan.hpp>
#include <tandem/mpi/call.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

#ifdef TANDEM_CHECKED
inline constexpr bool checks_outputs = true;
#else
inline constexpr bool checks_outputs = false;
#endif

template <class T>
std::optional<T> init_of(const inclusive<T>&) {
  return std::nullopt;
}

template <class T, bool IsExclusive>
std::optional<T> init_of(const scan_from<T, IsExclusive>& kind) {
  return kind.init;
}

template <class Local, class Input, class Output, class Kind, class Op>
Output scan(across_policy<Local>& policy, const char* algorithm, Input first, Input last, Output result, Kind kind,
            Op op) {
  using T = typename Kind::value_type;
  distributed::require_plain_bytes<T>();
  auto call = distributed::begin_call<Input, Output>(policy, algorithm);
  index_t size = 0;
  const auto totals = call.template gather<T>([&]() -> std::optional<T> {
    size = call.size_of(first, last);
    if (call.rank() == call.ranks() - 1) return std::nullopt;
    // Unlike `reduce`, this one keeps the operands' order.
    return call.total(
        first, size, call.rank() == 0 ? distributed::init_of(kind) : std::nullopt,
        [&](Input begin, Input end, T from) { return primitive::pairwise_reduce(call.local, begin, end, from, op); });
  });

  const auto scan_to = [&](auto out) {
    if (const std::optional<T> before = call.fold(totals, call.rank(), op)) {
      detail::scan_of_kind(call.local, first, last, out, scan_from<T, Kind::is_exclusive>{*before}, op);
    } else {
      detail::scan_of_kind(call.local, first, last, out, kind, op);
    }
  };
  // No rank writes over its items while another may still run out of memory. The copy is also what checked mode sees.
  T* aside = nullptr;
  call.together([&] {
    if (!checks_outputs && !detail::writes_over(result, first)) return scan_to(result);
    aside = call.template scratch<T>(size);
    scan_to(aside);
  });
  call.together([&] {
    if (aside != nullptr) tandem::copy(call.local, aside, aside + size, result);
  });
  return result + size;
}

template <class Local, class Input, class Output, class Op = plus<>>
Output inclusive_scan(across_policy<Local>& policy, Input first, Input last, Output result, Op op = {}) {
  return distributed::scan(policy, "inclusive_scan", first, last, result, inclusive<iterator_value_t<Input>>{}, op);
}

template <class Local, class Input, class Output, class Init, class Op>
Output inclusive_scan(across_policy<Local>& policy, Input first, Input last, Output result, Init init, Op op) {
  using T = accumulator_t<Op, Input, Init>;
  return distributed::scan(policy, "inclusive_scan", first, last, result, inclusive_from<T>{static_cast<T>(init)}, op);
}

template <class Local, class Input, class Output, class T = iterator_value_t<Input>, class Op = plus<>>
Output exclusive_scan(across_policy<Local>& policy, Input first, Input last, Output result, T init = T(), Op op = {}) {
  return distributed::scan(policy, "exclusive_scan", first, last, result, exclusive_from<T>{init}, op);
}

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
