// TANDEM_CHECKED: holds a call's arguments to its algorithm's signature.
#pragma once

#include <tandem/algorithm/stored_type.hpp>
#include <tandem/backends/primitives/segment_forms.hpp>
#include <tandem/checked/values.hpp>

#include <tuple>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Offsets>
struct offset_segments;
template <class Begins, class Ends>
struct bounded_segments;

namespace checked {

template <class T>
inline constexpr bool is_range = is_iterator<T> || is_flagged<T>;
template <class Offsets>
inline constexpr bool is_range<offset_segments<Offsets>> = true;
template <class Begins, class Ends>
inline constexpr bool is_range<bounded_segments<Begins, Ends>> = true;

template <class First, class Last>
index_t size_of([[maybe_unused]] const First& first, [[maybe_unused]] const Last& last) {
  if constexpr (std::is_same_v<First, Last> && is_random_access<First>) return std::max<index_t>(last - first, 0);
  return unknown;
}

/// One call of the algorithm `Name::text()`.
template <class Name, class Policy, class... Args>
class call {
  static constexpr bool are_ranges[] = {is_range<Args>...};
  static constexpr signature row = checked::signature_of(Name::text(), are_ranges);

 public:
  explicit call(Policy& policy, const Args&... args) : stream_(detail::stream_of(policy)), args_(args...) {}

  /// `ends` is what the algorithm returned, or `nothing` before it has run.
  template <class Ends>
  auto check([[maybe_unused]] const Ends& ends) {
    if constexpr (is_given<Ends> ? row.returns_a_length() : row.size() > 0) {
      collect(ends, std::make_index_sequence<row.size()>{});
      // A graph's own memory does not exist yet, and nothing may wait for its stream.
      const bool is_captured = is_gpu_system<Policy> && device::is_capturing(stream_);
      const side user = row.kind == trait::crosses_sides ? side::either
                        : is_gpu_system<Policy>          ? side::gpu
                                                         : side::host;
      for (const extent& items : ranges_.all) {
        if (!is_captured) checked::check_memory(Name::text(), items, user);
        for (const extent& other : ranges_.all) {
          checked::check_overlap(Name::text(), items, other, is_sequential_system<Policy>);
        }
      }
      if constexpr (!is_given<Ends>) {
        if (!is_captured) check_values();
      }
    }
  }

 private:
  template <std::size_t I>
  using type = std::tuple_element_t<I, std::tuple<Args...>>;

  /// The argument I, or `less` for a comparator that was left out.
  template <std::size_t I>
  decltype(auto) arg() const {
    if constexpr (I < sizeof...(Args)) {
      return std::get<I>(args_);
    } else {
      return less<>{};
    }
  }

  index_t first_size() const {
    if constexpr (row.parameters[1].use == role::count) {
      return std::max<index_t>(static_cast<index_t>(arg<1>()), 0);
    } else {
      return checked::size_of(arg<0>(), arg<1>());
    }
  }

  template <std::size_t I, class Ends>
  index_t size([[maybe_unused]] const Ends& ends) const {
    constexpr length items = row.parameters[I].items;
    if constexpr (items == length::of_first) {
      return first_size();
    } else if constexpr (items == length::of_second || items == length::of_both) {
      const index_t first = items == length::of_both ? first_size() : 0;
      const index_t second = checked::size_of(arg<2>(), arg<3>());
      return first == unknown || second == unknown ? unknown : first + second;
    } else if constexpr (items == length::one) {
      return 1;
    } else if constexpr (items == length::mapped) {
      return first_size() == 0 ? 0 : unknown;
    } else if constexpr (items == length::of_segments && !is_flagged<type<2>>) {
      return primitive_form(arg<2>()).count;
    } else if constexpr (is_valid<second_t, Ends>) {
      return I + 1 < row.size() ? checked::size_of(arg<I>(), ends.first) : checked::size_of(arg<I>(), ends.second);
    } else {
      return checked::size_of(arg<I>(), ends);
    }
  }
  template <class Pair>
  using second_t = typename Pair::second_type;

  template <class Ends, std::size_t... I>
  void collect(const Ends& ends, std::index_sequence<I...>) {
    (..., collect_one<I>(ends));
  }

  template <std::size_t I, class Ends>
  void collect_one([[maybe_unused]] const Ends& ends) {
    constexpr parameter given = row.parameters[I];
    if constexpr (given.use == role::segments && is_flagged<type<I>>) {
      ranges_.add({table::in(given.name), first_size()}, arg<I>().flags);
    } else if constexpr (given.use == role::segments) {
      const auto listed = primitive_form(arg<I>());
      ranges_.add({table::in(given.name), listed.count}, listed.begins);
      ranges_.add({table::in(given.name), listed.count}, listed.ends);
    } else if constexpr (given.use != role::end && given.use != role::count) {
      ranges_.add({given, size<I>(ends)}, arg<I>());
    }
  }

