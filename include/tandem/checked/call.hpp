// TANDEM_CHECKED: holds a call's arguments to its algorithm's signature.
#pragma once

#include <tandem/algorithm/stored_type.hpp>
#include <tandem/backends/common/segment_forms.hpp>
#include <tandem/checked/values.hpp>

#include <array>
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

template <class T, bool IsIterator = is_iterator<T>>
inline constexpr bool is_rereadable = true;
template <class Iterator>
inline constexpr bool is_rereadable<Iterator, true> = can_be_reread<Iterator>;
template <class Flags>
inline constexpr bool is_rereadable<flagged_segments<Flags>, false> = can_be_reread<Flags>;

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
  static constexpr bool is_enqueued = std::string_view(Name::text()).find(':') != std::string_view::npos;

  using arguments = std::index_sequence_for<Args...>;

 public:
  explicit call(Policy& policy, const Args&... args) : stream_(detail::stream_of(policy)), args_(args...) {}

  /// Whether the call is a selection that can run on answers that are collected first.
  static constexpr bool can_ask_first() { return row.kind == trait::selects && can_rehearse(arguments{}); }

  /// Returns whether the lengths of the outputs are still to be checked, by `ask_first`.
  auto check() {
    if constexpr (row.size() > 0) {
      // A graph's own memory does not exist yet, and nothing may wait for its stream.
      is_captured_ = is_gpu_system<Policy> && device::is_capturing(stream_);
      check_ranges({unknown, unknown});
      if (is_captured_) return false;
      check_values();
      if constexpr (can_ask_first()) {
        return !has_room_for_most();
      } else if constexpr (can_rehearse(arguments{})) {
        if (!has_room_for_most()) check_ranges(rehearse(arguments{}));
      }
    }
    return false;
  }

  /// Runs a selection with its predicate's answers as the stencil, once they show that the outputs have room. A
  /// rehearsal would ask twice, and a predicate that marks what it has seen would then answer otherwise.
  auto ask_first(Policy& policy) {
    constexpr std::size_t output = is_open<2>() ? 2 : 3;
    const auto asked = arg<(output == 2 ? 0 : 2)>();
    const index_t size = tandem::distance(arg<0>(), arg<1>());
    auto plain = plain_policy();
    const scratch_buffer<bool, decltype(plain)> answers(plain, size);
    primitive::transform(plain, asked, tandem::next(asked, size), answers.data(),
                         answer_of<type<row.size()>>{arg<row.size()>()}, always{});
    const index_t count = checked::count_true(plain, answers.data(), size);
    constexpr bool removes = std::string_view(Name::text()).find("remove") != std::string_view::npos;
    check_ranges({removes ? size - count : count, size - count});
    return run_on<output>(policy, answers.data(), std::make_index_sequence<row.size() - output>{});
  }

 private:
  /// Of the one or two outputs whose lengths depend on the data.
  using lengths = std::array<index_t, 2>;

  template <std::size_t I>
  using type = std::tuple_element_t<I, std::tuple<Args...>>;

  /// The argument I, or the default for a function that was left out.
  template <std::size_t I, class Default = less<>>
  decltype(auto) arg() const {
    if constexpr (I < sizeof...(Args)) {
      return std::get<I>(args_);
    } else {
      return Default{};
    }
  }

  index_t first_size() const {
    if constexpr (row.parameters[1].use == role::count) {
      return std::max<index_t>(static_cast<index_t>(arg<1>()), 0);
    } else {
      return checked::size_of(arg<0>(), arg<1>());
    }
  }

  /// Whether argument I is an output whose length depends on the data.
  template <std::size_t I>
  static constexpr bool is_open() {
    if constexpr (I >= row.size()) {
      return false;
    } else if constexpr (row.parameters[I].items == length::of_segments) {
      return is_flagged<type<2>>;
    } else {
      return row.parameters[I].items == length::returned;
    }
  }

  template <std::size_t I>
  index_t size([[maybe_unused]] const lengths& open) const {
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
    } else {
      return open[is_open<I - 1>() ? 1 : 0];
    }
  }

  template <std::size_t... I>
  void collect(const lengths& open, std::index_sequence<I...>) {
    ranges_.all.clear();
    (..., collect_one<I>(open));
  }

  template <std::size_t I>
  void collect_one([[maybe_unused]] const lengths& open) {
    constexpr parameter given = row.parameters[I];
    if constexpr (given.use == role::segments && is_flagged<type<I>>) {
      ranges_.add({table::in(given.name), first_size()}, arg<I>().flags);
    } else if constexpr (given.use == role::segments) {
      const auto listed = primitive_form(arg<I>());
      ranges_.add({table::in(given.name), listed.count}, listed.begins);
      ranges_.add({table::in(given.name), listed.count}, listed.ends);
    } else if constexpr (given.use == role::copied_over) {
      constexpr bool may_slide = is_contiguous_iterator_v<type<0>> && is_contiguous_iterator_v<type<I>> &&
                                 std::is_same_v<iterator_value_t<type<0>>, iterator_value_t<type<I>>>;
      ranges_.add({{given.name, may_slide ? role::written_last : role::written_over}, first_size()}, arg<I>());
    } else if constexpr (given.use != role::end && given.use != role::count) {
      ranges_.add({given, size<I>(open)}, arg<I>());
    }
  }

  void check_ranges(const lengths& open) {
    collect(open, std::make_index_sequence<row.size()>{});
    const side user = row.kind == trait::crosses_sides ? side::either : is_gpu_system<Policy> ? side::gpu : side::host;
    for (extent items : ranges_.all) {
      if (ranges_.is_in_place(items)) items.of.use = role::written_over;
      if (!is_captured_) checked::check_memory(Name::text(), items, user);
      for (const extent& other : ranges_.all) {
        checked::check_overlap(Name::text(), items, other, is_sequential_system<Policy>);
      }
    }
  }

  /// Whether the outputs could take every item, so that their lengths need not be known.
  bool has_room_for_most() {
    index_t most = first_size();
    if constexpr (row.kind == trait::merges) {
      const index_t second = checked::size_of(arg<2>(), arg<3>());
      most = most == unknown || second == unknown ? unknown : most + second;
    }
    try {
      check_ranges({most, most});
    } catch (const std::invalid_argument&) {
      return false;
    }
    return most != unknown;
  }

  /// Whether an output's length is open, and the inputs can be read once more to find it.
  template <std::size_t... I>
  static constexpr bool can_rehearse(std::index_sequence<I...>) {
    if constexpr ((... || (is_open<I>() && !std::is_same_v<Args, discard_iterator<>>))) {
      return (... && (is_open<I>() || I + (is_enqueued ? 1 : 0) >= row.size() || is_rereadable<Args>));
    } else {
      return false;
    }
  }

  /// Argument I of a call that writes nothing but its `answer`.
  template <std::size_t I>
  decltype(auto) rehearsed([[maybe_unused]] index_t* answer) const {
    if constexpr (is_open<I>()) {
      return discard_iterator<>();
    } else if constexpr (is_enqueued && I + 1 == row.size()) {
      return answer;
    } else {
      return arg<I>();
    }
  }

  /// Makes the call with its outputs discarded, and returns their lengths.
  template <std::size_t... I>
  lengths rehearse(std::index_sequence<I...>) const {
    auto policy = plain_policy();
    if constexpr (is_enqueued) {
      const scratch_buffer<index_t, decltype(policy)> answer(policy, 1);
      Name::run(policy, rehearsed<I>(answer.data())...);
      const index_t count = checked::fetch(policy, answer.data(), 1)[0];
      return {count, count};
    } else {
      const discard_iterator<> start;
      const auto ends = Name::run(policy, rehearsed<I>(nullptr)...);
      if constexpr (is_iterator<std::decay_t<decltype(ends)>>) {
        return {ends - start, 0};
      } else {
        return {ends.first - start, ends.second - start};
      }
    }
  }

  template <std::size_t Output, std::size_t... I>
  auto run_on(Policy& policy, const bool* answers, std::index_sequence<I...>) const {
    return Name::run(policy, arg<0>(), arg<1>(), answers, arg<Output + I>()..., convert_to<bool>{});
  }

  /// The caller's own policy would show the checks to its allocator and its overrides.
  auto plain_policy() const {
    if constexpr (is_gpu_system<Policy>) {
      return tandem::device.on(stream_);
    } else {
      return tandem::seq;
    }
  }

  void check_values() {
    [[maybe_unused]] auto policy = plain_policy();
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
    } else if constexpr (row.algorithms == "gather_if" || row.algorithms == "scatter_if") {
      constexpr std::size_t map = row.algorithms == "gather_if" ? 0 : 2;
      constexpr std::size_t stencil = map == 0 ? 2 : 3;
      if constexpr (is_random_access<type<map>, type<stencil>>) {
        using predicate = std::decay_t<decltype(arg<5, convert_to<bool>>())>;
        const used_entry<type<map>, type<stencil>, predicate> entry{arg<map>(), arg<stencil>(),
                                                                    arg<5, convert_to<bool>>()};
        const auto entries = detail::transformed<index_t>(index_iterator(0), entry);
        for (const extent& mapped : ranges_.all) {
          if (mapped.of.items != length::mapped) continue;
          // Where the stencil rejects an item, the two ranges may well overlap.
          checked::check_map(Name::text(), checked::fetch(policy, entries, first_size()), mapped, {});
        }
      }
    }
  }

  native_stream stream_;
  std::tuple<const Args&...> args_;
  extents ranges_;
  bool is_captured_ = false;
};

