// TANDEM_CHECKED: holds a call's arguments to their roles.
#pragma once

#include <tandem/backends/common/segment_forms.hpp>
#include <tandem/checked/values.hpp>

#include <array>
#include <tuple>

TANDEM_NAMESPACE_BEGIN
namespace detail::checked {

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

/// One call of `Form`.
template <class Form, class Policy, class... Args>
class call {
  using roles = arguments_of<Form, Args...>;
  using arguments = std::index_sequence_for<Args...>;

  template <class Role>
  static constexpr int at = roles::template position<Role>;
  template <class Role>
  static constexpr bool has = at<Role> >= 0;

 public:
  call(const char* algorithm, native_stream stream, const Args&... args)
      : algorithm_(algorithm), stream_(stream), args_(args...) {}

  /// Whether the call is a selection that can run on answers that are collected first.
  static constexpr bool can_ask_first() { return has<role::selector> && can_rehearse(arguments{}); }

  template <class Sink>
  void add_answer(const Sink& sink) {
    answer_.add({{"answer", access::written_last}, 1}, sink);
  }

  /// Returns whether the lengths of the outputs are still to be checked, by `ask_first`.
  auto check() {
    // A graph's own memory does not exist yet, and nothing may wait for its stream.
    is_captured_ = has_streams<Policy> && device::is_capturing(stream_);
    check_ranges({unknown, unknown});
    if (is_captured_) return false;
    check_values();
    if constexpr (can_ask_first()) {
      return !has_room_for_most();
    } else if constexpr (can_rehearse(arguments{})) {
      if (!has_room_for_most()) check_ranges(rehearse(arguments{}));
    }
    return false;
  }

  /// Runs a selection with its predicate's answers as the stencil, once they show that the outputs have room. A
  /// rehearsal would ask twice, and a predicate that marks what it has seen would then answer otherwise.
  template <class Caller>
  auto ask_first(Caller& policy) {
    const auto asked = arg<(has<role::stencil> ? at<role::stencil> : 0)>();
    const index_t size = tandem::distance(arg<0>(), arg<1>());
    auto plain = plain_policy();
    const scratch_buffer<bool, decltype(plain)> answers(plain, size);
    primitive::transform(plain, asked, tandem::next(asked, size), answers.data(),
                         answer_of<type<at<role::selector>>>{arg<at<role::selector>>()}, always{});
    const index_t count = checked::count_true(plain, answers.data(), size);
    check_ranges({has<role::rejector> ? size - count : count, size - count});
    return run_on(policy, answers.data(), std::make_index_sequence<at<role::selector> - at<role::partial>>{});
  }

 private:
  /// Of the one or two outputs whose lengths depend on the data.
  using lengths = std::array<index_t, 2>;

  template <std::size_t I>
  using type = std::tuple_element_t<I, std::tuple<Args...>>;
  template <std::size_t I>
  using role_at = typename roles::template role_at<I>;

  static std::string_view name(int position) {
    std::string_view rest = Form::parameters;
    for (int i = 0; i <= position; ++i) rest.remove_prefix(rest.find(' ') + 1);
    return rest.substr(0, rest.find(','));
  }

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
    if constexpr (has<role::count>) {
      return std::max<index_t>(static_cast<index_t>(arg<1>()), 0);
    } else if constexpr (has<role::offsets>) {
      return primitive_form(arg<0>()).count;
    } else if constexpr (sizeof...(Args) > 2 && std::is_same_v<role_at<(sizeof...(Args) > 2 ? 2 : 1)>, role::end>) {
      return checked::size_of(arg<0>(), arg<2>());
    } else {
      return checked::size_of(arg<0>(), arg<1>());
    }
  }

  /// Whether argument I is an output whose length depends on the data.
  template <std::size_t I>
  static constexpr bool is_open() {
    if constexpr (I >= sizeof...(Args)) {
      return false;
    } else if constexpr (role_at<I>::items == length::of_segments) {
      return is_flagged<type<2>>;
    } else {
      return role_at<I>::items == length::returned;
    }
  }

