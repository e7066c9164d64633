// From an algorithm's public signatures to its body. `Form` is the description that its declaration makes.
#pragma once

#include <tandem/entry/enqueued.hpp>
#include <tandem/entry/scope.hpp>
#ifdef TANDEM_CHECKED
#include <tandem/checked/call.hpp>
#endif

#include <tuple>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// What a wrong call returns. Making it reports the fault, and it converts to anything, which spares further errors.
template <class Form, int Slot, fault Why>
struct refusal : Form::template explain_call<Why>, Form::blocking::template explain_argument<Slot, Why> {
  template <class T>
  TANDEM_HOST_DEVICE operator T() const;
};

/// Whether `Policy` has the algorithm of `Form`, and whether it checks the arguments by its own means.
template <class Policy, class Form>
inline constexpr bool serves = true;
template <class Policy>
inline constexpr bool checks_itself = false;

template <class Form>
inline constexpr bool is_enqueued = !std::is_same_v<Form, typename Form::blocking>;

template <class Form, class Arguments>
inline constexpr finding fault_in = Arguments::template takes_its_counts<is_enqueued<Form>>()
                                        ? Arguments::found
                                        : finding{-1, fault::not_counted};

template <class Form, class... Args>
using if_fit = require<fault_in<Form, arguments_of<Form, remove_cvref_t<Args>...>>.why == fault::none>;

#ifdef TANDEM_VENDOR_VALUES
/// Only where there can be a tie, so that a program's own overloads of other calls stay the best match.
/// It does not judge the arguments: `First` may be just a base of the iterator, and the overload then loses anyway.
template <class First, class... Rest>
using if_preferred = require<leads_call<First> && (leads_to_vendor<First> || ... || leads_to_vendor<Rest>)>;
#endif

/// Judges a call that matches none of `Forms` by the shortest form that has room for its arguments, or the longest.
template <template <int> class Forms, int Key, class Longest, class... Args>
auto* judge_mismatch() {
  if constexpr (Key <= 10 && !is_valid<trial::complete_t, Forms<Key>>) {
    return detail::judge_mismatch<Forms, Key + 1, Longest, Args...>();
  } else if constexpr (Key <= 10) {
    constexpr bool has_room = sizeof...(Args) <= arguments_of<Forms<Key>>::size;
    return detail::judge_mismatch<Forms, (has_room ? 11 : Key + 1), Forms<Key>, Args...>();
  } else {
    constexpr finding found = fault_in<Longest, arguments_of<Longest, Args...>>;
    constexpr bool is_known = sizeof...(Args) > 0 && found.why != fault::none;
    return static_cast<refusal<Longest, found.slot, (is_known ? found.why : fault::no_form)>*>(nullptr);
  }
}

template <template <int> class Forms, class... Args>
struct wrong_call : std::remove_pointer_t<decltype(detail::judge_mismatch<Forms, 2, void, Args...>())> {};

/// Whether the arguments begin with a range, or with segments.
template <class First, class Last = void, class...>
inline constexpr bool begins_call = is_iterator<First> ? leads_call<Last> : leads_call<First>;

/// Makes a call with the arguments `Args`, which those that it leaves out follow.
template <class Form, class... Args>
struct entry {
  TANDEM_ANY_SPACE
  template <class Policy, class... Omitted>
  TANDEM_HOST_DEVICE static auto blocking(Policy& policy, Args&... args, Omitted...) {
    if constexpr (has_sink<Policy>) {
      return Form::run(policy, args...);
    } else if constexpr (checks_itself<Policy>) {
      return Form::run(policy, static_cast<passed_t<Args>>(args)...);
    } else {
      const algorithm_scope<Policy> scope(Form::name, policy, args...);
      scope.check_range(Form::name, args...);
      return run(Form::name, scope, policy, static_cast<passed_t<Args>>(args)...);
    }
  }

  /// `sink` may be `nothing`, and so may the two ranges with counts.
  template <class Policy, class Sink, class First, class Second, class... Omitted>
  static void enqueued(const char* name, Policy& policy, Sink sink, First first, Second second, Args&... args,
                       Omitted...) {
    algorithm_scope<Policy> scope(name, policy, sink, args...);
    scope.forbid_waiting(args...);
    scope.check_range(name, args...);
    auto&& unwaited = detail::without_waiting(policy);
    detail::with_counts(unwaited, first, second, [&](auto& cut) {
      if constexpr (is_given<Sink>) {
        with_sink<std::remove_reference_t<decltype(cut)>, Sink> answering{{}, &cut, sink};
        run(name, scope, answering, static_cast<passed_t<Args>>(args)...);
      } else {
        run(name, scope, cut, static_cast<passed_t<Args>>(args)...);
      }
    });
  }