// Their deduced types make the device pass instantiate the kernels that they launch.

template <class Name, class Policy, class... Args>
auto check_from_host(Policy& policy, const Args&... args) {
  return call<Name, Policy, Args...>(policy, args...).check();
}

template <class Name, class Policy, class... Args>
auto ask_first(const execution_policy_base<Policy>& base, const Args&... args) {
  Policy& policy = detail::derived_cast(detail::strip_const(base));
  return call<Name, Policy, Args...>(policy, args...).ask_first(policy);
}

template <class Name, class Policy, class... Args>
inline constexpr bool can_ask_first = call<Name, Policy, remove_cvref_t<Args>...>::can_ask_first();

/// Checks a call before it runs, and returns whether it must run by way of `ask_first`.
TANDEM_ANY_SPACE
template <class Name, class Scope, class Policy, class... Args>
TANDEM_HOST_DEVICE bool check([[maybe_unused]] const Scope& scope, const execution_policy_base<Policy>& base,
                              [[maybe_unused]] const Args&... args) {
  [[maybe_unused]] Policy& policy = detail::derived_cast(detail::strip_const(base));
  static_assert(std::is_same_v<decltype(checked::check_from_host<Name>(policy, args...)), bool>);
  return TANDEM_HOST_OR_KERNEL(!scope.is_nested() && checked::check_from_host<Name>(policy, args...), false);
}

}  // namespace checked
}  // namespace detail
TANDEM_NAMESPACE_END

/// Defines the `Name` by which the checks know an algorithm, and can call it.
#define TANDEM_DESCRIBE(description, name, function)     \
  namespace detail::described {                          \
  struct description {                                   \
    static constexpr const char* text() { return name; } \
    template <class Policy, class... Args>               \
    static auto run(Policy& policy, Args... args) {      \
      return function(policy, args...);                  \
    }                                                    \
  };                                                     \
  }

/// Ends an entry point, which has a `scope`, a `policy` and `args`, with the checks and then `call`.
#define TANDEM_RUN(description, call)                                                                             \
  using name_t = detail::described::description;                                                                  \
  [[maybe_unused]] const bool asks_first = detail::checked::check<name_t>(scope, policy, args...);                \
  if constexpr (detail::checked::can_ask_first<name_t, Policy, Args...>) {                                        \
    static_assert(std::is_same_v<decltype(detail::checked::ask_first<name_t>(policy, args...)), decltype(call)>); \
    return TANDEM_HOST_OR_KERNEL(asks_first ? detail::checked::ask_first<name_t>(policy, args...) : call, call);  \
  } else {                                                                                                        \
    return call;                                                                                                  \
  }