  template <std::size_t I>
  index_t size([[maybe_unused]] const lengths& open) const {
    constexpr length items = role_at<I>::items;
    if constexpr (items == length::of_first) {
      return first_size();
    } else if constexpr (items == length::of_second || items == length::of_both) {
      const index_t first = items == length::of_both ? first_size() : 0;
      const index_t second = checked::size_of(arg<2>(), arg<3>());
      return first == unknown || second == unknown ? unknown : first + second;
    } else if constexpr (items == length::own) {
      return checked::size_of(arg<I>(), arg<I + 1>());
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
    ranges_ = answer_;
    (..., collect_one<I>(open));
  }

  template <std::size_t I>
  void collect_one([[maybe_unused]] const lengths& open) {
    using Role = role_at<I>;
    [[maybe_unused]] parameter given{name(I), Role::use, Role::items};
    if constexpr (std::is_same_v<Role, role::segments> && is_flagged<type<I>>) {
      ranges_.add({{given.name}, first_size()}, arg<I>().flags);
    } else if constexpr (std::is_base_of_v<role::any_segments, Role>) {
      const auto listed = primitive_form(arg<I>());
      ranges_.add({{given.name}, listed.count}, listed.begins);
      ranges_.add({{given.name}, listed.count}, listed.ends);
    } else if constexpr (Role::use != access::none) {
      if constexpr (Role::use == access::copied_over) {
        constexpr bool may_slide = is_contiguous_iterator_v<type<0>> && is_contiguous_iterator_v<type<I>> &&
                                   std::is_same_v<iterator_value_t<type<0>>, iterator_value_t<type<I>>>;
        given.use = may_slide ? access::written_last : access::written_over;
      }
      if (std::is_same_v<Role, role::selected>) given.may_replace = name(0);
      if (std::is_same_v<Role, role::selected_values>) given.may_replace = name(at<role::values>);
      ranges_.add({given, size<I>(open)}, arg<I>());
    }
  }

  void check_ranges(const lengths& open) {
    collect(open, arguments{});
    const side user = has<role::crossing> ? side::either : is_gpu_system<Policy> ? side::gpu : side::host;
    for (extent items : ranges_.all) {
      if (ranges_.is_in_place(items)) items.of.use = access::written_over;
      if (!is_captured_) checked::check_memory(algorithm_, items, user);
      for (const extent& other : ranges_.all) {
        checked::check_overlap(algorithm_, items, other, is_sequential_system<Policy>);
      }
    }
  }

  /// Whether the outputs could take every item, so that their lengths need not be known.
  bool has_room_for_most() {
    index_t most = first_size();
    if constexpr (has<role::sorted_second>) {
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
      return (... && (is_open<I>() || (role_at<I>::use == access::none && !is_flagged<Args>) || is_rereadable<Args>));
    } else {
      return false;
    }
  }

  template <std::size_t I>
  decltype(auto) rehearsed() const {
    if constexpr (is_open<I>()) {
      return discard_iterator<>();
    } else {
      return arg<I>();
    }
  }

  /// Makes the call with its outputs discarded, and returns their lengths.
  template <std::size_t... I>
  lengths rehearse(std::index_sequence<I...>) const {
    auto policy = plain_policy();
    const discard_iterator<> start;
    const auto ends = Form::run(policy, rehearsed<I>()...);
    if constexpr (is_iterator<std::decay_t<decltype(ends)>>) {
      return {ends - start, 0};
    } else {
      return {ends.first - start, ends.second - start};
    }
  }

  template <class Caller, std::size_t... I>
  auto run_on(Caller& policy, const bool* answers, std::index_sequence<I...>) const {
    return Form::run(policy, arg<0>(), arg<1>(), answers, arg<at<role::partial> + I>()..., convert_to<bool>{});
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
      checked::check_order(algorithm_, name(0), policy, arg<0>(), arg<1>(), comp);
    };

    if constexpr (has<role::offsets>) {
      const auto listed = primitive_form(arg<0>());
      checked::check_bounds(algorithm_, checked::fetch(policy, listed.begins, listed.count),
                            checked::fetch(policy, listed.ends, listed.count), INT64_MAX);
    } else if constexpr (has<role::sorted>) {
      using item = iterator_value_t<type<0>>;
      const auto comp = arg<at<role::comparator>>();
      using compare = std::decay_t<decltype(comp)>;
      using other = iterator_value_t<type<2>>;
      if constexpr (std::is_same_v<item, other> || is_standard_order<compare, item, other>) check_first(comp);
      if constexpr (has<role::sorted_second> &&
                    (std::is_same_v<item, other> || is_standard_order<compare, other, item>)) {
        checked::check_order(algorithm_, name(2), policy, arg<2>(), arg<3>(), comp);
      }
    } else if constexpr (has<role::sought>) {
      using compare = std::decay_t<decltype(arg<3>())>;
      using value = held_t<type<2>>;
      if constexpr (is_standard_order<compare, iterator_value_t<type<0>>, value>) {
        check_first(arg<3>());
      } else if constexpr (std::is_copy_constructible_v<value>) {
        check_first(chosen_first<precedes<value, compare, has<role::sought_past>>>{{arg<2>(), arg<3>()}});
      }
    } else if constexpr (has<role::bisector>) {
      check_first(chosen_first<type<2>>{arg<2>()});
    } else if constexpr (has<role::segments>) {
      if constexpr (!is_flagged<type<2>> && can_be_reread<type<0>>) {
        const auto listed = primitive_form(arg<2>());
        checked::check_bounds(algorithm_, checked::fetch(policy, listed.begins, listed.count),
                              checked::fetch(policy, listed.ends, listed.count), tandem::distance(arg<0>(), arg<1>()));
      }
    } else if constexpr (has<role::map> && !has<role::stencil>) {
      check_map(policy, arg<at<role::map>>(), ranges_.all);
    } else if constexpr (has<role::map>) {
      using map = type<at<role::map>>;
      using stencil = type<at<role::stencil>>;
      if constexpr (is_random_access<map, stencil>) {
        auto pred = arg<at<role::function>, convert_to<bool>>();
        const used_entry<map, stencil, decltype(pred)> entry{arg<at<role::map>>(), arg<at<role::stencil>>(), pred};
        // Where the stencil rejects an item, the two ranges may well overlap.
        check_map(policy, detail::transformed<index_t>(index_iterator(0), entry), {});
      }
    }
  }