 private:
  template <class T>
  using passed_t = std::conditional_t<is_wrapped_reference<T>, held_t<T>, T&>;

  TANDEM_ANY_SPACE
  template <class Scope, class Policy, class... Passed>
  TANDEM_HOST_DEVICE static auto run([[maybe_unused]] const char* name, [[maybe_unused]] const Scope& scope,
                                     Policy& policy, Passed&&... args) {
#ifdef TANDEM_CHECKED
    return detail::host_or_kernel<checked::guard<Form>>(policy, name, scope, args...);
#else
    return Form::run(policy, args...);
#endif
  }
};

/// Collects, by a fold, the arguments that are not `omitted`.
template <class... Args>
struct given {
  template <class Form>
  using entry_of = entry<Form, Args...>;
  template <class Next>
  TANDEM_HOST_DEVICE std::conditional_t<std::is_same_v<Next, omitted>, given, given<Args..., Next>> operator+(
      given<Next>);
};

template <class Form, class... Args>
using entry_of = typename decltype((given<>{} + ... + given<Args>{}))::template entry_of<typename Form::blocking>;

/// Takes the counts out of the arguments, and the answer at position `At`, which follows them all if there is none.
template <class Form, std::size_t At, class Policy, class... Args, std::size_t... I>
void enter_enqueued(Policy& policy, std::tuple<Args&...> args, std::index_sequence<I...>) {
  nothing none;
  const auto all = std::tuple_cat(args, std::tie(none, none));
  entry_of<Form, std::remove_reference_t<decltype(detail::at_capacity(std::get<I + (I >= At)>(all)))>...>::enqueued(
      Form::name, policy, std::get<At>(all), detail::counted_range_of(std::get<0>(all), std::get<1>(all)),
      detail::counted_range_of(std::get<2>(all), std::get<3>(all)),
      detail::at_capacity(std::get<I + (I >= At)>(all))...);
}

/// Asks for the system of the ranges.
struct no_policy : execution_policy_base<no_policy> {};

template <class Policy>
inline constexpr bool is_users_policy =
    !std::is_same_v<Policy, host_system_tag> && !std::is_same_v<Policy, device_system_tag>;
template <template <class> class Base>
inline constexpr bool is_users_policy<named_policy<Base>> = false;
template <class Allocator, template <class> class Base>
inline constexpr bool is_users_policy<execute_with_allocator<Allocator, Base>> = false;

/// A user's policy may override the algorithm, and then need not call its functions. `no_policy` may become one.
template <class Policy, class Arguments>
inline constexpr bool is_excused = is_users_policy<Policy> && (Arguments::found.why == fault::not_callable ||
                                                               Arguments::found.why == fault::no_operator);

TANDEM_ANY_SPACE
template <class Form, class Policy, class... Args>
TANDEM_HOST_DEVICE auto enter([[maybe_unused]] const execution_policy_base<Policy>& base,
                              [[maybe_unused]] Args&... args) {
  using arguments = arguments_of<Form, remove_cvref_t<Args>...>;
  if constexpr (arguments::found.why != fault::none && !is_excused<Policy, arguments>) {
    return refusal<Form, arguments::found.slot, arguments::found.why>{};
  } else if constexpr (std::is_same_v<Policy, no_policy>) {
    using system = typename arguments::template system<>::type;
    if constexpr (is_cross_system<system> && arguments::template position<role::crossing> < 0) {
      return refusal<Form, -1, fault::mixes_sides>{};
    } else {
      return detail::enter<Form>(system{}, args...);
    }
  } else if constexpr (!serves<Policy, Form>) {
    return refusal<Form, -1, fault::not_served>{};
  } else if constexpr (is_enqueued<Form>) {
    constexpr int answer = arguments::template position<role::answer>;
    detail::enter_enqueued<Form, (answer >= 0 ? answer : int{sizeof...(Args)})>(
        detail::derived_cast(detail::strip_const(base)), std::tie(args...),
        std::make_index_sequence<sizeof...(Args) - (answer >= 0 ? 1 : 0)>{});
  } else {
    return entry_of<Form, Args...>::blocking(detail::derived_cast(detail::strip_const(base)), args...);
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