  void check_values() {
    // The caller's own policy would show the checks to its allocator.
    [[maybe_unused]] auto policy = [&] {
      if constexpr (is_gpu_system<Policy>) {
        return tandem::device.on(stream_);
      } else {
        return tandem::seq;
      }
    }();
    [[maybe_unused]] const auto check_first = [&](auto comp) {
      checked::check_order(Name::text(), row.parameters[0].name, policy, arg<0>(), arg<1>(), comp);
    };
    using item = iterator_value_t<type<0>>;

    if constexpr (row.kind == trait::merges || row.kind == trait::searches_each) {
      using compare = std::decay_t<decltype(arg<row.size()>())>;
      using other = iterator_value_t<type<2>>;
      if constexpr (std::is_same_v<item, other> || is_standard_order<compare, item, other>)
        check_first(arg<row.size()>());
      if constexpr (row.kind == trait::merges &&
                    (std::is_same_v<item, other> || is_standard_order<compare, other, item>)) {
        checked::check_order(Name::text(), row.parameters[2].name, policy, arg<2>(), arg<3>(), arg<row.size()>());
      }
    } else if constexpr (row.kind == trait::searches || row.kind == trait::searches_past) {
      using compare = std::decay_t<decltype(arg<3>())>;
      using value = held_t<type<2>>;
      if constexpr (is_standard_order<compare, item, value>) {
        check_first(arg<3>());
      } else if constexpr (std::is_copy_constructible_v<value>) {
        check_first(chosen_first<precedes<value, compare, row.kind == trait::searches_past>>{{arg<2>(), arg<3>()}});
      }
    } else if constexpr (row.kind == trait::bisects) {
      check_first(chosen_first<type<2>>{arg<2>()});
    } else if constexpr (row.parameters[2].use == role::segments) {
      if constexpr (!is_flagged<type<2>> && can_be_reread<type<0>>) {
        const auto listed = primitive_form(arg<2>());
        checked::check_bounds(Name::text(), checked::fetch(policy, listed.begins, listed.count),
                              checked::fetch(policy, listed.ends, listed.count), tandem::distance(arg<0>(), arg<1>()));
      }
    } else if constexpr (row.algorithms == "gather" || row.algorithms == "scatter") {
      constexpr std::size_t map = row.algorithms == "gather" ? 0 : 2;
      for (const extent& mapped : ranges_.all) {
        if (mapped.of.items != length::mapped) continue;
        checked::check_map(Name::text(), checked::fetch(policy, arg<map>(), first_size()), mapped, ranges_.all);
      }
    }
  }

  native_stream stream_;
  std::tuple<const Args&...> args_;
  extents ranges_;
};

/// Its deduced type makes the device pass instantiate the kernels that it launches.
template <class Name, class Policy, class Ends, class... Args>
auto check_from_host(Policy& policy, const Ends& ends, const Args&... args) {
  return call<Name, Policy, Args...>(policy, args...).check(ends);
}

/// Checks a call before it runs, with `nothing` for `ends`, and again once `ends` tells how much it wrote.
TANDEM_ANY_SPACE
template <class Name, class Scope, class Policy, class Ends, class... Args>
TANDEM_HOST_DEVICE void check([[maybe_unused]] const Scope& scope, const execution_policy_base<Policy>& base,
                              [[maybe_unused]] const Ends& ends, [[maybe_unused]] const Args&... args) {
  [[maybe_unused]] Policy& policy = detail::derived_cast(detail::strip_const(base));
  static_assert(std::is_void_v<decltype(checked::check_from_host<Name>(policy, ends, args...))>);
  TANDEM_HOST_OR_KERNEL(scope.is_nested() ? void() : checked::check_from_host<Name>(policy, ends, args...), void());
}

}  // namespace checked
}  // namespace detail
TANDEM_NAMESPACE_END

/// Ends an entry point, which has a `scope`, a `policy` and `args`, with `call` between the checks.
#define TANDEM_RUN(name, call)                                                       \
  struct algorithm_name {                                                            \
    TANDEM_HOST_DEVICE static constexpr const char* text() { return name; }          \
  };                                                                                 \
  detail::checked::check<algorithm_name>(scope, policy, detail::nothing{}, args...); \
  if constexpr (std::is_void_v<decltype(call)>) {                                    \
    call;                                                                            \
  } else {                                                                           \
    auto result = call;                                                              \
    detail::checked::check<algorithm_name>(scope, policy, result, args...);          \
    return result;                                                                   \
  }