  template <class Plain, class Map>
  void check_map(Plain& policy, Map map, const std::vector<extent>& others) const {
    for (const extent& mapped : ranges_.all) {
      if (mapped.of.items != length::mapped) continue;
      checked::check_map(algorithm_, checked::fetch(policy, map, first_size()), mapped, others);
    }
  }

  const char* algorithm_;
  native_stream stream_;
  std::tuple<const Args&...> args_;
  extents answer_;
  extents ranges_;
  bool is_captured_ = false;
};

/// Checks a call on the host, and then runs it.
template <class Form>
struct guard {
  TANDEM_ANY_SPACE
  template <class Policy, class Scope, class... Args>
  TANDEM_HOST_DEVICE static auto in_kernel(Policy& policy, const char*, const Scope&, Args&... args) {
    return Form::run(policy, args...);
  }

  template <class Policy, class Scope, class... Args>
  static auto on_host(Policy& policy, const char* algorithm, const Scope& scope, Args&... args) {
    auto checks = of(policy, algorithm, args...);
    [[maybe_unused]] const bool asks_first = !scope.is_nested() && checks.check();
    if constexpr (decltype(checks)::can_ask_first()) {
      if (asks_first) return checks.ask_first(policy);
    }
    return Form::run(policy, args...);
  }

 private:
  template <class Policy, class... Args>
  static auto of(Policy& policy, const char* algorithm, const Args&... args) {
    if constexpr (has_sink<Policy>) {
      auto checks = of(*policy.policy, algorithm, args...);
      checks.add_answer(policy.sink);
      return checks;
    } else {
      return call<Form, Policy, Args...>(algorithm, detail::stream_of(policy), args...);
    }
  }
};

}  // namespace detail::checked
TANDEM_NAMESPACE_END
